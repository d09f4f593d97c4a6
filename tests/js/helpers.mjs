import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { load } from 'rigsmith';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** scripts/test.mjs runs every file once for each value of RIGSMITH_BACKEND. */
export const engine = await load();

export function near(actual, wanted, tolerance = 1e-4) {
  const [a, w] = [actual, wanted].map((value) => (typeof value === 'number' ? [value] : [...value]));
  assert.ok(
    a.length === w.length && w.every((value, i) => Math.abs(a[i] - value) <= tolerance),
    `got ${a}, wanted ${w}`,
  );
}

const asData = (content) =>
  typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content, null, 2);

export const sources = (files, layer = 0) =>
  Object.entries(files).map(([name, content]) => ({ path: name, data: asData(content), layer }));

export const check = (files) => engine.open(sources(files)).check().diagnostics;
export const rulesOf = (diagnostics) => diagnostics.map((diagnostic) => diagnostic.rule);

export const manifest = (type, version = [1, 21, 0]) => ({
  format_version: 2,
  header: { min_engine_version: version },
  modules: [{ type }],
});
export const animations = (clips) => ({ format_version: '1.8.0', animations: clips });
export const clientEntity = (description, format = '1.10.0') => ({
  format_version: format,
  'minecraft:client_entity': { description: { identifier: 'demo:a', ...description } },
});

export const clipOf = (clip, options) =>
  engine.open(sources({ 'a.json': animations({ 'animation.a': clip }) })).clip('animation.a', options);

/** One channel of the bone "a". */
export const poseAt = (clip, channel, time, inputs) => clip.frames([time], inputs).frames[0].bones.a[channel];

/** The example add-on's files, as text by path. */
export function example() {
  const root = path.join(ROOT, 'examples/moth');
  const names = fs.readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.json'));
  return Object.fromEntries(
    names.map((name) => [name.replaceAll(path.sep, '/'), fs.readFileSync(path.join(root, name), 'utf8')]),
  );
}

export function replaced(files, file, from, to) {
  assert.ok(files[file].includes(from), `${file} has no ${from}`);
  return { ...files, [file]: files[file].replace(from, () => to) };
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rigsmith-test-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

export function folder(files = {}) {
  const root = fs.mkdtempSync(path.join(scratch, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), asData(content));
  }
  return root;
}

export const COMMAND = path.join(ROOT, 'dist/cli.cjs');

export function rigsmith(cwd, args, env = {}) {
  const { FORCE_COLOR, NO_COLOR, ...inherited } = process.env;
  const result = spawnSync(process.execPath, [COMMAND, ...args], {
    cwd,
    encoding: 'utf8',
    env: { ...inherited, ...env },
    timeout: 60_000,
  });
  assert.doesNotMatch(result.stderr, /^\s+at |fault of its own/m);
  return result;
}
