// Finds and writes scenario files on disk, and finds the packs that they name.
import fs from 'node:fs';
import path from 'node:path';
import type { Engine } from '../engine.js';
import { badCall, RigsmithError } from '../error.js';
import { formatScenario } from '../formats/scenarios.js';
import type { Project } from '../project.js';
import type { Scenario } from '../scenario.js';
import type { ScenarioFile, TestResult } from '../trace.js';
import type { Diagnostic, Progress, SourceFile } from '../types.js';
import { causeOf } from './causes.js';
import { readPaths, requireSoundConfiguration, withoutIgnored } from './configuration.js';
import { readWanted, withSlashes } from './disk.js';
import { replaceBytes, replaceFile } from './replace.js';
import { speltAsOnDisk } from './spelling.js';

export const isScenario = (file: string): boolean => /\.scenario\.json$/i.test(file);

/** The paths of a scenario's packs, from the working folder. */
export const packsOf = ({ file, plan }: Scenario): string[] =>
  (plan?.packs ?? []).map((written) => {
    const pack = written.replaceAll('\\', '/');
    return withSlashes(path.isAbsolute(pack) ? pack : path.join(path.dirname(file), pack));
  });

/** Every `*.scenario.json` below the paths, in the order of their names. With `engine`, not the ignored ones. */
export function readScenarios(paths: readonly string[], engine?: Engine): SourceFile[] {
  const all = paths.flatMap((given) => readWanted(given, isScenario, engine));
  const found = engine ? withoutIgnored(engine, all, paths) : all;
  return [...new Map(found.map((file) => [file.path, file])).values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function isPlainJson(file: string): boolean {
  try {
    JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(fs.readFileSync(file)));
    return true;
  } catch {
    return false;
  }
}

/**
 * Writes or replaces a scenario file in one step. Its `packs` are given as paths from the working folder.
 * The new text has no comments, so an old file that is more than plain JSON is kept, under the path that is returned.
 */
export function writeScenario(given: string, scenario: ScenarioFile): string | undefined {
  const file = speltAsOnDisk(given);
  if (fs.existsSync(file) && !fs.statSync(file).isFile()) badCall(`"${file}" is not a file`);
  const packs = scenario.packs.map((pack) => withSlashes(path.relative(path.dirname(file), pack)) || '.');
  const text = formatScenario({ ...scenario, packs });
  if (fs.existsSync(file) && !isPlainJson(file)) return replaceFile(file, text);
  try {
    replaceBytes(file, new TextEncoder().encode(text));
    return undefined;
  } catch (error) {
    return badCall(`"${file}" was not written, because ${causeOf(error)}`);
  }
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
export async function testScenarios(
  engine: Engine,
  files: readonly SourceFile[],
  { onProgress }: { onProgress?: Progress | undefined } = {},
): Promise<TestResult[]> {
  const results: TestResult[] = [];
  let held: { key: string; project: Project; broken: Diagnostic[] } | undefined;
  for (const file of files) {
    onProgress?.(results.length, files.length);
    const scenario = engine.scenario(file);
    const packs = packsOf(scenario);
    try {
      if (held?.key !== packs.join('\n')) {
        const read = await readPaths(packs, engine, { baseline: false });
        requireSoundConfiguration(engine, read);
        const project = engine.open(read);
        held?.project.dispose();
        held = { key: packs.join('\n'), project, broken: project.broken() };
      }
      const result = scenario.test(held.project);
      const untold = held.broken.filter(({ file }) => !result.packErrors.some((error) => error.file === file));
      results.push({ ...result, packErrors: [...result.packErrors, ...untold] });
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
