// Reads paths as a stack, each with the rest of the pack that it is a part of.
import path from 'node:path';
import type { Engine } from '../engine.js';
import type { Progress, SourceFile } from '../types.js';
import { absolute, findIn, normalized, readFile, readFolder, readPath, statOf, withSlashes } from './disk.js';
import { isArchive } from './names.js';

/** The folder of the pack that `target` is a part of. Other programs have a manifest.json too, without modules. */
export function packAround(target: string): string | undefined {
  const [, inMovesPack] = /\/(assets\/punchy_moves\/.+)$/i.exec(absolute(target)) ?? [];
  if (inMovesPack && !isArchive(target))
    return withSlashes(
      path.join(
        target,
        ...inMovesPack
          .split('/')
          .slice(2)
          .map(() => '..'),
      ),
    );
  const hasManifest = (folder: string): boolean => {
    const manifest = findIn(folder, 'manifest.json');
    return manifest !== undefined && String(readFile(manifest).data).includes('"modules"');
  };
  if (hasManifest(target) || (isArchive(target) && statOf(target)?.isFile())) return undefined;
  for (let folder = target; absolute(folder) !== absolute(`${folder}/..`); ) {
    folder = withSlashes(path.join(folder, '..'));
    if (hasManifest(folder)) return folder;
  }
  return undefined;
}

/** A part of a pack is read by that pack's rules, and refers to its other files. So those come along, as context. */
function withPack(files: SourceFile[], pack: string): SourceFile[] {
  const root = absolute(pack).replace(/\/?$/, '/');
  const inside = files.filter((file) => absolute(file.path).startsWith(root));
  const layer = inside[0]?.layer;
  if (layer === undefined) return files;
  const known = new Map(inside.map((file) => [absolute(file.path), file]));
  const context = readFolder(pack, (file) => known.get(absolute(file)) ?? readFile(file));
  const whole = [...context.map((file) => ({ ...file, context: true })), ...inside];
  const byLocation = new Map(whole.map((file) => [absolute(file.path), file]));
  const others = files.filter((file) => !byLocation.has(absolute(file.path)));
  return [...others, ...Array.from(byLocation, ([location, file]) => ({ ...file, layer, location }))];
}

/** The paths as a stack, the last on top. `around` is the packs that they are only a part of. */
export async function readStack(
  paths: readonly string[],
  engine?: Engine,
  onProgress?: Progress,
): Promise<{ files: SourceFile[]; around: string[] }> {
  const layers: SourceFile[][] = [];
  const packs = new Map<string, string>();
  let done = 0;
  const read = (file: string): SourceFile => {
    onProgress?.(++done);
    return readFile(file);
  };
  for (const [layer, given] of paths.entries()) {
    const target = normalized(given);
    layers.push((await readPath(target, engine, read)).map((file) => ({ ...file, layer })));
    const pack = packAround(target);
    if (pack) packs.set(absolute(pack), pack);
  }
  const around = [...packs.values()];
  return { files: around.reduce(withPack, layers.flat()), around };
}
