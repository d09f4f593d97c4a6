import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RigsmithError } from 'rigsmith';
import { engine, near } from './helpers.mjs';

const value = (source, inputs, options) => engine.compile(source, options).evaluate(inputs);

const VALUES = [
  ['.5 + 1e2 + 1.5f + 015.0 + 2.', 119],
  ['16777216 + 1 - 16777216', 0],
  ['1 - 2 - 3 + -2 * -3', 2],
  ['!0 + 1', 2],
  ['1 < 2 == 2 > 1', 1],
  ['2 && 3', 1],
  ['0 ? 5', 0],
  ['1 / 0 + 1 / 0.0000001', 0],
  ['TRUE + False', 1],
  ["'Pig' == 'pig'", 0],
  ["'' == ''", 1],
  ["q.is_baby ? 'lamb' : 'Sheep 🐑'", 'Sheep 🐑'],
  ['math.sqrt(-1) ? 3 : 4', 3],
  ['v.a = 2; v.a * 3;', 0],
  ['v.a = v.b = 2; return v.a + v.b;', 4],
  ['q.is_baby ? v.a = 1 : v.a = 2; return v.a;', 2],
  ['0 && (v.a = 1); 1 || (v.a = 2); return v.a ?? 9;', 9],
  ['v.a = 0; return v.a ?? 9;', 0],
  ['v.a.b.c = 7; v.d = v.a; v.a.b.c = 1; v.e = v.d.b; return v.e.c;', 7],
  ['v.a.b = 7; v.a = 1; return v.a.b ?? 9;', 9],
  ['v.a.n = 5; v.a.next = v.a; v.a = v.a.next; return v.a.n;', 5],
  ['v.x = 1; v.y = 1; loop(10, { t.x = v.x + v.y; v.x = v.y; v.y = t.x; }); return v.y;', 144],
  ['v.x = 0; loop(10, { (v.x > 5) ? continue; v.x = v.x + 1; }); return v.x;', 6],
  ['v.x = 0; loop(3, { loop(9, { v.x = v.x + 1; break; }); }); return v.x;', 3],
  ['v.x = 0; loop(5000, { v.x = v.x + 1; }); return v.x;', 1024],
  ['loop(9, { return 4; }); return 5;', 4],
  ['v.nobody->v.x = 3; return v.nobody->v.x + v.nobody->q.health;', 0],
  ['v.n = 0; for_each(t.e, v.nothing, { v.n = 1; }); return v.n;', 0],
  ["q.in_range(2, 1, 2) + q.any('a', 'b', 'a') + q.all(1, 1, 2) + q.approx_eq(2, 2) + q.count(1, 2) + q.log(10)", 15],
];
for (const [source, wanted] of VALUES) test(source, () => assert.equal(value(source), wanted));

const FUNCTIONS = {
  'abs(-2)': 2,
  'acos(0.5)': 60,
  'asin(0.5)': 30,
  'atan(1)': 45,
  'atan2(1, -1)': 135,
  'ceil(-1.5)': -1,
  'clamp(5, 1, 3)': 3,
  'copy_sign(2, -1)': -2,
  'cos(60)': 0.5,
  'die_roll(3, 2, 2)': 6,
  'die_roll_integer(4, 1, 1)': 4,
  'exp(1)': Math.E,
  'floor(-1.5)': -2,
  'hermite_blend(0.25)': 0.15625,
  'inverse_lerp(2, 6, 3)': 0.25,
  'lerp(2, 6, 1.5)': 8,
  'lerprotate(350, 10, 0.25)': 355,
  'ln(8)': Math.log(8),
  'max(1, 2)': 2,
  'min(1, 2)': 1,
  'min_angle(190)': -170,
  'mod(-7, 3)': -1,
  'mod(7, 0)': 0,
  pi: Math.PI,
  'pow(2, -2)': 0.25,
  'random(3, 3)': 3,
  'random_integer(3, 3)': 3,
  'round(-2.5)': -3,
  'sign(0)': 1,
  'sign(-3)': -1,
  'sin(-30)': -0.5,
  'sqrt(9)': 3,
  'trunc(-1.9)': -1,
};
test('the math functions', () => {
  for (const [call, wanted] of Object.entries(FUNCTIONS)) near(value(`math.${call}`), wanted, 1e-5);
});

