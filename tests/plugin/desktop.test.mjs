// What only the desktop app does, which no test can start: the addon, and folders.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { unzipSync } from 'fflate';
import { animation, bbmodel, bone, key } from '../js/rigs.mjs';
import { PLUGIN, startHost } from './host.mjs';

const MOTH = fileURLToPath(new URL('../../examples/moth', import.meta.url));
const ADDON = `rigsmith-${process.platform}-${process.arch}.node`;

const door = (angle = 90, name = 'open') =>
  bbmodel(
    [bone('leaf')],
    [animation(name, 1, { leaf: [key('rotation', 0, [0, 0, 0]), key('rotation', 1, [0, angle, 0])] })],
  );

function scratch(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rigsmith-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/** Each file below a folder, with its text. */
const contents = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .sort()
      .map((name) => [
        name,
        fs.statSync(path.join(folder, name)).isFile() && fs.readFileSync(path.join(folder, name), 'latin1'),
      ]),
  );

function exportTo(host, values) {
  host.click('rigsmith_export_datapack');
  host.confirm(values);
  return host.message();
}

describe('the engine', () => {
  const beside = (folder) => (host) => {
    host.window.Plugins.registered.rigsmith = { path: path.join(folder, 'rigsmith.js') };
  };
  const rulesFound = async (host) => {
    await host.open('free', door('math.coz(1)'));
    return host.problems().rows.map(({ rule }) => rule);
  };

  test("is the addon beside the plugin, where the editor offers Node's own require", async () => {
    const host = await startHost({ desktop: 4, before: beside(path.dirname(PLUGIN)) });
    assert.equal(host.problems().engine, 'Native addon');
    assert.deepEqual(await rulesFound(host), ['molang/unknown-function']);
  });

  test('is WebAssembly in version 5, which is not even asked for the addon', async () => {
    const host = await startHost({ desktop: 5, before: beside(path.dirname(PLUGIN)) });
    assert.deepEqual([host.problems().engine, host.asked], ['WebAssembly', []]);
  });

  test('is WebAssembly when the addon is damaged, and says so', async (t) => {
    const folder = scratch(t);
    fs.writeFileSync(path.join(folder, ADDON), 'not a library');
    const host = await startHost({ desktop: 4, before: beside(folder) });
    assert.equal(host.problems().engine, 'WebAssembly (addon refused)');
    assert.deepEqual(await rulesFound(host), ['molang/unknown-function']);
  });

  test('is WebAssembly when the addon is of another version', async () => {
    const before = (host) => {
      const { require } = host.window;
      beside(path.dirname(PLUGIN))(host);
      host.define({
        require: (name) => (name.endsWith('.node') ? { ...require(name), version: '0.0.1' } : require(name)),
      });
    };
    const host = await startHost({ desktop: 4, before });
    assert.match(host.panel('rigsmith_problems').view.engine.detail, /version 0\.0\.1/);
  });
});

