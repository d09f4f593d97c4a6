// Reads paths together with the rigsmith.json files and baselines that govern them, and the packs that those lean on.
import fs from 'node:fs';
import path from 'node:path';
import { type Engine, load } from '../engine.js';
import { RigsmithError } from '../error.js';
import type { Configuration, Diagnostic, Progress, SourceFile } from '../types.js';
import { absolute, findIn, normalized, readFile, readPath, statOf, withSlashes } from './disk.js';
import { BASELINE, CONFIGURATION, isInArchive, isOwnFile } from './names.js';
import { speltAsOnDisk } from './spelling.js';
import { readStack } from './stack.js';

export interface ReadOptions {
  /** Whether rigsmith.json is heeded. Default true. */
  config?: boolean | undefined;
  /** Whether rigsmith.baseline.json is heeded. Default: as `config`. */
  baseline?: boolean | undefined;
  /** Told how many files have been read. */
  onProgress?: Progress | undefined;
}

export interface Reading {
  files: SourceFile[];
  /** The files and folders in which a change bears on the result, whether they exist or not. */
  watched: string[];
}

const liesIn = (file: string, root: string): boolean =>
  file === root || file.startsWith(root.replace(/\/?$/, '/')) || file.startsWith(`${root}!/`);

/** The folders round a path, the nearest first, up to the root of its git repository or else of the disk. */
export function foldersAbove(given: string): string[] {
  const folders: string[] = [];
  for (let at = normalized(given); absolute(at) !== absolute(`${at}/..`) && !fs.existsSync(`${at}/.git`); ) {
    at = withSlashes(path.join(at, '..'));
    folders.push(at);
  }
  return folders;
}

const placesAbove = (paths: readonly string[], names: readonly string[]): string[] =>
  paths
    .flatMap(foldersAbove)
    .flatMap((folder) => names.map((name) => findIn(folder, name) ?? path.posix.join(folder, name)));

/** The core tells what governs a file by its location, so all must be written from the same place. */
function withOwnFiles(files: SourceFile[], places: readonly string[]): SourceFile[] {
  const above = places.filter((place) => statOf(place)?.isFile());
  if (above.length === 0 && !files.some((file) => isOwnFile(file.path))) return files;
  const located = files.map((file) => ({ ...file, location: file.location ?? absolute(file.path) }));
  const missing = new Map(above.map((place) => [absolute(place), place]));
  for (const { location } of located) missing.delete(location);
  return [...located, ...Array.from(missing, ([location, place]) => ({ ...readFile(place), location, context: true }))];
}

/** What the rigsmith.json files among `files` say. The others count only by their paths. */
export function configurationOf(engine: Engine, files: readonly SourceFile[]): Configuration {
  if (!files.some((file) => isOwnFile(file.path))) return { packs: [], ignored: [], diagnostics: [] };
  const project = engine.open(files.map((file) => (isOwnFile(file.path) ? file : { ...file, data: '' })));
  try {
    return project.configuration();
  } finally {
    project.dispose();
  }
}

/** For work other than a check, which reports them: throws when rigsmith.json has errors, and gives its warnings. */
export function requireSoundConfiguration(engine: Engine, files: readonly SourceFile[]): Diagnostic[] {
  const { diagnostics } = configurationOf(engine, files);
  const flawed = diagnostics.find(({ severity }) => severity === 'error');
  if (flawed) throw new RigsmithError({ message: `${flawed.file} must be mended first`, diagnostics });
  return diagnostics;
}

/** Leaves out the files that a rigsmith.json above them ignores. `paths` are those that they were found in. */
export function withoutIgnored(engine: Engine, files: SourceFile[], paths: readonly string[]): SourceFile[] {
  const places = placesAbove([...paths, ...files.map((file) => file.path)], [CONFIGURATION]);
  const asked = paths.map(absolute);
  const all = withOwnFiles(files, [...new Set(places)]).map((file) => ({
    ...file,
    context: !asked.some((root) => liesIn(absolute(file.path), root)),
    named: asked.includes(absolute(file.path)),
  }));
  const ignored = new Set(configurationOf(engine, all).ignored);
  return files.filter((file) => !ignored.has(file.path));
}

/** What has not been asked about comes along as context. A pack that is asked about by name keeps its layer. */
async function withPacks(
  files: SourceFile[],
  packs: readonly string[],
  paths: readonly string[],
): Promise<SourceFile[]> {
  let stack = files.map((file) => ({ ...file, layer: (file.layer ?? 0) + packs.length }));
  for (const [layer, pack] of packs.entries()) {
    const known = new Set(stack.map((file) => file.location));
    const found = speltAsOnDisk(pack);
    const shown = paths.some((given) => path.isAbsolute(given)) ? found : withSlashes(path.relative('.', found)) || '.';
    const added = (statOf(found) ? await readPath(shown) : [])
      .filter((file) => !known.has(absolute(file.path)) && !isOwnFile(file.path))
      .map((file) => ({ ...file, layer, context: true, location: pack + absolute(file.path).slice(found.length) }));
    const keepsLayer = paths.some((given) => liesIn(absolute(given), pack));
    const lowered = stack.map((file) => (!keepsLayer && liesIn(file.location ?? '', pack) ? { ...file, layer } : file));
    stack = [...added, ...lowered];
  }
  return stack;
}

export async function readConfigured(
  paths: readonly string[],
  engine: Engine | undefined,
  { config = true, baseline = config, onProgress }: ReadOptions,
): Promise<Reading> {
  const names = [...(config ? [CONFIGURATION] : []), ...(baseline ? [BASELINE] : [])];
  const stack = await readStack(paths, engine, onProgress);
  const heeded = stack.files.filter(
    (file) => !isOwnFile(file.path) || names.includes(path.posix.basename(file.path).toLowerCase()),
  );
  const places = placesAbove(paths, names);
  const files = withOwnFiles(heeded, places);
  // An archive may come from anyone, so it does not get to say what else is read.
  const own = files.filter((file) => isOwnFile(file.path) && !isInArchive(file.path));
  const packs = own.length > 0 ? [...new Set(configurationOf(engine ?? (await load()), own).packs)] : [];
  return {
    files: packs.length > 0 ? await withPacks(files, packs, paths) : files,
    watched: [...paths, ...stack.around, ...places, ...packs],
  };
}

/**
 * Reads files, folders and archives as a stack, the last on top, with each rigsmith.json and baseline that governs them
 * and the packs that those lean on. Archives inside a folder are passed over, since they are usually builds of the
 * packs beside them. With `engine`, a missing path is answered with the nearest name.
 */
export async function readPaths(
  paths: readonly string[],
  engine?: Engine,
  options: ReadOptions = {},
): Promise<SourceFile[]> {
  return (await readConfigured(paths, engine, options)).files;
}
