// Molang beside molangjs, the engine in Blockbench, and bridge's, on the same expressions and the same inputs.
import { createRequire } from 'node:module';
import Molang from 'molangjs/dist/molang.esm.js';
import { expressionsIn, inputsOf, tunedMolangjs } from './expressions.mjs';
import {
  duration,
  engines,
  findPeer,
  goal,
  largestDifference,
  mapValues,
  median,
  notMeasured,
  printTable,
  race,
  ratio,
  requireSameBits,
} from './measure.mjs';

const BATCH_ROWS = 1024;
const SINGLE_ROWS = 8;
const SINGLE_LAPS = 16;
const TOLERANCE = 1e-3;
/** The share of the expressions that each peer's own faults may account for. */
const FAULTS = { molangjs: 0.01, molangjsInScripts: 0.04, bridge: 0.1 };
const BRIDGES = ['@bridge-editor/molang', 'molang'];

/** Every input differs from row to row, so that neither side can hoist anything. A fifth of the values are 0. */
function workOf(texts, rows, laps = 1) {
  const reads = texts.map(inputsOf);
  const column = (n) =>
    Float32Array.from({ length: rows }, (_, row) => ((row + n) % 5 ? 1.5 + Math.sin(row * 0.37 + n) : 0));
  const columns = new Map([...new Set(reads.flat())].map((name, n) => [name, column(n)]));
  const inputs = reads.map((names) => Object.fromEntries(names.map((name) => [name, columns.get(name)])));
  return { texts, rows, laps, columns, inputs, newResults: () => texts.map(() => new Float32Array(rows)) };
}

function inBatches(engine, { texts, rows, inputs, newResults }) {
  const expressions = texts.map((text) => engine.compile(text));
  const results = newResults();
  const run = () => {
    for (const [i, expression] of expressions.entries()) expression.evaluateBatch(inputs[i], rows, results[i]);
  };
  return { run, results };
}

function oneByOne(engine, { texts, rows, laps, inputs, newResults }) {
  const expressions = texts.map((text) => engine.compile(text));
  const given = inputs.map((columns) =>
    Array.from({ length: rows }, (_, row) => mapValues(columns, (column) => column[row])),
  );
  const results = newResults();
  const run = () => {
    for (const [i, expression] of expressions.entries()) {
      const [values, own] = [results[i], given[i]];
      for (let lap = 0; lap < laps; lap++)
        for (let row = 0; row < rows; row++) values[row] = expression.evaluate(own[row]);
    }
  };
  return { run, results };
}

function inMolangjs({ texts, rows, laps, columns, newResults }) {
  let row = 0;
  const instances = tunedMolangjs(texts.length, (name) => columns.get(name)?.[row]);
  const results = newResults();
  const run = () => {
    for (const [i, text] of texts.entries()) {
      const [instance, values, stateful] = [instances[i], results[i], text.includes(';')];
      for (let lap = 0; lap < laps; lap++) {
        for (row = 0; row < rows; row++) {
          values[row] = instance.parse(text);
          if (stateful) instance.resetVariables();
        }
      }
    }
  };
  return { run, results };
}

/** A peer has faults of its own, but too many differences would mean that one side does other work. */
function compare(what, texts, ours, theirs, faults) {
  const differing = texts.filter((_, i) => !(largestDifference(ours[i], theirs[i]) <= TOLERANCE));
  if (process.argv.includes('--verbose')) for (const text of differing) console.log(`  ${what}: ${text}`);
  if (differing.length > texts.length * faults) throw new Error(`${what}: too many results differ`);
  return `${what} differs on ${differing.length} of ${texts.length} expressions.`;
}

const rowsOf = (label, times, peer, count, targets) =>
  Object.keys(engines).map((build) => [
    label,
    build,
    duration(times[build], count),
    duration(peer, count),
    ratio(peer, times[build], targets[build]),
    goal(targets[build]),
  ]);