for (const desktop of [4, 5]) {
  describe(`folders in version ${desktop}`, () => {
    test('an export goes to the remembered folder, and replaces only what it wrote', async (t) => {
      const folder = scratch(t);
      const host = await startHost({ desktop });
      await host.open('free', door());
      assert.equal(
        (await exportTo(host, { rigsmith_folder: folder, rigsmith_as: 'folder' })).title,
        'Exported Java Data Pack',
      );
      assert.ok(Object.keys(contents(folder)).some((name) => name.includes('open')));
      fs.writeFileSync(path.join(folder, 'datapack/notes.txt'), 'mine');

      await host.open('free', door(45, 'swing'));
      assert.match((await exportTo(host)).lines[0], /[1-9]\d* written, [1-9]\d* unchanged, [1-9]\d* removed/);
      const names = Object.keys(contents(folder));
      assert.deepEqual(
        names.filter((name) => /open|staging/.test(name)),
        [],
      );
      assert.ok(names.some((name) => name.includes('swing')) && names.includes(path.join('datapack', 'notes.txt')));
      assert.deepEqual(host.asked, desktop === 5 ? [folder] : []);
    });

    test('an export goes into a zip, and into it again', async (t) => {
      const folder = scratch(t);
      const host = await startHost({ desktop });
      for (const name of ['open', 'swing']) {
        await host.open('free', door(90, name));
        assert.equal(
          (await exportTo(host, { rigsmith_folder: folder, rigsmith_as: 'zip' })).title,
          'Exported Java Data Pack',
        );
      }
      const [zip, ...others] = fs.readdirSync(folder);
      const entries = Object.keys(unzipSync(fs.readFileSync(path.join(folder, zip)))).join();
      assert.deepEqual(
        [path.extname(zip), others, /open/.test(entries), /swing/.test(entries)],
        ['.zip', [], false, true],
      );
    });

    test('nothing is written through a link', async (t) => {
      const [folder, elsewhere] = [scratch(t), scratch(t)];
      fs.symlinkSync(elsewhere, path.join(folder, 'datapack'));
      const host = await startHost({ desktop });
      await host.open('free', door());
      assert.equal(
        (await exportTo(host, { rigsmith_folder: folder, rigsmith_as: 'folder' })).title,
        'Nothing was exported',
      );
      assert.deepEqual(fs.readdirSync(elsewhere), []);
    });

    test("the packs that an attached folder's rigsmith.json names are read too", async (t) => {
      const root = scratch(t);
      const [folder, library] = [path.join(root, 'mobs/moth'), path.join(root, 'library')];
      fs.cpSync(MOTH, folder, { recursive: true });
      fs.cpSync(path.join(MOTH, 'resource_pack/manifest.json'), path.join(library, 'manifest.json'));
      fs.renameSync(path.join(folder, 'resource_pack/animations'), path.join(library, 'animations'));
      const config = { version: 1, packs: ['../../library', '../gone'] };
      fs.writeFileSync(path.join(folder, 'rigsmith.json'), JSON.stringify(config));
      const host = await startHost({ desktop });
      await host.open('bedrock');
      host.picked = folder;
      host.click('rigsmith_attach_folder');
      await host.until(() => host.problems().pack === 'moth');
      const [only, ...others] = host.problems().rows;
      assert.deepEqual([only.rule, others], ['config/missing-pack', []]);
      assert.match(`${only.message} ${only.help}`, /"..\/gone".*allow that pack to be read/);
      assert.equal(host.asked.includes(library), desktop === 5);
    });

    test('an attached folder is read again when the window is back in front', async (t) => {
      const folder = path.join(scratch(t), 'moth');
      fs.cpSync(MOTH, folder, { recursive: true });
      fs.symlinkSync(folder, path.join(folder, 'again'));
      const host = await startHost({ desktop });
      await host.open('bedrock');
      host.picked = folder;
      host.click('rigsmith_attach_folder');
      await host.until(() => host.problems().pack === 'moth');
      assert.equal(host.problems().notice, 'No problems');

      const entity = path.join(folder, 'resource_pack/entity/moth.entity.json');
      fs.writeFileSync(entity, fs.readFileSync(entity, 'utf8').replace('animation.moth.fly', 'animation.moth.flyy'));
      host.emit('window focus');
      await host.until(() => host.problems().rows.length > 0);
      assert.match(host.problems().rows[0].trail[0], /^resource_pack\/entity\/moth.entity.json:\d+$/);

      fs.rmSync(folder, { recursive: true });
      host.emit('window focus');
      assert.equal((await host.message()).title, 'The pack was detached');
    });
  });
}

test("a project's pack is attached again when it is next opened, until it is detached", async () => {
  const host = await startHost({ desktop: 5 });
  const reopen = async () => {
    await host.open('bedrock');
    host.window.Project.save_path = '/models/moth.bbmodel';
    host.emit('select_mode');
    await host.settle();
    await host.settle();
  };
  await reopen();
  host.picked = MOTH;
  host.click('rigsmith_attach_folder');
  await host.until(() => host.problems().pack === 'moth');
  await reopen();
  await host.until(() => host.problems().pack === 'moth');
  host.click('rigsmith_detach_pack');
  await reopen();
  assert.deepEqual([host.problems().pack, host.asked], [undefined, [MOTH]]);
});

describe('a failure', () => {
  test('of permission gives a message, and may be tried again', async (t) => {
    const folder = scratch(t);
    const host = await startHost({ desktop: 5 });
    await host.open('free', door());
    host.allows = false;
    assert.match((await exportTo(host, { rigsmith_folder: folder })).lines[0], /was not allowed to use the folder/);
    host.picked = MOTH;
    host.click('rigsmith_attach_folder');
    assert.equal((await host.message()).title, 'The pack was not attached');
    assert.deepEqual([fs.readdirSync(folder), host.dialogs], [[], []]);
    host.allows = true;
    assert.equal((await exportTo(host, { rigsmith_folder: folder })).title, 'Exported Java Data Pack');
  });

  for (const [call, count] of [
    ['writeFileSync', 3],
    ['renameSync', 3],
  ]) {
    test(`of ${call} leaves the folder as it was`, async (t) => {
      const folder = scratch(t);
      const host = await startHost({ desktop: 5 });
      await host.open('free', door());
      await exportTo(host, { rigsmith_folder: folder, rigsmith_as: 'folder' });
      const before = contents(folder);
      let left = count;
      host.beforeFileCall = (name) => {
        if (name === call && --left === 0) throw Object.assign(new Error('full'), { code: 'ENOSPC' });
      };
      await host.open('free', door(45, 'swing'));
      assert.match((await exportTo(host)).lines[0], /the disk is full/);
      assert.deepEqual(contents(folder), before);
    });
  }
});
