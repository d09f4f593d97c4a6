import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startHost } from './host.mjs';

for (const desktop of [undefined, 4, 5]) {
  test(`loads without a message and unloads without a trace, on ${desktop ? `desktop ${desktop}` : 'the web'}`, async () => {
    const host = await startHost({ desktop });
    assert.equal(host.problems().notice, 'No project is open');
    assert.deepEqual(
      host.dialogs.map(({ component }) => component.data().lines),
      [],
    );
    assert.ok(host.added.includes('panel rigsmith_problems'));
    host.unload();
    assert.deepEqual(host.added, []);
    assert.deepEqual(host.asked, []);
  });
}
