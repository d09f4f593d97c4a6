// How everything is timed and printed. docs/performance.md has the method.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { load } from 'rigsmith';

export const here = (name) => fileURLToPath(new URL(name, import.meta.url));
export const BUILDS = { addon: 'native', wasm: 'wasm' };
export const engines = { addon: await load({ backend: 'native' }), wasm: await load({ backend: 'wasm' }) };

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

/** The file of a package that is no dependency, from the folder that RIGSMITH_PEERS names. */
export function findPeer(name) {
  try {
    return createRequire(path.resolve(process.env.RIGSMITH_PEERS ?? '', 'package.json')).resolve(name);
  } catch {
    return undefined;
  }
}

export function inScratchFolder(work) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rigsmith-bench-'));
  try {
    return work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** Only PATH is passed on, since a setting that slows Node's start would flatter the ratio. */
export function spawn({ args, env }, first = []) {
  const result = spawnSync(process.execPath, [...first, ...args], {
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (result.status !== 0) throw new Error(`${args.join(' ')} exited with ${result.status}: ${result.stderr}`);
  return result;
}

export const IDLE = { args: [here('processes/idle.cjs')] };
export const command = (build, ...args) => ({
  args: [here('../../dist/cli.cjs'), ...args],
  env: { RIGSMITH_BACKEND: BUILDS[build] },
});

/** Runs a process, and adds its `peak` memory in MiB to the result. */
export function spawnWatched(what) {
  const result = spawn(what, ['--require', here('processes/peak-memory.cjs')]);
  return { ...result, peak: Number(result.output[3]) / 1024 };
}

export function timeOf(run) {
  const start = performance.now();
  run();
  return performance.now() - start;
}

/** Each contender's times, in milliseconds. They take turns, so that a busy spell slows them all. */
export function race(contenders, rounds, warmUps = 1) {
  const times = mapValues(contenders, () => []);
  for (let round = -warmUps; round < (process.argv.includes('--quick') ? 1 : rounds); round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const time = timeOf(run);
      if (round >= 0) times[name].push(time);
    }
  }
  return times;
}

function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  return sorted[Math.floor(at)] + (sorted[Math.ceil(at)] - sorted[Math.floor(at)]) * (at % 1);
}
export const median = (values) => quantile(values, 0.5);

export const digits = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 1 ? 3 : 2));

/** The median of `times`, shared among `count` pieces of work. */
export function duration(times, count = 1) {
  const ms = median(times) / count;
  return ms >= 1 ? `${digits(ms)} ms` : ms >= 1e-3 ? `${digits(ms * 1e3)} µs` : `${digits(ms * 1e6)} ns`;
}

/** The median of the rounds' own ratios, and their middle half. `target` has `least` or `most`, or neither. */
export function ratio(numerators, denominators, { least = 0, most = Number.POSITIVE_INFINITY } = {}) {
  const ratios = numerators.map((value, round) => value / denominators[round]);
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(ratios, share));
  return `${digits(middle)}x (${digits(low)}-${digits(high)})${middle < least || middle > most ? ', missed' : ''}`;
}

export const goal = ({ least, most } = {}) => (least ? `at least ${least}x` : most ? `at most ${most}x` : 'none');

/** In Markdown, as the manual has it. */
export function printTable(title, head, rows) {
  console.log(`\n## ${title}\n`);
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log([line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line), ''].join('\n'));
}

export const notMeasured = (what, why) => console.log(`\n${what}: not measured, since ${why}.`);

const bytesOf = (floats) => Buffer.from(floats.buffer, floats.byteOffset, floats.byteLength);

/** Each is a list of Float32Arrays. */
export function requireSameBits(addon, wasm) {
  if (!addon.every((floats, i) => bytesOf(floats).equals(bytesOf(wasm[i])))) throw new Error('The two builds differ');
}

/** The largest difference between two lists of numbers, as a share of the value, or of 1 where the value is smaller. */
export const largestDifference = (ours, theirs) =>
  ours.reduce((largest, value, i) => Math.max(largest, Math.abs(value - theirs[i]) / Math.max(1, Math.abs(value))), 0);
