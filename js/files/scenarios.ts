// Finds scenario files on disk, and the packs that they name.
import path from 'node:path';
import type { Engine } from '../engine.js';
import { RigsmithError } from '../error.js';
import type { Project } from '../project.js';
import type { Scenario } from '../scenario.js';
import type { TestResult } from '../trace.js';
import type { SourceFile } from '../types.js';
import { readPaths, readWanted, withSlashes } from './disk.js';

export const isScenario = (file: string): boolean => /\.scenario\.json$/i.test(file);

/** The paths of a scenario's packs, from the working folder. */
export const packsOf = ({ file, plan }: Scenario): string[] =>
  (plan?.packs ?? []).map((written) => {
    const pack = written.replaceAll('\\', '/');
    return withSlashes(path.isAbsolute(pack) ? pack : path.join(path.dirname(file), pack));
  });

/** Every `*.scenario.json` below the paths, in the order of their names. */
export function readScenarios(paths: readonly string[], engine?: Engine): SourceFile[] {
  const found = paths.flatMap((given) => readWanted(given, isScenario, engine));
  return [...new Map(found.map((file) => [file.path, file])).values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Which of the packs cannot be read, and why. */
async function findUnreadable(engine: Engine, packs: string[]): Promise<[number, RigsmithError] | undefined> {
  for (const [index, pack] of packs.entries()) {
    const failure = await readPaths([pack], engine).catch((error: unknown) => error);
    if (failure instanceof RigsmithError) return [index, failure];
  }
  return undefined;
}

/** Tests scenario files against their packs on disk. Neighbours that name the same packs share one reading of them. */
export async function testScenarios(engine: Engine, files: readonly SourceFile[]): Promise<TestResult[]> {
  const results: TestResult[] = [];
  let held: { key: string; project: Project } | undefined;
  for (const file of files) {
    const scenario = engine.scenario(file);
    const packs = packsOf(scenario);
    try {
      if (held?.key !== packs.join('\n')) {
        const project = engine.open(await readPaths(packs, engine));
        held?.project.dispose();
        held = { key: packs.join('\n'), project };
      }
      results.push(scenario.test(held.project));
    } catch (error) {
      const unreadable = await findUnreadable(engine, packs);
      if (!unreadable) throw error;
      results.push(scenario.withoutPack(...unreadable));
    } finally {
      scenario.dispose();
    }
  }
  held?.project.dispose();
  return results;
}
