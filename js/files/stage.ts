// Changes a folder all at once, or as nearly so as a file system allows: everything is first written to a staging
// folder inside it, and then a few renames put it in place.
import fs from 'node:fs';
import path from 'node:path';
import type { Changes } from '../export.js';

type Update = Pick<Changes, 'written' | 'removed' | 'unchanged'>;

/** Names lead to folders, and to nothing for a file. */
type Tree = Map<string, Tree>;

const STAGING = '.rigsmith-staging-';
/** A folder of the export's own that would take more renames than this is replaced whole. */
const FEW_RENAMES = 4;

const exists = (file: string): boolean => fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;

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

function stage(root: string, fresh: string, { written, unchanged }: Update, units: readonly string[]): void {
  const made = new Set<string>();
  const place = (file: string): string => {
    const folder = path.posix.dirname(file);
    if (!made.has(folder)) fs.mkdirSync(`${fresh}/${folder}`, { recursive: true });
    made.add(folder);
    return `${fresh}/${file}`;
  };
  for (const file of written) fs.writeFileSync(place(file.path), file.data);
  const replaced = new Set(units);
  const isReplaced = (file: string): boolean =>
    file !== '.' && (replaced.has(file) || isReplaced(path.posix.dirname(file)));
  for (const file of unchanged.filter(isReplaced)) duplicate(`${root}/${file}`, place(file));
}

/** If a rename fails, those before it are undone. */
function commit(root: string, staging: string, units: readonly string[]): void {
  const undo: [from: string, to: string][] = [];
  try {
    for (const [index, unit] of units.entries()) {
      const [target, fresh, old] = [`${root}/${unit}`, `${staging}/new/${unit}`, `${staging}/old-${index}`];
      const before = fs.lstatSync(target, { throwIfNoEntry: false });
      if (before?.isFile() && exists(fresh)) {
        // A shared file has the author's text in it, so there is no moment at which it is missing.
        duplicate(target, old);
        fs.chmodSync(fresh, before.mode);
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
  } catch (error) {
    for (const [from, to] of undo.reverse()) fs.renameSync(from, to);
    throw error;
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

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A staging folder outlives only an export that was killed. */
function removeAbandoned(root: string): void {
  for (const name of fs.readdirSync(root)) {
    const pid = name.startsWith(STAGING) ? Number.parseInt(name.slice(STAGING.length), 10) : 0;
    if (pid > 0 && !isRunning(pid)) fs.rmSync(`${root}/${name}`, { recursive: true, force: true });
  }
}

export function applyChanges(folder: string, update: Update): void {
  const root = path.resolve(folder);
  const created = fs.mkdirSync(root, { recursive: true });
  removeAbandoned(root);
  const changed = [...update.removed, ...update.written.map((file) => file.path)];
  if (changed.length === 0) return;
  const units = unitsIn(root, '', treeOf(changed), treeOf([...changed, ...update.unchanged]));
  const staging = fs.mkdtempSync(`${root}/${STAGING}${process.pid}-`);
  try {
    stage(root, `${staging}/new`, update, units);
    commit(root, staging, units);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
    if (created) pruneEmpty(root, path.dirname(created));
  }
  for (const emptied of new Set(update.removed.map((file) => path.dirname(`${root}/${file}`))))
    pruneEmpty(emptied, root);
}
