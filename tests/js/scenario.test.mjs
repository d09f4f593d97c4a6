// Scenario files, through the library and through `rigsmith test`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { formatScenario, formatTestReport, summarizeTests } from 'rigsmith';
import { writeScenario } from 'rigsmith/node';
import { engine, folder, rigsmith, rulesOf, sources } from './helpers.mjs';
import { pack } from './packs.mjs';

const PACK = pack('server', {
  clips: { drip: { loop: true, animation_length: 0.5, timeline: { 0.2: '/say drip' } } },
  states: {
    default: { transitions: [{ wet: 'q.is_in_water' }, { burnt: 'q.is_on_fire' }] },
    wet: { animations: ['drip'], on_entry: ['/say wet'], transitions: [{ default: '!q.is_in_water' }] },
    burnt: {},
  },
  body: { events: { 'demo:poke': {} } },
});
const SOAK = { version: 1, packs: ['bp'], ticks: 40, steps: [{ tick: 10, set: { 'q.is_in_water': true } }] };

const read = (scenario) => engine.scenario(sources({ 'a.scenario.json': { ...SOAK, ...scenario } })[0]);
const judge = (scenario) => read(scenario).test(engine.open(sources(PACK)));
const missOf = (expectation) => judge({ expect: [expectation] }).misses[0];
const ticksOf = ({ seen }) => seen.map(({ tick }) => tick);

test('a pack that is not there is a finding at its place, and the other scenarios still run', () => {
  const expect = [{ kind: 'command' }];
  const cwd = folder({
    ...PACK,
    'a.scenario.json': { ...SOAK, packs: ['bp', 'bpp'], expect },
    'b.scenario.json': { ...SOAK, expect },
  });
  const { status, stdout } = rigsmith(cwd, ['test', '.', '--format', 'json']);
  const { diagnostics, passed, failed } = JSON.parse(stdout);
  assert.deepEqual([status, passed, failed], [1, 1, 1]);
  assert.deepEqual(
    diagnostics.map((d) => [d.rule, d.path, d.help]),
    [['scenario/cannot-play', 'packs[1]', 'Did you mean "bp"?']],
  );
});

test('an expectation holds when some event has all its fields, or exactly `count` do', () => {
  const expect = [
    { tick: 10, kind: 'enter', state: 'wet', values: { 'query.is_in_water': 1 } },
    { text: '/say drip', count: 3 },
    { tick: 13, kind: 'command', animation: 'animation.drip', file: 'animations/a.json', count: 1 },
    { kind: 'enter', state: 'burnt', count: 0 },
  ];
  const { passed, expectations, misses, diagnostics } = judge({ expect });
  assert.deepEqual([passed, expectations, misses, diagnostics], [true, 4, [], []]);
});

test('a miss tells how the run differed', () => {
  const late = missOf({ tick: 11, kind: 'enter', state: 'wet' });
  assert.deepEqual(
    [late.rule, late.path, late.message],
    ['scenario/missed', 'expect[0]', 'This happened at tick 10, not at tick 11'],
  );
  const often = missOf({ text: '/say drip', count: 1 });
  assert.deepEqual(
    [often.message, often.matches, ticksOf(often)],
    ['This happened 3 times, not once', 3, [13, 23, 33]],
  );
  assert.equal(missOf({ text: '/say wet', count: 0 }).message, 'This must not happen, and happened once');
  const never = missOf({ tick: 10, kind: 'command', text: '/say damp' });
  assert.deepEqual([never.message, never.seen[0].text], ['This never happened', '/say wet']);
  for (const wrong of [{ file: 'ons/a.json' }, { line: 1 }, { values: { 'query.is_in_water': 0 } }, { state: 1 }])
    assert.ok(missOf(wrong), JSON.stringify(wrong));
});

test('among thousands of events in one tick, each expectation finds its own, and the text shows the first misses', () => {
  const texts = Array.from({ length: 3000 }, (_, i) => `/say ${i}`);
  const crowd = engine.open(sources(pack('server', { clips: { t: { timeline: { 0.1: texts } } } })));
  const at = (tick) => read({ expect: texts.map((text) => ({ tick, text, count: 1 })) }).test(crowd);
  assert.equal(at(2).passed, true);
  const late = at(3);
  assert.deepEqual(
    late.misses.map(({ message, expected, seen }) => [message, expected.text, seen.map(({ text }) => text)]),
    texts.map((text) => ['This happened at tick 2, not at tick 3', text, [text]]),
  );
  const shown = formatTestReport(summarizeTests([late]));
  assert.equal(shown.match(/^ {2}expected/gm).length, 20);
  assert.match(shown, /^and 2980 more;/m);
});

test('a value is matched in its own field only, and a number is no text', () => {
  const { line } = missOf({ text: '/say wet', count: 0 }).seen[0];
  const expect = [
    { kind: 'command', line, why: 'on entry', count: 1 },
    { condition: 'q.is_in_water', count: 1 },
    { from: 'wet', count: 0 },
    { text: 'command', count: 0 },
    { values: { 'query.is_in_water': '1' }, count: 0 },
  ];
  assert.deepEqual(judge({ expect }).misses, []);
});

