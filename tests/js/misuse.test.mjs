// Every public call, found by reflection, survives wrong arguments, use after dispose, and worker threads.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import path from 'node:path';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { RigsmithError } from 'rigsmith';
import { engine, ROOT } from './helpers.mjs';
import { methodsOf, subjects, useEverything } from './subjects.mjs';

function detached() {
  const floats = new Float32Array(9);
  structuredClone(floats.buffer, { transfer: [floats.buffer] });
  return floats;
}

const WRONG = [
  ...[undefined, null, true, -1, 0.5, 2 ** 32, Number.NaN, 1n, Symbol('a'), '', 'a\0b', '\ud800', () => {}],
  ...[
    [],
    [null],
    [[]],
    {},
    Object.create(null),
    new Uint8Array(3),
    new Float64Array(9),
    detached(),
    { length: 2 ** 40 },
  ],
];

/** Copies of `value` with something wrong in its place, or in that of one of its members. */
function* spoiled(value) {
  yield* WRONG;
  if (typeof value !== 'object' || ![Object, Array].includes(value.constructor)) return;
  for (const key of Object.keys(value)) {
    for (const wrong of spoiled(value[key]))
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: wrong });
  }
}

/** As in the rest of JavaScript, a value of the wrong type may be a TypeError. */
async function attempt(label, call) {
  try {
    await call();
  } catch (error) {
    assert.ok(error instanceof RigsmithError || error instanceof TypeError, `${label}: ${error?.stack}`);
  }
}

const ANSWERS = await useEverything(engine);

test('the table of calls leaves out no method that takes arguments', () => {
  for (const [name, { object, calls }] of Object.entries(subjects(engine))) {
    const lacking = methodsOf(object).filter((method) => object[method].length > 0 && !(method in calls));
    assert.deepEqual([name, lacking], [name, []]);
  }
});

for (const name of Object.keys(subjects(engine))) {
  test(`each method of ${name} refuses wrong arguments or takes them, and harms nothing`, async () => {
    const { object, calls } = subjects(engine)[name];
    for (const method of methodsOf(object)) {
      const args = [...(calls[method] ?? []), undefined];
      for (const index of args.keys()) {
        for (const wrong of spoiled(args[index])) {
          await attempt(`${method}, argument ${index}`, () => object[method](...args.with(index, wrong)));
        }
      }
    }
    assert.equal(await useEverything(engine), ANSWERS);
  });
}

test('after dispose, a call that needs the core says so, even once the handle is in use again', async () => {
  const { engine: _, ...handles } = subjects(engine);
  for (const { object } of Object.values(handles)) object.dispose();
  const successors = subjects(engine);
  for (const [name, { object, calls }] of Object.entries(handles)) {
    object.dispose();
    // An export's files are the caller's already.
    const isApt = (method) => (method.endsWith('State') ? method in calls : method !== 'zip');
    for (const method of methodsOf(object).filter(isApt)) {
      await assert.rejects(async () => object[method](...(calls[method] ?? [])), /disposed of/, `${name}.${method}`);
    }
  }
  assert.ok(successors.project.object.check().files > 0);
});

test('a getter that disposes, or that calls again, in the middle of a call is refused', () => {
  const expression = engine.compile('q.health + q.max_health');
  const other = engine.compile('q.max_health');
  const inputs = (midway) => ({
    'q.health': 1,
    get 'q.max_health'() {
      midway();
      return 2;
    },
  });
  assert.throws(() => expression.evaluate(inputs(() => other.evaluate({ 'q.max_health': 50 }))), /A getter/);
  assert.throws(() => expression.evaluate(inputs(() => expression.dispose())), /disposed of/);
});

test("the addon's own functions take any arguments", { skip: engine.backend !== 'native' }, () => {
  const addon = { exports: {} };
  process.dlopen(addon, path.join(ROOT, `dist/rigsmith-${process.platform}-${process.arch}.node`));
  const core = addon.exports;
  const values = [...WRONG, core.rs_project_open(), core.rs_expression_open('q.health', '', 0), 0, 1, 'a'];
  values.push(new Uint32Array(3).fill(7), new Float32Array(9), [new Float32Array(1)]);
  let [seed, thrown, answered] = [1, 0, 0];
  const any = () => {
    seed = (seed * 48271) % 0x7fffffff;
    return values[seed % 2 ? seed % values.length : WRONG.length + ((seed >> 1) % (values.length - WRONG.length))];
  };
  for (const call of Object.values(core)) {
    for (let round = 0; round < 100; round++) {
      try {
        call(any(), any(), any(), any(), any(), any());
        answered++;
      } catch (error) {
        thrown += error instanceof Error;
      }
    }
  }
  assert.ok(thrown > 500 && answered > 500 && thrown + answered === Object.keys(core).length * 100);
});

const inWorker = (body) =>
  new Worker(
    `import(${JSON.stringify(new URL('subjects.mjs', import.meta.url).href)}).then(async ({ engine, useEverything }) => {
      const { parentPort } = require('node:worker_threads'); ${body} })`,
    { eval: true },
  );

test('worker threads give the same answers side by side, and may be ended at any time', async () => {
  const endless = inWorker('for (;;) parentPort.postMessage(await useEverything(engine));');
  const workers = [endless, ...[1, 2].map(() => inWorker('parentPort.postMessage(await useEverything(engine));'))];
  const answers = await Promise.all(workers.map((worker) => once(worker, 'message')));
  await endless.terminate();
  assert.deepEqual([...answers.flat(), await useEverything(engine)], Array(4).fill(ANSWERS));
});
