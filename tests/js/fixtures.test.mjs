// Each folder of tests/fixtures is checked, and must give exactly the findings that its comments expect:
//   // expect: RULE `the marked text, without JSON's quotes` -> `a part of the help`
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { readPaths } from 'rigsmith/node';
import { engine, ROOT } from './helpers.mjs';

const FIXTURES = path.join(ROOT, 'tests/fixtures');
const linesOf = (file) => fs.readFileSync(file, 'utf8').split('\n');
const label = (file, line, rule, text) => `${path.relative(FIXTURES, file)}:${line} ${rule} ${text}`;

function expectations(files) {
  return files.flatMap((file) =>
    linesOf(file.path).flatMap((line, index) =>
      [...line.matchAll(/\/\/ expect: (\S+) `(.*?)`(?: -> `(.*?)`)?/g)].map(([, rule, text, help = '']) => ({
        label: label(file.path, index + 1, rule, text),
        rule,
        help,
      })),
    ),
  );
}

for (const name of fs.readdirSync(FIXTURES)) {
  test(name, async () => {
    const files = await readPaths([path.join(FIXTURES, name)]);
    const found = engine
      .open(files)
      .check()
      .diagnostics.map((d) => {
        const marked = linesOf(d.file)[d.line - 1].slice(d.column - 1, d.endColumn - 1);
        return { label: label(d.file, d.line, d.rule, marked.replace(/^"(.*)"$/, '$1')), help: d.help };
      });
    const expected = expectations(files);
    assert.deepEqual(found.map((d) => d.label).sort(), expected.map((d) => d.label).sort());
    for (const { label, help } of expected) {
      const given = found.find((d) => d.label === label).help;
      assert.ok(given !== '' && given.includes(help), `${label}: the help is "${given}"`);
    }
  });
}
