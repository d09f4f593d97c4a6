import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { test } from 'node:test';
import { download } from '../../scripts/cjson.mjs';
import { folder, ROOT } from './helpers.mjs';

test('a download must have its pinned sum', async (t) => {
  const server = http.createServer((request, response) =>
    response.writeHead(request.url === '/a.c' ? 200 : 404).end('int a;'),
  );
  t.after(() => server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const base = `http://127.0.0.1:${server.address().port}`;
  const sum = createHash('sha256').update('int a;').digest('hex');
  assert.equal(String((await download(base, { 'a.c': sum })).get('a.c')), 'int a;');
  await assert.rejects(download(base, { 'a.c': '0'.repeat(64) }), /pinned/);
  await assert.rejects(download(base, { 'b.c': sum }), /404/);
});

test('without apt, the set-up says what to install', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/setup.mjs', '--tests'], {
    cwd: ROOT,
    encoding: 'utf8',
    env: { PATH: folder() },
  });
  assert.equal(status, 1);
  assert.match(stderr, /install these[\s\S]*clang[\s\S]*cmocka/);
});

test('the manual lists the rules of the table', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/docs.mjs', '--check'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  assert.deepEqual([status, stderr], [0, '']);
});