test('a misspelt kind or field cannot pass as an event that never happens', () => {
  const { passed, diagnostics } = judge({
    expect: [
      { kind: 'comand', count: 0 },
      { kind: 'enter', stat: 'wet', count: 0 },
    ],
  });
  assert.equal(passed, false);
  assert.deepEqual(
    diagnostics.map((d) => [d.rule, d.help]),
    [
      ['scenario/unknown-event', 'Did you mean "command"?'],
      ['scenario/unknown-event', 'Did you mean "state"?'],
    ],
  );
});

test('an unknown entity, input or action is a finding at its place', () => {
  const slips = [
    [{ entity: 'demo:b' }, 'entity', 'demo:a'],
    [{ side: 'client' }, 'packs', 'server'],
    [{ steps: [{ tick: 2, set: { 'q.is_in_watr': 1 } }] }, 'steps[0].set.q.is_in_watr', 'is_in_water'],
    [{ steps: [{ tick: 2, do: ['event demo:pok'] }] }, 'steps[0].do[0]', 'demo:poke'],
  ];
  for (const [slip, place, help] of slips) {
    const { passed, diagnostics } = judge({ ...slip, expect: [{ kind: 'enter' }] });
    assert.deepEqual([passed, rulesOf(diagnostics), diagnostics[0].path], [false, ['scenario/cannot-play'], place]);
    assert.ok(diagnostics[0].help.includes(help), diagnostics[0].help);
  }
});

test('steps are taken by tick, and in file order within one', () => {
  const wet = (tick, value) => ({ tick, set: { 'q.is_in_water': value } });
  const expect = [
    { tick: 5, state: 'wet', kind: 'enter' },
    { tick: 9, state: 'default', kind: 'enter' },
  ];
  assert.equal(judge({ steps: [wet(9, 1), wet(5, 1), wet(9, 0)], expect }).passed, true);
});

test('coverage adds up over scenarios', () => {
  const burn = { steps: [{ set: { 'q.is_on_fire': 1 } }] };
  const unreached = (...scenarios) =>
    summarizeTests(scenarios.map(judge))
      .coverage.filter(({ count }) => count === 0)
      .map(({ name }) => name);
  assert.deepEqual(unreached({}), ['default -> burnt', 'wet -> default', 'burnt']);
  assert.deepEqual(unreached({}, burn), ['wet -> default']);
});

test('a saved run passes, and fails once the pack does anything else', () => {
  const simulation = engine.open(sources(PACK)).simulate({ seed: 3 });
  simulation.run(100, [...SOAK.steps, { tick: 12, do: ['event demo:poke'] }]);
  const saved = engine.scenario({ path: 'a.scenario.json', data: formatScenario(simulation.toScenario(['bp'])) });
  assert.deepEqual(saved.plan, {
    ...{ packs: ['bp'], entity: 'demo:a', side: 'server', seed: 3, ticks: 100 },
    steps: [
      { tick: 10, set: { 'q.is_in_water': 1 } },
      { tick: 12, do: ['event demo:poke'] },
    ],
  });
  const passes = (from, to) =>
    saved.test(engine.open(sources(PACK).map((file) => ({ ...file, data: file.data.replace(from, to) })))).passed;
  assert.deepEqual(
    [
      passes('', ''),
      passes('"0.2"', '"0.3"'),
      passes('"/say wet"', '"/say wet", "/say wet"'),
      passes('"/say wet"', '"/say wet", "v.a = v.b;"'),
    ],
    [true, false, false, false],
  );
});

test('the command saves a run, plays it again, and only replaces it when told to', () => {
  const cwd = folder(PACK);
  const file = 'tests/soak.scenario.json';
  const simulate = (...more) => rigsmith(cwd, ['simulate', ...more, '--format', 'json']);
  const first = simulate(
    'bp',
    '--ticks',
    '20',
    '--set',
    'q.is_in_water=1@5',
    '--do',
    'event demo:poke@6',
    '--scenario',
    file,
  );
  const saved = fs.readFileSync(path.join(cwd, file), 'utf8');
  assert.deepEqual(JSON.parse(saved).packs, ['../bp']);
  assert.equal(rigsmith(cwd, ['test', 'tests']).status, 0);
  assert.equal(simulate(file).stdout, first.stdout);
  assert.equal(simulate('bp', '--do', 'event demo:poke@6', '--scenario', file).stdout, first.stdout);
  assert.equal(JSON.parse(simulate(file, '--ticks', '30').stdout).ticks, 30);
  assert.equal(fs.readFileSync(path.join(cwd, file), 'utf8'), saved);
  simulate(file, '--ticks', '30', '--update');
  assert.equal(JSON.parse(fs.readFileSync(path.join(cwd, file), 'utf8')).ticks, 30);
});

