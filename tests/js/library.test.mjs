import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import path from 'node:path';
import { test } from 'node:test';
import vm from 'node:vm';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { load, parseSettings, RigsmithError } from 'rigsmith';
import { readPaths } from 'rigsmith/node';
import { animations, clientEntity, engine, example, manifest, ROOT, rulesOf, sources } from './helpers.mjs';

const refuses = (call, cause) =>
  assert.throws(call, (error) => error instanceof RigsmithError && error.fault === 'call' && cause.test(error.message));

test('the build that is asked for is the one that runs, and the addon is preferred', () =>
  assert.equal(engine.backend, process.env.RIGSMITH_BACKEND ?? 'native'));

test('a project follows its files as they change', () => {
  const files = example();
  const clips = 'resource_pack/animations/moth.animation.json';
  const project = engine.open(sources(files));
  assert.deepEqual(project.check(), { files: 9, diagnostics: [] });
  project.update({ path: clips, data: files[clips].replace('moth.rest', 'moth.rset') });
  assert.deepEqual(rulesOf(project.check().diagnostics), ['entity/unknown-id']);
  project.remove(clips);
  assert.equal(project.check().diagnostics.length, 2);
  project.update({ path: clips.replaceAll('/', '\\'), data: new TextEncoder().encode(files[clips]).buffer });
  assert.deepEqual(project.check(), { files: 9, diagnostics: [] });
  project.update({ path: 'resource_pack/manifest.json', data: JSON.stringify(manifest('data')) });
  assert.ok(rulesOf(project.check().diagnostics).includes('schema/client-only-key'));
});

test('a higher pack overrides a lower one, and may lean on it', () => {
  const scaled = (scale) => animations({ 'animation.a': { loop: true, bones: { a: { scale } } } });
  const pack = (name, files) =>
    Object.fromEntries(
      Object.entries({ 'manifest.json': manifest('resources'), ...files }).map(([file, data]) => [
        `${name}/${file}`,
        data,
      ]),
    );
  const low = pack('z', {
    'animations/a.json': scaled(2),
    'entity/a.json': clientEntity({ animations: { a: 'animation.gone' } }),
  });
  const high = pack('a', { 'animations/a.json': scaled(3) });
  const mend = pack('b', { 'entity/a.json': clientEntity({ animations: { a: 'animation.a' } }) });
  const open = (...packs) => engine.open(packs.flatMap((files, layer) => sources(files, layer)));
  assert.deepEqual(
    [open(low, high), open(high, low)].map((project) => project.clip('animation.a').sample([0])[6]),
    [3, 2],
  );
  assert.deepEqual(
    [open(low, mend), open(mend, low), open(mend)].map((project) => project.check().diagnostics.length),
    [0, 1, 1],
  );
});

test('a mistake in a shared file is reported once, with a count of the entities', () => {
  const files = {
    'manifest.json': manifest('resources'),
    'animations/a.json': animations({ 'animation.a': { loop: true, bones: { a: { scale: 'v.size' } } } }),
  };
  for (const name of ['a', 'b', 'c'])
    files[`entity/${name}.json`] = clientEntity({
      identifier: `demo:${name}`,
      animations: { a: 'animation.a' },
      scripts: { animate: ['a'] },
    });
  const found = engine.open(sources(files)).check().diagnostics;
  assert.equal(found.length, 1);
  assert.match(found[0].message, /demo:a.*2 more entities/);
});

test('wrong calls are refused with their cause', async () => {
  const project = engine.open(sources(example()));
  const clip = project.clip('animation.moth.fly');
  const expression = engine.compile('q.health');
  refuses(() => project.clip('animation.moth.flu'), /"animation\.moth\.fly"/);
  refuses(() => project.clip('rest'), /"animation\.moth\.rest"/);
  refuses(() => project.clip('animation.moth.fly', { dialect: 'java' }), /bedrock, geckolib and moves/);
  refuses(() => project.remove('nowhere.json'), /no file/);
  refuses(() => engine.open([{ path: 'a.json', data: 5 }]), /text or bytes/);
  refuses(() => engine.compile('1', { engineVersion: 'new' }), /not a version/);
  refuses(() => engine.compile('1\0 + 1'), /zero character/);
  refuses(() => expression.evaluate({ 'q.helth': 1 }), /query\.health/);
  refuses(() => expression.evaluate({ health: 1 }), /query\.health/);
  refuses(() => expression.evaluate({ 'q.health': [1] }), /must be a number/);
  refuses(() => expression.evaluateBatch({ 'q.health': [1, 2] }, 3), /2 values, and 3/);
  refuses(() => expression.evaluateBatch({}, 2 ** 31), /limit/);
  refuses(() => clip.sample([Number.NaN]), /not a time/);
  refuses(() => clip.times(1e9), /limit/);
  await assert.rejects(load({ backend: 'gpu' }), /native or wasm/);
});

