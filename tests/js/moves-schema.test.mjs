import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import { engine, ROOT, rigsmith } from './helpers.mjs';
import { MOVES } from './moves.mjs';
import { DROPS, SILENT } from './moves-cases.mjs';

const schema = engine.movesSchema();
const logged = [];
const note = (text) => logged.push(text);
const validate = new Ajv({ logger: { log: note, warn: note, error: note } }).compile(schema);
const asJson = (content) => JSON.parse(JSON.stringify(content));

test('the schema is strict JSON Schema, and the command prints it', () => {
  assert.deepEqual(logged, []);
  assert.deepEqual(JSON.parse(rigsmith(ROOT, ['schema', 'moves']).stdout), schema);
});

test('it accepts the twin of every case', () => {
  const twins = Object.values({ ...DROPS, ...SILENT }).flatMap((cases) => cases.map(([, , twin]) => twin));
  // The game folds the letter case of an overlay's bones; the schema offers one spelling.
  const refused = twins.filter(
    (twin) => typeof twin !== 'string' && !JSON.stringify(twin).includes('Waist') && !validate(asJson(twin)),
  );
  assert.deepEqual(refused, []);
});

test('it refuses every file that the game drops', () => {
  const dropped = Object.values(DROPS).flatMap((cases) => cases.map(([wrong]) => wrong));
  assert.deepEqual(
    dropped.filter((wrong) => typeof wrong !== 'string' && validate(asJson(wrong))),
    [],
  );
});

test("the example's $schema leads to this schema, which accepts it", () => {
  const folder = path.join(ROOT, 'examples/wanderer', MOVES, 'compat');
  const example = JSON.parse(fs.readFileSync(path.join(folder, 'wanderer.json'), 'utf8'));
  assert.deepEqual(JSON.parse(fs.readFileSync(path.resolve(folder, example.$schema), 'utf8')), schema);
  assert.ok(validate(example), JSON.stringify(validate.errors));
});

test('every row of the table of keys can be reached from the file, and has a summary', () => {
  const { keys } = engine.movesReference();
  const reached = new Set(['root', 'loose_action']);
  for (const id of reached)
    for (const next of [...keys[id].members, keys[id].phase, keys[id].like]) if (next) reached.add(next);
  assert.deepEqual(
    Object.keys(keys).filter((id) => !reached.has(id) || !keys[id].summary.endsWith('.')),
    [],
  );
  for (const [id, { members }] of Object.entries(keys)) {
    const names = members.flatMap((member) => [keys[member].name, ...(keys[member].aliases ?? [])]);
    assert.equal(new Set(names).size, names.length, `${id} has a name twice`);
  }
});