test('--update with a whole run replaces the steps, and keeps the description', () => {
  const cwd = folder({ ...PACK, 'a.scenario.json': { ...SOAK, description: 'Why' } });
  const update = (...more) => {
    assert.equal(rigsmith(cwd, ['simulate', ...more, '--scenario', 'a.scenario.json', '--update']).status, 0);
    const { description, steps } = JSON.parse(fs.readFileSync(path.join(cwd, 'a.scenario.json'), 'utf8'));
    return [description, steps.map(({ tick }) => tick)];
  };
  assert.deepEqual(update('--set', 'q.is_on_fire=1@20'), ['Why', [10, 20]]);
  assert.deepEqual(update('bp', '--ticks', '40', '--set', 'q.is_on_fire=1@30'), ['Why', [30]]);
});

test('--update keeps a copy of a scenario that has comments, and of no other', () => {
  const plain = `\uFEFF${JSON.stringify({ ...SOAK, description: 'a // b' })}\r\n`;
  const commented = `${plain}// Why it matters\r\n`;
  const cwd = folder({ ...PACK, 'a.scenario.json': commented, 'b.scenario.json': plain });
  const update = (file) => rigsmith(cwd, ['simulate', file, '--update']).stderr;
  assert.match(update('a.scenario.json'), /old file is kept as a\.scenario\.json\.bak/);
  assert.equal(fs.readFileSync(path.join(cwd, 'a.scenario.json.bak'), 'utf8'), commented);
  assert.match(update('b.scenario.json'), /Saved the run/);
  assert.deepEqual(
    fs.readdirSync(cwd).filter((name) => name.endsWith('.bak')),
    ['a.scenario.json.bak'],
  );
  assert.match(rigsmith(cwd, ['test', '.']).stdout, /Ran 2 scenarios: all passed/);
});

test('--update never replaces what is not a scenario, and a missing scenario is named', () => {
  const cwd = folder({ ...PACK, 'a.scenario.json': SOAK });
  const simulate = (...more) => rigsmith(cwd, ['simulate', ...more]);
  const manifest = () => fs.readFileSync(path.join(cwd, 'bp/manifest.json'), 'utf8');
  const before = manifest();
  assert.equal(simulate('a.scenario.json', '--scenario', 'bp/manifest.json', '--update').status, 1);
  assert.equal(simulate('bp', '--ticks', '5', '--scenario', 'bp/manifest.json', '--update').status, 1);
  assert.equal(simulate('bp', '--ticks', '5', '--scenario', '.', '--update').status, 2);
  assert.throws(() => writeScenario(path.join(cwd, 'bp'), SOAK), /is not a file/);
  assert.equal(manifest(), before);
  assert.match(simulate('--scenario', 'b.scenario.json').stderr, /Did you mean "a\.scenario\.json"/);
  assert.match(simulate('bp', '--ticks', '5', '--update').stderr, /--update needs a scenario/);
  assert.match(simulate('bp', '--ticks', '0').stderr, /--ticks must be 1 or more/);
});

test('the command shows what was expected beside what was seen, and what was never reached', () => {
  const cwd = folder({ ...PACK, 'a.scenario.json': { ...SOAK, expect: [{ tick: 11, kind: 'enter', state: 'wet' }] } });
  const { status, stdout } = rigsmith(cwd, ['test', '.']);
  assert.equal(status, 1);
  assert.match(stdout, /^FAIL {2}a\.scenario\.json: 1 of 1 expectation missed$/m);
  assert.match(
    stdout,
    /expected +\{ "tick": 11, "kind": "enter", "state": "wet" \}\n +nearest +\{ "tick": 10, .* bp\/animation_controllers\/a\.json:\d+/,
  );
  assert.match(stdout, /Coverage: 2 of 3 states, 1 of 3 transitions\. Never reached:[\s\S]*state +burnt/);
  assert.match(rigsmith(cwd, ['test', '.', '--format', 'github']).stdout, /^::error file=a\.scenario\.json,line=\d+/);
});

test('a failure shows the errors of the packs, which may be its cause', () => {
  const cut = { 'bp/animations/a.json': '{ "animations": { "animation.drip": ' };
  const cwd = folder({ ...PACK, ...cut, 'a.scenario.json': { ...SOAK, expect: [{ text: '/say drip' }] } });
  assert.match(rigsmith(cwd, ['test', '.']).stdout, /1 error in the packs\n[\s\S]*--> bp\/animations\/a\.json:1/);
});

test('a scenario that is not JSON exits with 1, and a folder without any with 2', () => {
  const cwd = folder({ ...PACK, 'a.scenario.json': '{ "version": 1, ' });
  for (const command of ['test', 'simulate', 'check']) {
    const { status, stdout, stderr } = rigsmith(cwd, [command, 'a.scenario.json']);
    assert.deepEqual([status, /--> a\.scenario\.json:1:/.test(stdout + stderr)], [1, true], command);
  }
  assert.equal(rigsmith(cwd, ['test', 'bp']).status, 2);
});
