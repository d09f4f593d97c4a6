// Changes a folder all at once, or as nearly so as a file system allows: everything is first written to a staging
// folder inside it, and then a few renames put it in place. recover.ts finishes those renames after a kill.
import fs from 'node:fs';
import path from 'node:path';
import type { Changes } from '../export.js';
import { lstatOf, openStaging, recover, seal } from './recover.js';

type Update = Pick<Changes, 'written' | 'removed' | 'unchanged'>;

type Rename = [from: string, to: string];

/** Names lead to folders, and to nothing for a file. */
type Tree = Map<string, Tree>;

/** A folder of the export's own that would take more renames than this is replaced whole. */
const FEW_RENAMES = 4;

const exists = (file: string): boolean => lstatOf(file) !== undefined;

function treeOf(paths: readonly string[]): Tree {
  const root: Tree = new Map();
  for (const file of paths) {
    let tree = root;
    for (const name of file.split('/')) {
      const child: Tree = tree.get(name) ?? new Map();
      tree.set(name, child);
      tree = child;
    }
  }
  return root;
}

function holdsOnly(folder: string, known: Tree | undefined): boolean {
  return fs.readdirSync(folder, { withFileTypes: true }).every((entry) => {
    const child = known?.get(entry.name);
    return child && (entry.isDirectory() ? holdsOnly(`${folder}/${entry.name}`, child) : entry.isFile());
  });
}

/** The files and folders to rename. `known` has every file of the export, and `changed` those that change. */
function unitsIn(root: string, prefix: string, changed: Tree, known: Tree | undefined): string[] {
  return [...changed].flatMap(([name, children]) => {
    const unit = prefix + name;
    if (children.size === 0 || !exists(`${root}/${unit}`)) return [unit];
    const inner = unitsIn(root, `${unit}/`, children, known?.get(name));
    const isOurs = () =>
      !fs.lstatSync(`${root}/${unit}`).isSymbolicLink() && holdsOnly(`${root}/${unit}`, known?.get(name));
    return inner.length > FEW_RENAMES && isOurs() ? [unit] : inner;
  });
}

/** Gives a file a second name, so that it stays the same file, with the same times. */
function duplicate(file: string, copy: string): void {
  try {
    fs.linkSync(file, copy);
  } catch {
    const { atime, mtime } = fs.statSync(file);
    fs.copyFileSync(file, copy);
    fs.utimesSync(copy, atime, mtime);
  }
}

/** Gives a file the rights of the one that it replaces. Flushing is too slow for the many files of a pack. */
function inherit(file: string, { mode, uid, gid }: fs.Stats, flush: boolean): void {
  const descriptor = fs.openSync(file, 'r+');
  try {
    if (flush) fs.fsyncSync(descriptor);
    // Only root may give a file away.
    if (process.getuid?.() === 0) fs.fchownSync(descriptor, uid, gid);
    fs.fchmodSync(descriptor, mode);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Returns the units that are files, and that a new file takes the place of. */
function stage(root: string, staging: string, update: Update, units: readonly string[]): Set<string> {
  const made = new Set<string>();
  const place = (part: 'new' | 'removed', file: string): string => {
    const staged = `${staging}/${part}/${file}`;
    const folder = path.dirname(staged);
    if (!made.has(folder)) fs.mkdirSync(folder, { recursive: true });
    made.add(folder);
    return staged;
  };
  for (const file of update.written) fs.writeFileSync(place('new', file.path), file.data);
  for (const file of update.removed) fs.writeFileSync(place('removed', file), '');
  const replaced = new Set(units);
  const isReplaced = (file: string): boolean =>
    file !== '.' && (replaced.has(file) || isReplaced(path.posix.dirname(file)));
  for (const file of update.unchanged.filter(isReplaced)) duplicate(`${root}/${file}`, place('new', file));
  const overwritten = new Set<string>();
  for (const [index, unit] of units.entries()) {
    const before = lstatOf(`${root}/${unit}`);
    if (!before?.isFile() || !exists(`${staging}/new/${unit}`)) continue;
    duplicate(`${root}/${unit}`, `${staging}/old-${index}`);
    inherit(`${staging}/new/${unit}`, before, units.length === 1);
    overwritten.add(unit);
  }
  return overwritten;
}

/** Adds to `undo` the renames that would take back what it has done. */
function commit(
  root: string,
  staging: string,
  units: readonly string[],
  overwritten: Set<string>,
  undo: Rename[],
): void {
  for (const [index, unit] of units.entries()) {
    const [target, fresh, old] = [`${root}/${unit}`, `${staging}/new/${unit}`, `${staging}/old-${index}`];
    if (overwritten.has(unit)) {
      // A shared file has the author's text in it, so there is no moment at which it is missing.
      fs.renameSync(fresh, target);
      undo.push([old, target]);
      continue;
    }
    for (const [from, to] of [[target, old] as const, [fresh, target] as const]) {
      if (!exists(from)) continue;
      fs.renameSync(from, to);
      undo.push([to, from]);
    }
  }
}

/** Removes `folder`, and then those around it up to `top`, for as long as they are empty. */
function pruneEmpty(folder: string, top: string): void {
  for (let at = folder; at.length > top.length; at = path.dirname(at)) {
    try {
      fs.rmdirSync(at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') return;
    }
  }
}

export function applyChanges(folder: string, update: Update): void {
  const root = path.resolve(folder);
  const created = fs.mkdirSync(root, { recursive: true });
  recover(root);
  const changed = [...update.removed, ...update.written.map((file) => file.path)];
  if (changed.length === 0) return;
  const units = unitsIn(root, '', treeOf(changed), treeOf([...changed, ...update.unchanged]));
  const staging = openStaging(root);
  const undo: Rename[] = [];
  let sealed: string | undefined;
  const clearUp = (): void => {
    if (sealed) fs.rmdirSync(sealed);
    fs.rmSync(staging, { recursive: true, force: true });
    if (created) pruneEmpty(root, path.dirname(created));
  };
  try {
    const overwritten = stage(root, staging, update, units);
    // One rename of a file cannot be cut in half.
    if (changed.length > 1) sealed = seal(staging);
    commit(root, staging, units, overwritten, undo);
  } catch (error) {
    // Should this fail too, the staging folder stays for the next export, since it may hold files of the author's.
    for (const [from, to] of undo.reverse()) fs.renameSync(from, to);
    clearUp();
    throw error;
  }
  for (const emptied of new Set(update.removed.map((file) => path.dirname(`${root}/${file}`))))
    pruneEmpty(emptied, root);
  clearUp();
}
