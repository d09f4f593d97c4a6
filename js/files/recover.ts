// What an export that was killed leaves behind, and how the next one finishes its work.
//
// A staging folder has "new", with the files that are not in place yet, and "removed", with an empty file for each that
// is to go. Once both are whole it is sealed, and only then does the output folder change.
import fs from 'node:fs';
import { STAGING } from './names.js';

const SEAL = 'sealed-at-';
/** No export takes as long, so the id of its process has gone to another by then. */
const AN_HOUR = 3_600_000;
const A_MINUTE = 60_000;

export const lstatOf = (file: string): fs.Stats | undefined => fs.lstatSync(file, { throwIfNoEntry: false });

export const openStaging = (root: string): string => fs.mkdtempSync(`${root}/${STAGING}${process.pid}-`);

/** The name of the seal has the time by the disk's own clock, so that it also holds in a copy of the folder. */
export function seal(staging: string): string {
  fs.mkdirSync(`${staging}/seal`);
  const sealed = `${staging}/${SEAL}${fs.statSync(`${staging}/seal`).ctimeMs}`;
  fs.renameSync(`${staging}/seal`, sealed);
  return sealed;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function isAbandoned(staging: string, pid: number): boolean {
  const stats = lstatOf(staging);
  // In a container every run may have the same id. The plugin's is always 0, which names no process.
  const longestAge = pid === process.pid ? process.uptime() * 1000 : pid === 0 ? A_MINUTE : AN_HOUR;
  return Boolean(stats?.isDirectory() && ((pid > 0 && !isRunning(pid)) || Date.now() - stats.mtimeMs > longestAge));
}

/** Moves each file below `staged` to its place below `target`, or removes the one there. No link is followed. */
function carryOut(staged: string, target: string, sealedAt: number, removes: boolean): void {
  const [from, to] = [lstatOf(staged), lstatOf(target)];
  if (from && !to && !removes) {
    fs.renameSync(staged, target);
  } else if (from?.isDirectory() && to?.isDirectory()) {
    for (const name of fs.readdirSync(staged)) carryOut(`${staged}/${name}`, `${target}/${name}`, sealedAt, removes);
    if (removes && fs.readdirSync(target).length === 0) fs.rmdirSync(target);
  } else if (from?.isFile() && to?.isFile() && to.ctimeMs <= sealedAt) {
    if (removes) fs.unlinkSync(target);
    else fs.renameSync(staged, target);
  }
}

/** Finishes each change to `root` that was cut short, but for the files that have been edited since. */
export function recover(root: string): void {
  for (const name of fs.readdirSync(root)) {
    const staging = `${root}/${name}`;
    const pid = name.startsWith(STAGING) ? Number.parseInt(name.slice(STAGING.length), 10) : -1;
    if (!(pid >= 0 && isAbandoned(staging, pid))) continue;
    const sealed = fs.readdirSync(staging).find((entry) => entry.startsWith(SEAL));
    if (sealed) {
      const sealedAt = Number(sealed.slice(SEAL.length));
      carryOut(`${staging}/removed`, root, sealedAt, true);
      carryOut(`${staging}/new`, root, sealedAt, false);
      fs.rmdirSync(`${staging}/${sealed}`);
    }
    fs.rmSync(staging, { recursive: true, force: true });
  }
}
