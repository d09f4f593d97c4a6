// What the scripts share: the project's folder, and running other programs.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** Where the running Node is installed. */
export const NODE_PREFIX = path.dirname(path.dirname(fs.realpathSync(process.execPath)));

/** @type {(message: string) => never} */
export const fail = (message) => {
  console.error(`error: ${message}`);
  process.exit(1);
};

/**
 * Runs a program in the project's folder, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const result = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (result.error)
    fail(`${program} could not be started (${result.error.message}). "npm run setup" says what to install.`);
  if (result.status !== 0) fail(`${path.basename(program)} ${args.slice(0, 3).join(' ')} failed`);
}

/**
 * Runs commands on all cores. The output of each that fails is shown, and then the script ends.
 * @param {string[][]} commands
 * @param {{ env?: NodeJS.ProcessEnv, verbose?: boolean }} [options] `verbose` shows the output of the others too.
 */
export async function runAll(commands, { env, verbose = false } = {}) {
  const waiting = [...commands];
  /** @type {string[]} */
  const failed = [];
  const work = async () => {
    for (let command = waiting.shift(); command; command = waiting.shift()) {
      const [program = '', ...args] = command;
      const child = spawn(program, args, { cwd: ROOT, env });
      let output = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
      child.on('error', () => fail(`${program} could not be started. "npm run setup" says what to install.`));
      const passed = (await new Promise((resolve) => child.on('close', resolve))) === 0;
      if (!passed) failed.push(program);
      if (verbose || !passed) (passed ? process.stdout : process.stderr).write(output);
    }
  };
  await Promise.all(Array.from({ length: os.availableParallelism() }, work));
  if (failed.length > 0) fail(`${failed.length} of ${commands.length} runs failed: ${[...new Set(failed)].join(', ')}`);
}

/** @type {(program: string, args: string[], input?: string) => boolean} */
export const succeeds = (program, args, input = '') => spawnSync(program, args, { cwd: ROOT, input }).status === 0;

/**
 * The files below a folder of the project, as sorted paths from its root.
 * @param {string} folder
 * @param {RegExp} pattern
 */
export function filesIn(folder, pattern) {
  const names = fs.readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' });
  return names
    .map((name) => `${folder}/${name.replaceAll(path.sep, '/')}`)
    .filter((name) => pattern.test(name))
    .sort();
}

/** @type {(file: string) => number} */
export const modified = (file) => fs.statSync(path.resolve(ROOT, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
