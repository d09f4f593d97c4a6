import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { animation, bbmodel, bone, key } from '../js/rigs.mjs';
import { plain, startHost, wrappingEngine } from './host.mjs';

const waving = (value, more) =>
  bbmodel([bone('right_arm')], [animation('wave', 1, { right_arm: [key('rotation', 0.5, [value, 0, 0])] })], more);
const found = (host) =>
  host.problems().rows.map(({ rule, trail, excerpt }) => [rule, trail.join(' › '), excerpt?.marked]);

async function edit(host) {
  host.window.Undo.initEdit({});
  host.window.Undo.finishEdit('Edit');
  await host.settle();
}

function exportDatapack(host) {
  host.click('rigsmith_export_datapack');
  host.confirm();
  return host.message();
}

test('an error is listed with its place, reaches the validator, and stops an export', async () => {
  const host = await startHost();
  await host.open('free', waving('2 * math.coz(1)'));
  const typo = ['molang/unknown-function', 'wave › right_arm › rotation › 0.5 s › X', 'math.coz'];
  assert.deepEqual(found(host), [typo]);
  assert.equal(host.window.Validator.checks.rigsmith.errors.length, 1);
  const { title, lines } = await exportDatapack(host);
  assert.deepEqual([title, lines[1], host.downloads], ['Nothing was exported', 'math.coz does not exist', []]);
  assert.deepEqual(found(host), [typo], 'what both the check and the export find is listed once');

  host.window.Project.model.animations[0].animators.right_arm.keyframes[0].data_points[0].x = '2';
  await edit(host);
  assert.deepEqual([found(host), plain(host.window.Validator.checks.rigsmith.errors)], [[], []]);
  assert.equal((await exportDatapack(host)).title, 'Exported Java Data Pack');
  const entries = unzipSync(new Uint8Array(await host.downloads[0].content.arrayBuffer()));
  assert.ok(Object.keys(entries).some((name) => name.endsWith('pack.mcmeta')));
});

test('a Moves project is checked as its pack, and a clip with an error does not take the others with it', async () => {
  const compat = JSON.stringify({ format_version: 2, defaults: { animations: { idle: 'wave', attack: 'slsh' } } });
  const model = waving('math.coz(1)', { export_options: { rigsmith_bindings: { version: 1, compat } } });
  model.animations.push(animation('slash', 1, { right_arm: [key('rotation', 0, ['q.anim_time * 90', 0, 0])] }));
  const host = await startHost();
  await host.open('free', model);
  const said = () => host.problems().rows.map(({ rule, help }) => [rule.split('/')[0], help]);
  const misbound = ['moves', 'Did you mean "slash"?'];
  assert.deepEqual(said(), [['molang', 'Did you mean "math.cos"?'], misbound]);
  assert.equal(found(host)[0][1], 'wave › right_arm › rotation › 0.5 s › X');

  model.animations[0].animators.right_arm.keyframes[0].data_points[0].x = '1';
  await edit(host);
  assert.deepEqual(said(), [misbound]);
});

test('a Bedrock project with bindings says that it is checked for Moves', async () => {
  const export_options = { rigsmith_bindings: { version: 1, compat: '{"format_version": 2}' } };
  const host = await startHost();
  await host.open('bedrock', waving('1', { export_options }));
  assert.match(host.problems().rows[0].message, /checked and played as a Moves pack, and not for Bedrock/);
  await host.open('free', waving('1', { export_options }));
  assert.deepEqual(found(host), []);
});

test("a GeckoLib project is checked in GeckoLib's dialect, with its easings", async () => {
  const keys = [key('rotation', 0, [0, 0, 0]), key('rotation', 1, [0, 0, 'q.of_my_mod'], { easing: 'easeInSien' })];
  const host = await startHost();
  await host.open('geckolib_model', bbmodel([bone('tail')], [animation('wag', 1, { tail: keys })]));
  assert.deepEqual(
    host.problems().rows.map(({ trail, help }) => [trail.join(' › '), help]),
    [['wag › tail › rotation › 1 s', 'Did you mean "easeInSine"?']],
  );
});

test('an engine that cannot start is a message in the panel and in an export', async () => {
  const before = (host) => host.define({ WebAssembly: undefined });
  const host = await startHost({ before });
  await host.open('free', waving(1));
  assert.equal(host.problems().notice, 'Rigsmith cannot check this project');
  host.click('rigsmith_export_datapack');
  if (host.dialogs.at(-1)?.form) host.confirm();
  assert.equal((await host.message()).title, 'Nothing was exported');
});

test('without a Worker, an engine that traps is replaced for the next edit', async () => {
  const state = { traps: false };
  const wrap = ({ exports }) => {
    let broken = false;
    const rs_project_check = (...given) => {
      broken ||= state.traps;
      if (broken) throw new WebAssembly.RuntimeError('unreachable');
      return exports.rs_project_check(...given);
    };
    return { exports: { ...exports, rs_project_check } };
  };
  const before = (host) => {
    wrappingEngine(wrap)(host);
    host.define({ Worker: undefined });
  };
  const host = await startHost({ before });
  await host.open('free', waving('math.coz(1)'));
  state.traps = true;
  await edit(host);
  assert.equal(host.problems().notice, 'Rigsmith cannot check this project');
  state.traps = false;
  await edit(host);
  assert.equal(found(host)[0][0], 'molang/unknown-function');
});
