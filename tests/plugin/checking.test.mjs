// The check after an edit, which runs in a Worker.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animation, bbmodel, bone, key } from '../js/rigs.mjs';
import { plain, startHost, wrappingEngine } from './host.mjs';

const swinging = (...values) => values.map((value, index) => key('rotation', index / 20, [value, 0, 0]));
const waving = (values, more) => bbmodel([bone('head')], [animation('wave', 1, { head: swinging(...values) })], more);
const marked = (host) => host.problems().rows.map(({ excerpt }) => excerpt?.marked);
const keyframesOf = (host) => host.window.Project.model.animations[0].animators.head.keyframes;

function type(host, text, aspects = { keyframes: [keyframesOf(host)[0]] }) {
  host.window.Undo.initEdit(aspects);
  keyframesOf(host)[0].data_points[0].x = text;
  host.window.Undo.finishEdit('Edit');
}

/** Holds the Worker's answers back until the result is called, and returns once `ask` has had a question posted. */
async function whileAsked(host, ask) {
  const asked = host.posted.length;
  let answer;
  host.answering = new Promise((resolve) => {
    answer = resolve;
  });
  ask();
  await host.until(() => host.posted.length > asked);
  return answer;
}

/** Every notice and list that the Problems panel shows from now on. */
function recordShown(host) {
  const panel = host.panel('rigsmith_problems');
  const shown = [];
  let { view } = panel;
  const set = (next) => {
    view = next;
    shown.push(next.notice?.title ?? marked(host).join());
  };
  Object.defineProperty(panel, 'view', { get: () => view, set });
  return shown;
}

/** The first engine is that of the editor's thread, and the others are in Workers. `meet` sees each call of one. */
function watchingEngines(meet) {
  let count = 0;
  return wrappingEngine(({ exports }) => {
    const engine = count++;
    const watched = (name, call) =>
      typeof call === 'function' ? (...given) => meet(engine, name) ?? call(...given) : call;
    return { exports: Object.fromEntries(Object.entries(exports).map(([name, call]) => [name, watched(name, call)])) };
  });
}

test("an edit is checked in the Worker, and not on the editor's thread", async () => {
  const checks = [];
  const before = watchingEngines((engine, name) => void (name === 'rs_project_check' && checks.push(engine)));
  const host = await startHost({ before });
  await host.open('free', waving([1]));
  type(host, 'math.coz(1)');
  await host.settle();
  assert.deepEqual([marked(host), [...new Set(checks)], host.workers.length], [['math.coz'], [1], 1]);
});

test('the Worker is sent only the files that have changed', async () => {
  const host = await startHost();
  const model = waving([1]);
  model.animations.push(animation('nod', 1, { head: swinging(2) }));
  await host.open('bedrock', model);
  const sent = () => plain(host.posted.at(-1).changes).updated.map(({ data }) => /wave|nod/.exec(data)[0]);
  assert.deepEqual(sent(), ['wave', 'nod']);
  type(host, '5');
  await host.settle();
  assert.deepEqual(sent(), ['wave']);
});

test('an edit of a keyframe copies that one alone, and any other edit copies all', async () => {
  const host = await startHost();
  await host.open('free', waving([1, 2, 3]));
  const { prototype } = host.window.Blockbench.Keyframe;
  const { getUndoCopy } = prototype;
  const copied = [];
  prototype.getUndoCopy = function () {
    copied.push(this.time);
    return getUndoCopy.call(this);
  };
  type(host, 'math.coz(1)');
  await host.settle();
  assert.deepEqual([copied.splice(0), marked(host)], [[0], ['math.coz']]);
  type(host, 'math.zin(1)', { animations: [] });
  await host.settle();
  assert.deepEqual([copied, marked(host)], [[0, 0.05, 0.1], ['math.zin']]);
});