// The "in" curves at 0.25 and 0.5, and the "in-out" curves at 0.25 where they have other constants.
const EASINGS = {
  sine: [0.07612, 0.292893],
  quad: [0.0625, 0.25],
  cubic: [0.015625, 0.125],
  quart: [0.003906, 0.0625],
  quint: [0.000977, 0.03125],
  expo: [0.005524, 0.03125],
  circ: [0.031754, 0.133975],
  back: [-0.064137, -0.087698, -0.099682],
  elastic: [-0.005524, -0.015625, 0.011969],
  bounce: [0.027344, 0.234375],
};
for (const [name, [quarter, half, both = half / 2]] of Object.entries(EASINGS)) {
  test(`the ${name} easings`, () => {
    const at = (end, t) => (value(`math.ease_${end}_${name}(10, 12, q.anim_time)`, { 'q.anim_time': t }) - 10) / 2;
    near(
      [at('in', 0.25), at('in', 0.5), at('out', 0.75), at('in_out', 0.25), at('in_out', 0.75)],
      [quarter, half, 1 - quarter, both, 1 - both],
      1e-5,
    );
    for (const end of ['in', 'out', 'in_out']) assert.deepEqual([at(end, 0), at(end, 1)], [0, 1]);
  });
}
test('an easing is not clamped', () => assert.equal(value('math.ease_in_quad(0, 1, 2)'), 4));

const VERSIONED = [
  ['1 ? 2 : 0 ? 3 : 4', '1.18.9', 3, '1.18.10', 2],
  ['0 && 0 || 1', '1.18.10', 0, '1.18.20', 1],
  ['0 == 2 < 3', '1.18.10', 1, '1.18.20', 0],
  ['v.d = -2; return 6 / v.d + 6 / -2;', '1.19.50', 0, '1.19.60', -6],
];
for (const [source, old, before, corrected, after] of VERSIONED) {
  test(`${source} changes at ${corrected}`, () => {
    assert.deepEqual(
      [old, corrected, undefined].map((engineVersion) => value(source, {}, { engineVersion })),
      [before, after, after],
    );
  });
}

const REFUSED = [
  ['+1', /no \+ in front/],
  ['1 + (2 3)', /operator is missing/],
  ['(1', /never closed/],
  ['1)', /closes nothing/],
  ['0,5', /decimal comma/],
  ['v.a += 1;', /v\.x = v\.x \+ 1/],
  ['"a"', /single quotes/],
  ["'a", /closing quote/],
  ['1 and 2', /&&/],
  ['if (1) { };', /no if/],
  ['v.', /follow each dot/],
  ['break;', /outside any loop/],
  ['loop(1);', /count and a body/],
  ['c.a = 1;', /only a variable/],
  ['1 ? { v.a = 1 };', /";" is missing/],
  ['1 ? { v.a = 1; }', /";" is missing/],
  ['v.a->5', /value is missing/],
  ['1 ? 2 :', /value is missing/],
  ['math.tan(1)', /sin\(x\) \/ math\.cos/],
  ['q.mod(1, 2)', /math\.mod/],
  ['math.life_time', /query\.life_time/],
  ['q.property(demo:mood)', /single quotes/],
  ['q.baby', /query\.is_baby/],
];
for (const [source, cause] of REFUSED) {
  test(`${source} is refused`, () => {
    assert.throws(
      () => engine.compile(source),
      (error) =>
        error instanceof RigsmithError &&
        error.fault === 'content' &&
        error.diagnostics.length === 1 &&
        cause.test(error.message),
    );
  });
}

test('inputs are what can be read before it is written', () => {
  const source =
    "t.a = Q.Anim_Time; v.b = 1; q.is_baby ? { v.c = 1; }; return v.b + v.c + t.a + q.property( 'demo:Mood' ) + c.other->v.d;";
  assert.deepEqual(engine.compile(source).inputs, [
    'query.anim_time',
    'query.is_baby',
    'variable.c',
    "query.property('demo:Mood')",
    'context.other',
    'context.other->variable.d',
  ]);
});

