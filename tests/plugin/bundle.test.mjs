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
