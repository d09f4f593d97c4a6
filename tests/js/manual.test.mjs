// Holds the manual to the product: its commands and programs run, and its options, scripts and links exist.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { COMMAND, folder, ROOT, rigsmith } from './helpers.mjs';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const PAGES = ['README.md', ...fs.readdirSync(path.join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const FENCE = /^ *```(\w*)\n([\s\S]*?)^ *```$/gm;

const blocksOf = (page, language) =>
  [...read(page).matchAll(FENCE)].filter((match) => match[1] === language).map((match) => match[2]);

/** A folder that looks like the project's to a reader who tries things out. */
function playground() {
  const home = folder();
  fs.cpSync(path.join(ROOT, 'examples'), path.join(home, 'examples'), { recursive: true });
  fs.mkdirSync(path.join(home, 'node_modules'));
  fs.symlinkSync(ROOT, path.join(home, 'node_modules/rigsmith'));
  return home;
}

/** In a block marked sh, a line that calls rigsmith exits with 0, unless its comment says "exits with 1". */
const commandsOf = (page) =>
  blocksOf(page, 'sh')
    .flatMap((block) => block.replaceAll('\\\n', '').split('\n'))
    .map((line) => line.trim().replace(/^npx /, ''))
    .filter((line) => line.startsWith('rigsmith '));

for (const page of PAGES.filter((name) => commandsOf(name).length > 0)) {
  test(`the commands of ${page} run`, () => {
    const cwd = playground();
    for (const line of commandsOf(page)) {
      const script = `rigsmith() { "$NODE" "$COMMAND" "$@"; }\n${line}`;
      const env = { ...process.env, NODE: process.execPath, COMMAND };
      const { status, stderr } = spawnSync('sh', ['-c', script], { cwd, env, encoding: 'utf8', timeout: 60_000 });
      assert.equal(status, /#.*exits with 1/.test(line) ? 1 : 0, `${line}\n${stderr}`);
    }
  });
}

test('each whole program in the manual runs', () => {
  const programs = PAGES.flatMap((page) => blocksOf(page, 'ts')).filter((block) => block.startsWith('import '));
  assert.ok(programs.length > 0);
  for (const input of programs) {
    const { status, stderr } = spawnSync(process.execPath, ['--input-type=module'], { cwd: playground(), input });
    assert.equal(status, 0, `${input}\n${stderr}`);
  }
});

test("each option of a command's outline is in its help", () => {
  const outlines = PAGES.flatMap((page) => blocksOf(page, ''))
    .flatMap((block) => block.split(/^(?=\S)/m))
    .filter((outline) => outline.startsWith('rigsmith '));
  const helps = new Map();
  for (const outline of outlines) {
    const name = /^rigsmith (export \w+|\w+)/.exec(outline)[1];
    if (!helps.has(name)) helps.set(name, rigsmith(ROOT, [...name.split(' '), '--help']).stdout);
    for (const option of outline.match(/--[a-z-]+/g) ?? []) assert.match(helps.get(name), new RegExp(` ${option}\\b`));
  }
  assert.ok(helps.size > 8);
});

test('each npm script that the manual names exists', () => {
  const { scripts } = JSON.parse(read('package.json'));
  for (const page of PAGES) {
    for (const [, name] of read(page).matchAll(/npm run ([\w:]+)/g)) assert.ok(name in scripts, `${page}: ${name}`);
  }
});

const anchorsOf = (page) =>
  [
    ...read(page)
      .replace(FENCE, '')
      .matchAll(/^#+ (.*)/gm),
  ].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('each link leads to a file and a heading, and the README leads to every page', () => {
  const linked = new Set(['README.md']);
  for (const page of PAGES) {
    for (const [link, file, anchor] of read(page)
      .replace(FENCE, '')
      .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = file ? path.posix.join(path.posix.dirname(page), file) : page;
      assert.ok(fs.existsSync(path.join(ROOT, target)), `${page}: ${link}`);
      assert.ok(!anchor || anchorsOf(target).includes(anchor), `${page}: ${link}`);
      if (page === 'README.md') linked.add(target);
    }
  }
  assert.deepEqual(
    PAGES.filter((page) => !linked.has(page)),
    [],
  );
});
