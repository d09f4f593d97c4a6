import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engine, near, ROOT, rigsmith } from './helpers.mjs';

for (const [text, value] of [
  ['1 + 2 * 3 - 8 / 4 / 2', 6],
  ['-7 % 4 + 5 % 0 + 1 / 0', -3],
  ['1 < 2 == 2 > 1', 1],
  ['1 || 0 && 0', 1],
  ['!0 + !5 + - -2', 3],
  ['(2 <= 2) + (2 >= 3) + (2 != 3) + TRUE + false', 3],
  ['sin(pi / 6) + cos(PI)', -0.5],
  ['sqrt(-4) + sqrt(9) + abs(-2, 9)', 5],
  ['round(2.5) + round(-2.5) + round(0.49999997)', 1],
  ['min(3, 2) + max(3, 2, 9) + clamp(5, 0, 1)', 6],
  ['smoothstep(0, 2, .5) + smoothstep(1, 1, 5)', 0.15625],
  ['lerp(0.25, 4, 8)', 5],
  ['Limb_Speed * var.size + varb.on', 2],
]) {
  test(`the expression ${text}`, () =>
    near(engine.evaluateMoves(text, { limb_speed: 0.5, 'VAR.size': 2, 'varb.on': 7 }).value, value));
}

test('random follows from its argument and the seed', () => {
  const roll = (x, seed) => engine.evaluateMoves(`random(${x})`, {}, { seed }).value;
  const rolls = Array.from({ length: 200 }, (_, x) => roll(x, 0));
  assert.ok(rolls.every((value) => value >= 0 && value < 1) && new Set(rolls).size > 195);
  near(rolls.reduce((a, b) => a + b) / 200, 0.5, 0.08);
  assert.deepEqual([roll(5, 0) === rolls[5], roll(5, 1) === rolls[5]], [true, false]);
});

test('eval fails for what the game would not work out', () => {
  const run = (...args) => rigsmith(ROOT, ['eval', ...args, '--dialect', 'moves']);
  assert.equal(run('-limb_speed * 2', '--set', 'limb_speed=0.25').stdout, '-0.5\n');
  for (const text of ['1 ? 2 : 3', 'math.sin(1)', 'clamp(1, 2)', `1${'0'.repeat(30)} * 1${'0'.repeat(30)}`])
    assert.equal(run(text).status, 1, text);
  assert.equal(run('1', '--set', 'a=text').status, 2);
});
