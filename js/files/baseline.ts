// Writes baselines on disk.
import path from 'node:path';
import type { Engine } from '../engine.js';
import { badCall } from '../error.js';
import type { Baseline, SourceFile } from '../types.js';
import { causeOf } from './causes.js';
import { foldersAbove, type ReadOptions, readPaths } from './configuration.js';
import { absolute, findIn, normalized, statOf } from './disk.js';
import { BASELINE, CONFIGURATION, isInArchive } from './names.js';
import { replaceBytes } from './replace.js';
import { packAround } from './stack.js';

/** The nearest one; else beside the nearest rigsmith.json; else in the folder or the pack itself. */
function baselineFor(given: string): string {
  const target = normalized(given);
  const folders = [...(statOf(target)?.isDirectory() ? [target] : []), ...foldersAbove(target)];
  const existing = folders.map((folder) => findIn(folder, BASELINE)).find(Boolean);
  const configured = folders.find((folder) => findIn(folder, CONFIGURATION));
  return existing ?? path.posix.join(configured ?? packAround(target) ?? folders[0] ?? '.', BASELINE);
}

/**
 * Accepts what a check of the paths finds today, so that later checks report only what is new. What a baseline says of
 * other paths is kept.
 */
export async function updateBaselines(
  engine: Engine,
  paths: readonly string[],
  options: Omit<ReadOptions, 'baseline'> = {},
): Promise<Baseline[]> {
  const read = await readPaths(paths, engine, { ...options, baseline: true });
  const data = '{ "version": 1, "findings": {} }';
  const fresh = paths.map(baselineFor).flatMap((file) => (statOf(file) ? [] : [{ path: file, data }]));
  const files: SourceFile[] = [...read, ...fresh];
  const project = engine.open(files.map((file) => ({ ...file, location: file.location ?? absolute(file.path) })));
  try {
    const baselines = project.check().files > fresh.length ? project.baselines() : [];
    return baselines.filter(({ file }) => !isInArchive(file)).map(write);
  } finally {
    project.dispose();
  }
}

function write(baseline: Baseline): Baseline {
  try {
    replaceBytes(baseline.file, new TextEncoder().encode(baseline.text));
  } catch (error) {
    badCall(`"${baseline.file}" was not written, because ${causeOf(error)}`);
  }
  return baseline;
}
