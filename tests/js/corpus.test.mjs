// Tests on other people's packs, in the folder that RIGSMITH_CORPUS names. docs/development.md lists its layout.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { load, readPaths } from 'rigsmith/node';
import { engine } from './helpers.mjs';

const CORPUS = process.env.RIGSMITH_CORPUS;
const options = { skip: !CORPUS && 'RIGSMITH_CORPUS is not set' };
const open = async (name, build = engine) => build.open(await readPaths([path.join(CORPUS, name)]));

test('vanilla has no errors, and its slips are found', options, async () => {
  const { diagnostics } = (await open('bedrock/vanilla')).check();
  assert.deepEqual(
    diagnostics.filter((d) => d.severity === 'error' || d.rule === 'molang/unset-variable'),
    [],
  );
  const named = (rule) => diagnostics.filter((d) => d.rule === rule).map((d) => d.path.split('.').at(-1));
  assert.deepEqual(['json/duplicate-key', 'controller/unreachable-state', 'animation/unknown-bone'].map(named), [
    ['bristle3'],
    ['oxidized'],
    ['cube'],
  ]);
});

for (const name of [
  'bedrock/sheepomelon',
  'bedrock/ms-robot',
  'bedrock/origins-pe',
  'bedrock/prehistoric-rift',
  'geckolib/examples',
]) {
  test(`${name} has no errors`, options, async () => {
    const { files, diagnostics } = (await open(name)).check();
    assert.ok(files > 5);
    assert.deepEqual(
      diagnostics.filter((d) => d.severity === 'error'),
      [],
    );
  });
}

test('what vanilla defines is known without it', options, async () => {
  const vanilla = await readPaths([path.join(CORPUS, 'bedrock/vanilla')]);
  const missing = (files) =>
    engine
      .open(files)
      .check()
      .diagnostics.filter((d) => /unknown-(id|geometry)/.test(d.rule))
      .map((d) => d.message);
  assert.deepEqual(
    missing(vanilla.filter((file) => !/\/(animations|animation_controllers|models)\//.test(file.path))),
    missing(vanilla),
  );
});

test("Mojang's queries and math functions are known, with their argument counts", options, () => {
  const { queries, math_functions } = JSON.parse(
    fs.readFileSync(path.join(CORPUS, 'reference/mojang-molang-queries.json'), 'utf8'),
  );
  const call = (name, count) => (count ? `${name}(${Array(count).fill(1)})` : name);
  const miscounted = (source) =>
    engine.compile(source, { engineVersion: '1.20.0' }).diagnostics.some((d) => d.rule === 'molang/query-arguments');
  for (const { name, min_args } of [...queries, ...math_functions])
    assert.equal(miscounted(call(name, min_args)), false, name);
  for (const { name, min_args } of queries)
    if (min_args > 0) assert.equal(miscounted(call(name, min_args - 1)), true, name);
});

test('every clip samples to the same finite bits in both builds', options, async () => {
  const times = Float32Array.from({ length: 70 }, (_, i) => i / 23);
  const [native, wasm] = [
    await open('.', await load({ backend: 'native' })),
    await open('.', await load({ backend: 'wasm' })),
  ];
  assert.ok(native.clips().length > 900);
  for (const name of native.clips()) {
    const [a, b] = [native, wasm].map((project) => {
      const clip = project.clip(name);
      return clip.sample(
        times,
        Object.fromEntries(clip.inputs.map((input, i) => [input, times.map((time) => time * (i + 1))])),
      );
    });
    assert.ok(a.every(Number.isFinite) && Buffer.from(a.buffer).equals(Buffer.from(b.buffer)), name);
  }
});