test('a query can be given for one call or for all', () => {
  const inputs = { 'q.position(1)': 10, 'query.position': 1, 'v.axis': 1 };
  assert.equal(value('q.position(0) + q.position(1.0)', inputs), 11);
  assert.equal(value('q.position(v.axis) + q.position(v.axis + 1)', inputs), 11);
  assert.equal(
    value("v.c = q.bone_origin('leg'); return v.c.y + q.bone_origin('leg').x;", { "q.bone_origin('leg').y": 4 }),
    4,
  );
});

test('strings that only the inputs hold can be compared', () => {
  assert.deepEqual(
    [
      value('v.a == v.b', { 'v.a': 'x', 'v.b': 'x' }),
      value('v.a == v.b', { 'v.a': 'x', 'v.b': 'X' }),
      value('v.a', { 'v.a': 'x' }),
    ],
    [1, 0, 'x'],
  );
});

test('other entities are references', () => {
  const source =
    'v.cow.friend = v.pig; v.pig->v.test.a.b = 1.25; v.copy = v.cow.friend->v.test; return v.copy.a.b + v.cow.friend->q.health;';
  assert.equal(value(source, { 'v.pig->q.health': 10 }), 11.25);
});

test('for_each and [] read arrays', () => {
  const herd = { 'v.herd[0]->q.health': 3, 'v.herd[1]->q.health': 4 };
  assert.equal(
    value('v.n = q.count(v.herd) * 100; for_each(t.pig, v.herd, { v.n = v.n + t.pig->q.health; }); return v.n;', herd),
    207,
  );
  const index = engine.compile('array.sizes[q.variant]');
  assert.deepEqual(
    [...index.evaluateBatch({ 'array.sizes[0]': 5, 'array.sizes[1]': 6, 'q.variant': [-3, 1.9, 2, 5] }, 4)],
    [5, 6, 5, 6],
  );
});

test('each call starts afresh, and the rows of a batch run in order', () => {
  const counter = engine.compile('v.n = (v.n ?? 0) + q.delta_time; return v.n;');
  assert.deepEqual([counter.evaluate({ 'q.delta_time': 2 }), counter.evaluate({ 'q.delta_time': 2 })], [2, 2]);
  assert.equal(counter.evaluateBatch({ 'v.n': 100, 'q.delta_time': new Float32Array(200).fill(2) }, 200).at(-1), 500);
});

test('random numbers follow the seed and the row, whatever the size of the batch', () => {
  const make = (seed) => engine.compile('math.random_integer(1, 6)', { seed });
  const whole = [...make(1).evaluateBatch({}, 6000)];
  const parts = make(1);
  assert.deepEqual(
    [parts.evaluate(), ...parts.evaluateBatch({}, 3), ...parts.evaluateBatch({}, 96)],
    whole.slice(0, 100),
  );
  assert.notDeepEqual([...make(2).evaluateBatch({}, 100)], whole.slice(0, 100));
  assert.notDeepEqual([...make(2).evaluateBatch({}, 100)], whole.slice(1, 101));
  for (let face = 1; face <= 6; face++) near(whole.filter((roll) => roll === face).length, 1000, 120);
});

test('a run tells what it went past', () => {
  const expression = engine.compile('math.sqrt(v.a - 1) + (v.b ?? 0)');
  assert.equal(expression.evaluate({ 'q.is_baby': true }), 0);
  assert.deepEqual(
    expression.notices().map(({ kind }) => kind),
    ['unset', 'unused', 'not-finite'],
  );
  assert.equal(expression.evaluate({ 'v.a': 5 }), 2);
  assert.deepEqual(expression.notices(), []);
});

test('endless Molang is stopped, and the engine goes on', () => {
  const endless = engine.compile('loop(1024, { loop(1024, { loop(1024, { v.n = math.die_roll(1e9, 0, 1); }); }); });');
  assert.throws(() => endless.evaluate(), /limit of 1000000 steps/);
  assert.throws(() => endless.evaluateBatch({}, 1000), /limit/);
  assert.equal(value('1 + 1'), 2);
});