test('what is checked is what would be saved', async () => {
  const host = await startHost();
  const model = waving([1, '"\n'], { odd: [null, { animations: [] }], left: undefined });
  model.animations.push({ name: 'bare' }, { name: 'still', animators: { head: { keyframes: [] } } });
  await host.open('free', model);
  const [{ data }] = host.posted.at(-1).changes.updated;
  assert.deepEqual(JSON.parse(data), JSON.parse(host.window.Codecs.project.compile()));
});

test('the findings of an edit are not shown after a later one', async () => {
  const host = await startHost();
  await host.open('free', waving([1]));
  const shown = recordShown(host);
  const answer = await whileAsked(host, () => type(host, 'math.coz(1)'));
  type(host, 'math.zin(1)');
  answer();
  await host.settle();
  assert.deepEqual(shown, ['math.zin']);
});

test('the findings of a project are not shown for another', async () => {
  const host = await startHost();
  await host.open('free', waving(['math.coz(1)']));
  const shown = recordShown(host);
  const answer = await whileAsked(host, () => type(host, 'math.zin(1)'));
  const opening = host.open('free', waving([1]));
  assert.deepEqual(shown, ['Checking…']);
  answer();
  await opening;
  assert.deepEqual(shown, ['Checking…', 'No problems']);
});

test('an export does not wait for the Worker, and has the findings of the last edit', async () => {
  const host = await startHost();
  await host.open('free', waving([1]));
  await whileAsked(host, () => type(host, 'math.coz(1)'));
  host.click('rigsmith_export_datapack');
  assert.deepEqual(marked(host), ['math.coz']);
  host.confirm();
  assert.equal((await host.message()).title, 'Nothing was exported');
});

test('the Bindings panel does not wait for it either', async () => {
  const compat = JSON.stringify({ format_version: 2, defaults: { animations: { idle: 'wave' } } });
  const host = await startHost();
  await host.open('free', waving([1, 2], { export_options: { rigsmith_bindings: { version: 1, compat } } }));
  const panel = host.panel('rigsmith_bindings');
  const idle = () => panel.view.rows.find(({ label }) => label === 'idle');
  await whileAsked(host, () => panel.enter(idle(), { target: { value: 'wavy' } }));
  assert.match(JSON.stringify(panel.view.faults), /wavy/);
});

test('unloading ends the Worker, and nothing comes of its check', async () => {
  const host = await startHost();
  await host.open('free', waving([1]));
  const shown = recordShown(host);
  const answer = await whileAsked(host, () => type(host, 'math.coz(1)'));
  host.unload();
  answer();
  await host.settle();
  assert.deepEqual([host.workers.map(({ ended }) => ended), host.added, shown], [[true], [], []]);
});

test('a Worker whose engine traps is replaced for the next edit', async () => {
  let traps = false;
  const before = watchingEngines((engine) => {
    if (traps && engine === 1) throw new WebAssembly.RuntimeError('unreachable');
  });
  const host = await startHost({ before });
  await host.open('free', waving(['math.coz(1)']));
  traps = true;
  type(host, 'math.zin(1)');
  await host.settle();
  assert.equal(host.problems().notice, 'Rigsmith cannot check this project');
  type(host, 'math.zin(1)');
  await host.settle();
  assert.deepEqual([marked(host), host.workers.map(({ ended }) => ended)], [['math.zin'], [true, false]]);
});

const refused = class {
  constructor() {
    throw new Error('Not allowed');
  }
};
const blocked = class {
  postMessage() {
    setTimeout(() => this.onerror(new Event('error')));
  }
  terminate() {}
};
for (const [why, Worker] of Object.entries({ missing: undefined, refused, blocked })) {
  test(`the editor's thread checks where a Worker is ${why}`, async () => {
    const host = await startHost({ before: (made) => made.define({ Worker }) });
    await host.open('free', waving(['math.coz(1)']));
    assert.deepEqual(marked(host), ['math.coz']);
    type(host, 'math.zin(1)');
    await host.settle();
    assert.deepEqual(marked(host), ['math.zin']);
  });
}
