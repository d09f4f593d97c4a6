import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import vm from 'node:vm';
import { PLUGIN } from './host.mjs';

const code = fs.readFileSync(PLUGIN, 'utf8');

test('the top level only registers the plugin', () => {
  const registered = [];
  const Plugin = { register: (id, options) => registered.push({ id, ...options }) };
  vm.runInNewContext(code, { Plugin, BBPlugin: Plugin, WebAssembly: undefined });

  const { version } = JSON.parse(fs.readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  assert.deepEqual(
    registered.map((plugin) => [
      plugin.id,
      plugin.version,
      plugin.variant,
      typeof plugin.onload,
      typeof plugin.onunload,
    ]),
    [['rigsmith', version, 'both', 'function', 'function']],
  );
});

test('the top level also runs where every global is a dummy, as in the validator of the store', () => {
  const ids = [];
  const anything = new Proxy(Object.bind(), {
    get: (_, name) => (name === Symbol.toPrimitive ? () => '' : anything),
    apply: () => anything,
    construct: () => anything,
  });
  const BBPlugin = { register: (id) => ids.push(id) };
  const globals = new Proxy({}, { has: () => true, get: (_, name) => (name === 'BBPlugin' ? BBPlugin : anything) });
  vm.runInNewContext(code, globals, { timeout: 20_000 });
  assert.deepEqual(ids, ['rigsmith']);
});

test('the icon is a square of at most 96 pixels and 12 KB, in the plugin and beside about.md', () => {
  const icon = fs.readFileSync(new URL('../../dist/icon.png', import.meta.url));
  assert.deepEqual([icon.readUInt32BE(16), icon.readUInt32BE(20), icon.length <= 12_000], [96, 96, true]);
  assert.ok(code.includes(`data:image/png;base64,${icon.toString('base64')}`));
  assert.match(fs.readFileSync(new URL('../../dist/about.md', import.meta.url), 'utf8'), /Problems/);
});

test('the file is under 2 MB', () => {
  assert.ok(Buffer.byteLength(code) < 2_000_000);
});

test('the file ends with the licences of what is in it, and no others', () => {
  const footer = code.slice(code.lastIndexOf('/*\nRigsmith'));
  assert.match(footer, /The Rigsmith contributors[\s\S]*cJSON contributors[\s\S]*\*\/\n$/);
  assert.doesNotMatch(code, /commander|picocolors/);
});

test('nothing is rendered as HTML', () => {
  assert.doesNotMatch(code, /v-html|innerHTML|insertAdjacentHTML/);
});
