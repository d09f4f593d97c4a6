// What `simulate` and `graph` print.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  formatGraphDot,
  formatGraphMermaid,
  formatGraphSvg,
  formatGraphText,
  formatTrace,
  formatTraceHtml,
} from 'rigsmith';
import { engine, folder, ROOT, rigsmith, sources } from './helpers.mjs';
import { pack, run } from './packs.mjs';

const PACK = pack('server', {
  clips: { drip: { loop: true, animation_length: 0.25, timeline: { 0.1: '/say drip' } } },
  states: {
    default: { transitions: [{ wet: 'q.is_in_water' }, { lost: 'q.health < 0' }] },
    wet: { animations: [{ drip: 2 }], on_entry: ['/say wet'], transitions: [{ default: '!q.is_in_water' }] },
  },
});
const graphOf = (files, ...more) => engine.open(sources(files)).graph(...more);
const count = (text, part) => text.split(part).length - 1;

test('the text of a run says what happened and why, what it waits for, and what can be set', () => {
  const text = formatTrace(run(PACK, 40, ['q.is_in_water=1@10'])).replace(/ +bp\/\S+\.json:\d+/g, ' PLACE');
  assert.equal(
    text,
    `demo:a, server side: 40 ticks (2 s)

tick  event
   1  enter    default  (controller.animation.main)
                 it is the initial state PLACE
  10  set      q.is_in_water = 1
      exit     default  (controller.animation.main) PLACE
      enter    wet  (controller.animation.main, from default)
                 when q.is_in_water, with query.is_in_water = 1 PLACE
      command  /say wet  (controller.animation.main, state wet)
                 on entry PLACE
  11  command  /say drip  (animation.drip)
                 the clock reached 0.1 s PLACE
                 again every 5 ticks up to tick 36: 6 times in all

At the end
  controller.animation.main
    in wet for 1.55 s
      -> default when !q.is_in_water
    plays animation.drip at 0.05 s, weight 2

Inputs, for --set NAME=VALUE@TICK
  query.health        read by controller.animation.main
  query.is_in_water   read by controller.animation.main

Actions, for --do "ACTION@TICK"
  reload   starts its controllers and variables anew, as when its chunk loads again
`,
  );
});

test('repeats and starts are only folded on request, and a change of pace is kept', () => {
  const trace = run(PACK, 80, ['q.is_in_water=1', 'q.is_in_water=0@30', 'q.is_in_water=1@33']);
  assert.deepEqual(formatTrace(trace).match(/\d+ times/g), ['6 times', '10 times']);
  assert.equal(count(formatTrace(trace, { fold: false }), '/say drip'), 16);
  const controllers = Object.fromEntries([...'abcde'].map((name) => [name, { states: { default: {} } }]));
  const starts = run(pack('server', { controllers, animate: [...'abcde'] }), 1);
  assert.match(formatTrace(starts), /enter +the initial states of 5 controllers\n\n/);
  assert.equal(count(formatTrace(starts, { fold: false }), 'it is the initial state'), 5);
});

