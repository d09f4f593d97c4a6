// Every rule has a wrong example that sets it off, and a right one that gives no finding at all.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { applyFixes, ruleExamples } from 'rigsmith';
import { engine, folder, ROOT, rigsmith, rulesOf } from './helpers.mjs';

const examples = await ruleExamples();

function findings({ files, command }) {
  if (command.join(' ') === 'check .') return engine.open(files).check().diagnostics;
  const cwd = folder(Object.fromEntries(files.map(({ path, data }) => [path, data])));
  return JSON.parse(rigsmith(cwd, [...command, '--format', 'json']).stdout).diagnostics;
}

test('the rules and the examples have the same names', () => {
  assert.deepEqual(
    Object.keys(examples).sort(),
    engine
      .rules()
      .map(({ name }) => name)
      .sort(),
  );
});

for (const [rule, { wrong, right, fixable }] of Object.entries(examples)) {
  test(rule, () => {
    const found = findings(wrong);
    const others = found.filter((finding) => finding.rule !== rule && finding.severity !== 'note');
    assert.ok(rulesOf(found).includes(rule) && others.length === 0, `wrong: ${JSON.stringify(found)}`);
    assert.deepEqual(findings(right), []);
    for (const { excerpts, files } of [wrong, right]) {
      const unused = excerpts.filter(
        ({ place, text }) =>
          !files.some(({ path, data }) => place.startsWith(path) || data.includes(text.replace(/«.*/s, ''))),
      );
      assert.deepEqual(unused, [], 'the scene has no such place');
    }
    assert.equal(
      found.some((finding) => finding.fix),
      fixable,
      'it is marked (--fix) exactly when it has one',
    );
    if (!fixable) return;
    const [fixed] = applyFixes(engine.open(wrong.files), wrong.files).files;
    assert.equal(new TextDecoder().decode(fixed.data), right.files.find(({ path }) => path === fixed.path).data);
  });
}

test('the command lists the rules, explains one, and knows a near name', () => {
  const run = (...args) => rigsmith(folder(), ['rules', ...args]);
  assert.equal(run().stdout.match(/^\S+\/\S+ +(error|warning|note) /gm).length, engine.rules().length);
  assert.deepEqual(new Set(run('geometry/*').stdout.match(/^\w+\//gm)), new Set(['geometry/']));
  assert.match(
    run('bad-loop').stdout,
    /Wrong:\n {2}\/\/ In an animation\n {2}"loop": "true"\n\nRight:\n.*\n {2}"loop": true\n/,
  );
  const [shown] = JSON.parse(run('animation/bad-loop', '--format', 'json').stdout).rules;
  assert.deepEqual(shown.right.excerpts, [{ place: 'an animation', text: '"loop": true' }]);
  const { status, stderr } = run('molang/no-vlaue');
  assert.deepEqual([status, /Did you mean "(.*)"/.exec(stderr)[1]], [2, 'molang/no-value']);
});

test('neither the plugin nor the start of the command carries the examples', () => {
  const carries = (file) => fs.readFileSync(`${ROOT}/dist/${file}`, 'utf8').includes('== scene bedrock');
  assert.deepEqual(['rigsmith.js', 'command.js', 'chunk-texts.cjs'].map(carries), [false, false, true]);
});