test('what is disposed of throws, and a clip outlives its project', () => {
  const project = engine.open(sources(example()));
  const clip = project.clip('animation.moth.fly');
  project.dispose();
  project.dispose();
  refuses(() => project.check(), /disposed/);
  assert.equal(clip.sample([0.125]).length, 27);
  clip.dispose();
  refuses(() => clip.sample([0]), /disposed/);
});

test('results stay valid as memory grows, and many inputs can be given', () => {
  const double = engine.compile('q.health * 2');
  const small = double.evaluateBatch({ 'q.health': Float32Array.of(9, 1, 2, 9).subarray(1) }, 2);
  assert.equal(double.evaluateBatch({ 'q.health': new Float32Array(5_000_000).fill(4) }, 5_000_000).at(-1), 8);
  assert.deepEqual([[...small], [...double.evaluateBatch({}, 0)]], [[2, 4], []]);
  const names = Array.from({ length: 100 }, (_, i) => `v.n${i}`);
  assert.equal(engine.compile(names.join(' + ')).evaluate(Object.fromEntries(names.map((name, i) => [name, i]))), 4950);
});

test('settings are read as the command takes them', () => {
  const settings = ['q.a=-1.5', "v.b='x=y'", 'v.c=run', "q.property('a=b') = TRUE", 'v.d=2f', 'v.e=minecraft:pig'];
  assert.deepEqual(parseSettings(settings), {
    'q.a': -1.5,
    'v.b': 'x=y',
    'v.c': 'run',
    "q.property('a=b')": true,
    'v.d': 2,
    'v.e': 'minecraft:pig',
  });
  for (const wrong of ['q.a', 'q.a=', 'q.a=0,5', 'q.a=1e99', 'q.a=q.b', '=1'])
    refuses(() => parseSettings([wrong]), /Write/);
});

test('both builds give the same bits and the same findings', async () => {
  const column = (step) => Float32Array.from({ length: 4099 }, (_, i) => Math.tan(i * step) * 10 ** ((i % 9) - 4));
  const inputs = { 'v.a': column(0.7), 'v.b': column(1.3), 'v.c': column(2.9) };
  const calls = [
    ...['sin', 'cos', 'asin', 'acos', 'atan', 'exp', 'ln', 'sqrt', 'round', 'floor', 'min_angle', 'hermite_blend'].map(
      (name) => `${name}(v.a)`,
    ),
    ...['pow', 'atan2', 'mod', 'random', 'random_integer'].map((name) => `${name}(v.a, v.b)`),
    ...['lerprotate', 'inverse_lerp', 'die_roll', 'ease_in_out_elastic', 'ease_out_bounce', 'ease_in_circ'].map(
      (name) => `${name}(v.a, v.b, v.c)`,
    ),
    'copy_sign(1, math.sqrt(v.a))',
    'abs(v.a * v.b + v.c / v.a)',
  ];
  const fixtures = await readPaths([path.join(ROOT, 'tests/fixtures')]);
  const results = async (backend) => {
    const build = await load({ backend });
    const digest = (source) =>
      createHash('sha1').update(build.compile(source).evaluateBatch(inputs, 4099)).digest('hex');
    const project = build.open(fixtures);
    return {
      values: calls.map((call) => [call, digest(`math.${call}`), digest(`v.r = math.${call}; return v.r;`)]),
      report: project.check(),
      poses: project.clips().map((name) => project.clip(name).sample(column(0.1).subarray(0, 99))),
    };
  };
  assert.deepEqual(await results('wasm'), await results('native'));
});

test('worker threads can check at the same time', async () => {
  const code = `const { parentPort, workerData } = require('node:worker_threads');
    import(workerData.library).then(async ({ load }) => {
      const engine = await load();
      let findings = 0;
      for (let i = 0; i < 200; i++) findings += engine.open(workerData.files).check().diagnostics.length;
      parentPort.postMessage(findings);
    });`;
  const workerData = {
    library: import.meta.resolve('rigsmith'),
    files: sources({ ...example(), 'a.animation.json': '{' }),
  };
  const run = () =>
    new Promise((resolve, reject) =>
      new Worker(code, { eval: true, workerData }).on('message', resolve).on('error', reject),
    );
  assert.deepEqual(await Promise.all([run(), run(), run()]), [200, 200, 200]);
});

test('the library bundles for a browser, and runs without any of Node', async () => {
  const contents =
    "import { load } from 'rigsmith'; globalThis.done = load().then((e) => [e.backend, e.compile('6 * 7').evaluate()].join());";
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    platform: 'browser',
    write: false,
    logLevel: 'silent',
  });
  const page = vm.createContext({ atob, TextEncoder, TextDecoder });
  vm.runInContext(outputFiles[0].text, page);
  assert.equal(await page.done, 'wasm,42');
});