test('the page has a lane, the events and the graph, and needs nothing else', async () => {
  const page = await formatTraceHtml(run(PACK, 40, ['q.is_in_water=1@10']));
  assert.match(page, /left:22\.5%;width:77\.5%[^>]*title="wet: ticks 10 to 40">wet</);
  assert.match(page, /<svg[\s\S]*q\.is_in_water[\s\S]*<\/svg>[\s\S]*id="tick-11"/);
  for (const [, tick] of page.matchAll(/href="#(tick-\d+)"/g)) assert.ok(page.includes(`id="${tick}"`), tick);
  assert.match(page, /prefers-color-scheme: dark\) \{\n.*\n +figure svg \{ filter/);
  assert.doesNotMatch(page, /<script|<link|src=|url\(|href="[^#]/);
});

test('a graph lists states and conditions in each format', async () => {
  const graph = graphOf(PACK);
  assert.equal(
    formatGraphText(graph),
    `controller.animation.main: 2 states, 3 transitions
bp/animation_controllers/a.json:4

default (initial)
  -> wet when q.is_in_water
  -> lost (no such state) when q.health < 0

wet
  plays drip at weight 2
  on entry /say wet
  -> default when !q.is_in_water
`,
  );
  assert.match(formatGraphMermaid(graph), /start\(\( \)\) --> s0\n {2}s0 -->\|"1: q\.is_in_water"\| s1\n/);
  assert.match(formatGraphDot(graph), /s0 -> s2 \[label="2: q\.health < 0"\];/);
  const svg = await formatGraphSvg(graph);
  assert.deepEqual(
    ['rx="7"', 'rx="3"', 'NaN', '2: q.health &#60; 0</text>'].map((part) => count(svg, part)),
    [3, 3, 0, 1],
  );
});

test('a crowded picture joins equal transitions, and one that is too large is refused', async () => {
  const controller = (size, conditionOf) => {
    const names = Array.from({ length: size }, (_, i) => `p${i}`);
    const transitions = (from) => names.filter((to) => to !== from).map((to) => ({ [to]: conditionOf(from, to) }));
    return pack('server', {
      states: Object.fromEntries(names.map((name) => [name, { transitions: transitions(name) }])),
    });
  };
  const joined = await formatGraphSvg(graphOf(controller(30, (_, to) => `v.pose == '${to}'`)));
  assert.deepEqual([count(joined, 'rx="3"'), count(joined, '>from any other state</text>')], [30, 1]);
  const tangled = controller(30, (from, to) => `v.${from} == '${to}'`);
  await assert.rejects(formatGraphSvg(graphOf(tangled)), /too many/);
  assert.match(await formatTraceHtml(run(tangled, 1)), /<pre>controller\.animation\.main: 30 states/);
});

test('a state that leads to itself, and a controller without states, can be drawn', async () => {
  for (const states of [{ default: { transitions: [{ default: 'q.is_baby' }, { default: 'q.is_tamed' }] } }, {}])
    assert.doesNotMatch(await formatGraphSvg(graphOf(pack('server', { states }))), /NaN|undefined|Infinity/);
});

test("an author's text stays text", async () => {
  const evil = '</svg><script>"&amp;`%%{x}%%|\\\u001b[2J\nend';
  const states = { [evil]: { on_entry: [`/say ${evil}`], transitions: [{ [evil]: `v.a == '${evil}'` }] } };
  const files = pack('server', { states, description: { identifier: evil }, body: { events: { [evil]: {} } } });
  const trace = run(files, 2, ['v.a=1']);
  const graph = graphOf(files);
  for (const markup of [await formatTraceHtml(trace), await formatGraphSvg(graph), formatGraphMermaid(graph)])
    assert.deepEqual(
      ['<script', '"&amp;', '\u001b'].filter((part) => markup.includes(part)),
      [],
    );
  assert.doesNotMatch(formatGraphMermaid(graph), /%%|`|\\/);
  assert.doesNotMatch(formatGraphDot(graph).replace(/"([^"\\\n]|\\.)*"/g, ''), /script|end/);
  for (const text of [formatTrace(trace), formatGraphText(graph)])
    assert.ok(!text.includes('\u001b') && !/^end/m.test(text));
});

test('graph prefers the server, and names the nearest controller', () => {
  const both = { ...PACK, ...pack('client', { states: { other: {} } }) };
  const id = 'controller.animation.main';
  assert.deepEqual([graphOf(both, id).initial, graphOf(both, id, { side: 'client' }).initial], ['default', 'other']);
  assert.throws(() => graphOf(both, 'main'), { fault: 'call', help: `Did you mean "${id}"?` });
  assert.throws(() => graphOf({ 'a.animation_controllers.json': `{ "${id}": ` }, id), { fault: 'content' });
});

test('the commands exit with 0, with 1 for an error in the run or its files, and with 2 for a wrong call', () => {
  const clean = pack('server', { states: { default: { transitions: [{ default: 'q.is_baby && v.unset' }] } } });
  const cwd = folder({
    ...clean,
    ...Object.fromEntries(Object.entries(PACK).map(([name, file]) => [`flawed/${name}`, file])),
  });
  const calls = [
    [0, /^$/, 'simulate bp --ticks 5'],
    [1, /^$/, 'simulate bp --ticks 5 --set q.is_baby=1@3'],
    [1, /controller\/unknown-state/, 'simulate flawed --ticks 5'],
    [2, /--ticks 100/, 'simulate bp'],
    [0, /tick 9 never happens/, 'simulate bp --ticks 5 --set q.is_baby=1@9'],
    [2, /is_baby/, 'simulate bp --ticks 5 --set q.is_bby=1'],
    [2, /Did you mean "server"/, 'simulate bp --ticks 5 --side sever'],
    [2, /Did you mean "demo:a"/, 'simulate bp --ticks 5 --entity demo:b'],
    [0, /^$/, 'graph bp --format svg'],
    [2, /No controller is named "x"/, 'graph bp --controller x'],
  ];
  for (const [status, message, call] of calls) {
    const result = rigsmith(cwd, call.split(' '));
    assert.deepEqual([result.status, message.test(result.stderr)], [status, true], `${call}: ${result.stderr}`);
  }
  assert.match(rigsmith(cwd, ['simulate', '--help']).stdout, /event NAME/);
});

test("the example add-on's scenarios pass, and reach every state and transition", () => {
  const { status, stdout } = rigsmith(ROOT, ['test', 'examples/scenarios/moth', '--format', 'json']);
  const { passed, coverage } = JSON.parse(stdout);
  assert.deepEqual([status, passed, coverage.filter(({ count }) => count === 0)], [0, 2, []]);
});

test("a Moves player's stance has no clock, and is shown without a time", () => {
  const { stdout } = rigsmith(ROOT, ['simulate', 'examples/wanderer', '--ticks', '40', '--set', 'forward=1']);
  assert.match(stdout, /^ {4}in walking$/m);
});