function evaluating(label, work, side, targets, faults = FAULTS.molangjs) {
  const sides = { peer: inMolangjs(work), ...mapValues(engines, (engine) => side(engine, work)) };
  const times = race(
    mapValues(sides, ({ run }) => run),
    11,
    2,
  );
  requireSameBits(sides.addon.results, sides.wasm.results);
  return {
    rows: rowsOf(label, times, times.peer, work.texts.length * work.rows * work.laps, targets),
    note: compare(`${label}: molangjs`, work.texts, sides.addon.results, sides.peer.results, faults),
  };
}

function canParse(bridge, text) {
  try {
    return Boolean(bridge.parse(text));
  } catch {
    return false;
  }
}

/** molangjs cannot compile without evaluating, so the time of one evaluation is taken off its own. */
function compiling(all) {
  const { columns } = workOf(all, 1);
  const variableHandler = (name) => columns.get(name)?.[0] ?? 0;
  const bridges = BRIDGES.filter(findPeer).map((name) => {
    const { Molang: Bridge, MoLang: Older } = createRequire(import.meta.url)(findPeer(name));
    return [name, new (Bridge ?? Older)({}, { useCache: false, variableHandler })];
  });
  if (bridges.length === 0) notMeasured("bridge's Molang", 'RIGSMITH_PEERS does not have it');
  const texts = all.filter((text) => bridges.every(([, bridge]) => canParse(bridge, text)));
  const each = (compile) => () => texts.map(compile);
  const uncached = Object.assign(new Molang(), { variableHandler, cache_enabled: false });
  const cached = tunedMolangjs(texts.length, variableHandler);
  const { evaluations, addon, wasm, ...peers } = race(
    {
      ...mapValues(engines, (engine) => each((text) => engine.compile(text).dispose())),
      ...mapValues(Object.fromEntries(bridges), (bridge) => each((text) => bridge.parse(text))),
      molangjs: each((text) => uncached.parse(text)),
      evaluations: each((text, i) => cached[i].parse(text)),
    },
    41,
    20,
  );
  peers.molangjs = peers.molangjs.map((time, round) => time - evaluations[round]);
  const [fastest, peer] = Object.entries(peers).reduce((a, b) => (median(b[1]) < median(a[1]) ? b : a));
  const ours = texts.map((text) => [
    Number(
      engines.addon
        .compile(text)
        .evaluate(Object.fromEntries(inputsOf(text).map((name) => [name, variableHandler(name)]))),
    ),
  ]);
  const bridge = new Map(bridges).get(fastest);
  const theirs = texts.map((text) => [Number(bridge ? bridge.executeAndCatch(text) : uncached.parse(text))]);
  const timed = Object.entries(peers).map(([name, times]) => `${name} ${duration(times, texts.length)}`);
  return {
    rows: rowsOf('Compiling', { addon, wasm }, peer, texts.length, { addon: { least: 3 }, wasm: { least: 2 } }),
    note: `${compare(`Compiling: ${fastest}`, texts, ours, theirs, bridge ? FAULTS.bridge : FAULTS.molangjs)} It is the fastest of ${timed.join(', ')}.`,
  };
}

export function benchMolang({ files }) {
  const { stateless, stateful } = expressionsIn(files);
  const neverSlower = { addon: { least: 1 }, wasm: { least: 1 } };
  const parts = [
    evaluating('In batches', workOf(stateless, BATCH_ROWS), inBatches, { addon: { least: 50 }, wasm: { least: 30 } }),
    evaluating('One call, stateless', workOf(stateless, SINGLE_ROWS, SINGLE_LAPS), oneByOne, neverSlower),
    evaluating(
      'One call, stateful',
      workOf(stateful, SINGLE_ROWS, SINGLE_LAPS),
      oneByOne,
      neverSlower,
      FAULTS.molangjsInScripts,
    ),
    compiling(stateless),
  ];
  printTable(
    'Molang',
    ['Work', 'Build', 'Rigsmith', 'The peer', 'Times as fast', 'Target'],
    parts.flatMap(({ rows }) => rows),
  );
  console.log(['The builds give the same bits.', ...parts.map(({ note }) => note)].join('\n'));
}
