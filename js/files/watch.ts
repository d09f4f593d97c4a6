// Checks paths again whenever they change.
import path from 'node:path';
import type { Engine } from '../engine.js';
import { RigsmithError } from '../error.js';
import type { Project } from '../project.js';
import { bytesOf } from '../source-file.js';
import type { Report, SourceFile } from '../types.js';
import { type ReadOptions, readConfigured } from './configuration.js';
import { isArchive, isClutter, isJson } from './names.js';

export interface WatchOptions extends ReadOptions {
  /** Ends the watch. */
  signal?: AbortSignal | undefined;
}

/** A check, or why the paths cannot be read or watched just now. */
export type WatchEvent = { report: Report; files: SourceFile[] } | { error: RigsmithError };

/** An editor saves a file in several steps, and an export writes many. */
const SETTLING_MS = 60;

function isSame(a: SourceFile, b: SourceFile): boolean {
  const marks = ['layer', 'named', 'context', 'location', 'backslashed', 'unreadable'] as const;
  return marks.every((mark) => a[mark] === b[mark]) && Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
}

/** Gives the project only what differs, so that the rest is not parsed again. False when nothing does. */
function bringUpToDate(project: Project, before: readonly SourceFile[], now: readonly SourceFile[]): boolean {
  const gone = new Map(before.map((file) => [file.path, file]));
  const changed = [...new Map(now.map((file) => [file.path, file])).values()].filter((file) => {
    const earlier = gone.get(file.path);
    gone.delete(file.path);
    return !earlier || !isSame(earlier, file);
  });
  for (const file of gone.keys()) project.remove(file);
  for (const file of changed) project.update(file);
  return gone.size + changed.length > 0;
}

/** Tells that something has happened to the watched paths, and forgets nothing that happens meanwhile. */
async function openLookout(paths: readonly string[], signal: AbortSignal | undefined) {
  const { watch } = await import('chokidar');
  const watched = new Set(paths.map((given) => path.resolve(given)));
  const watcher = watch([...watched], {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    ignored: (file, stats) =>
      !watched.has(file) &&
      (isClutter(path.basename(file)) || Boolean(stats?.isFile() && !isJson(file) && !isArchive(file))),
  });
  let stirred = false;
  let failure: Error | undefined;
  let wake = (): void => {};
  const stir = (): void => {
    stirred = true;
    wake();
  };
  watcher.on('all', stir);
  watcher.on('error', (error) => {
    if (!['ENOSPC', 'EMFILE'].includes((error as NodeJS.ErrnoException).code ?? '')) return;
    failure = error as Error;
    stir();
  });
  signal?.addEventListener('abort', stir);
  await new Promise<void>((resolve) => watcher.once('ready', resolve));
  return {
    add(more: readonly string[]): void {
      const fresh = more.map((given) => path.resolve(given)).filter((given) => !watched.has(given));
      for (const given of fresh) watched.add(given);
      if (fresh.length > 0) watcher.add(fresh);
    },
    async next(): Promise<void> {
      if (!stirred && !signal?.aborted) await new Promise<void>((resolve) => (wake = resolve));
      await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
      stirred = false;
      if (failure) throw new RigsmithError({ message: `The system cannot watch this many files (${failure.message})` });
    },
    async close(): Promise<void> {
      signal?.removeEventListener('abort', stir);
      await watcher.close();
    },
  };
}

/**
 * Gives a check of the paths at once, and another whenever what was read has changed. It throws if the paths cannot be
 * read at first. Leaving the loop ends the watch.
 */
export async function* watchPaths(
  engine: Engine,
  paths: readonly string[],
  options: WatchOptions = {},
): AsyncGenerator<WatchEvent, void> {
  const lookout = await openLookout((await readConfigured(paths, engine, options)).watched, options.signal);
  const project = engine.open();
  let held: SourceFile[] = [];
  let last: 'nothing' | 'report' | 'error' = 'nothing';
  try {
    for (; !options.signal?.aborted; await lookout.next()) {
      const reading = await readConfigured(paths, engine, options).catch((error: unknown) => {
        if (error instanceof RigsmithError) return error;
        throw error;
      });
      if (reading instanceof RigsmithError) {
        if (last !== 'error') yield { error: reading };
        last = 'error';
        continue;
      }
      lookout.add(reading.watched);
      const changed = bringUpToDate(project, held, reading.files);
      held = reading.files;
      if (changed || last !== 'report') yield { report: project.check(), files: held };
      last = 'report';
    }
  } finally {
    project.dispose();
    await lookout.close();
  }
}
