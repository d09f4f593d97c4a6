// Batch Molang beside molangjs, the engine in Blockbench, on the same expressions and the same inputs.
import Molang from 'molangjs/dist/molang.esm.js';
import { load, RigsmithError } from 'rigsmith';
import { printTable, race } from './measure.mjs';

const ROWS = 1024;
/** molangjs starts to evict at 400 cached expressions. */
const PER_INSTANCE = 380;

/** Every distinct string in the files that is Molang, and neither assigns nor is random. */
function statelessExpressions(engine, files) {
  const tokens = files.flatMap(({ data }) => String(data).match(/"(?:\\.|[^"\\])*"(\s*:)?|\/\/.*/g) ?? []);
  const values = tokens.filter((token) => token.startsWith('"') && token.endsWith('"'));
  return [...new Set(values.map((value) => JSON.parse(value)))].filter((text) => {
    if (
      text === '' ||
      /;|random|die_roll|^(geometry|texture|material|array)\./i.test(text) ||
      /^\d+\.\d+\.\d+$/.test(text)
    )
      return false;
    try {
      engine.compile(text).dispose();
      return true;
    } catch (error) {
      if (error instanceof RigsmithError) return false;
      throw error;
    }
  });
}

/** Every input differs from row to row, so that neither side can hoist anything. A fifth of the values are 0. */
function makeColumns(names) {
  return new Map(
    names.map((name, n) => [
      name,
      Float32Array.from({ length: ROWS }, (_, row) => ((row + n) % 5 ? 1.5 + Math.sin(row * 0.37 + n) : 0)),
    ]),
  );
}

const withoutArguments = (input) => input.replace(/\(.*\)/, '');
const inputsOf = (expression) => expression.inputs.filter((input) => !input.includes('->')).map(withoutArguments);

function rigsmithSide(engine, texts, columns) {
  const jobs = texts.map((text) => {
    const expression = engine.compile(text);
    return {
      expression,
      inputs: Object.fromEntries(inputsOf(expression).map((name) => [name, columns.get(name)])),
      results: new Float32Array(ROWS),
    };
  });
  const run = () => {
    for (const { expression, inputs, results } of jobs) expression.evaluateBatch(inputs, ROWS, results);
  };
  return { run, results: jobs.map((job) => job.results) };
}

function molangjsSide(texts, columns) {
  let row = 0;
  const instances = Array.from({ length: Math.ceil(texts.length / PER_INSTANCE) }, () =>
    Object.assign(new Molang(), { variableHandler: (name) => columns.get(name)?.[row] }),
  );
  const results = texts.map(() => new Float32Array(ROWS));
  const run = () => {
    for (const [index, text] of texts.entries()) {
      const instance = instances[Math.floor(index / PER_INSTANCE)];
      const values = results[index];
      for (row = 0; row < ROWS; row++) values[row] = instance.parse(text);
    }
  };
  return { run, results };
}

const agree = (ours, theirs) =>
  ours.every((value, row) => Math.abs(value - theirs[row]) <= 1e-3 * Math.max(1, Math.abs(value)));

export async function benchMolang(files) {
  const engines = { addon: await load({ backend: 'native' }), wasm: await load({ backend: 'wasm' }) };
  const texts = statelessExpressions(
    engines.addon,
    files.filter(({ path }) => /\/(animations|animation_controllers|entity|attachables)\//.test(path)),
  );
  const columns = makeColumns([...new Set(texts.flatMap((text) => inputsOf(engines.addon.compile(text))))]);
  const sides = {
    molangjs: molangjsSide(texts, columns),
    addon: rigsmithSide(engines.addon, texts, columns),
    wasm: rigsmithSide(engines.wasm, texts, columns),
  };
  const best = race(Object.fromEntries(Object.entries(sides).map(([name, side]) => [name, side.run])), 9);

  console.log(`\nMolang in batches: ${texts.length} distinct stateless expressions, ${ROWS} rows each, best of 9`);
  printTable([
    ['', 'total', 'per value', 'speed beside molangjs'],
    ...Object.entries(best).map(([name, ms]) => [
      name,
      `${ms.toFixed(1)} ms`,
      `${((ms * 1e6) / texts.length / ROWS).toFixed(1)} ns`,
      `${(best.molangjs / ms).toFixed(1)}x`,
    ]),
  ]);
  if (
    !sides.addon.results.every((values, i) =>
      Buffer.from(values.buffer).equals(Buffer.from(sides.wasm.results[i].buffer)),
    )
  )
    throw new Error('The two builds differ');
  const differing = texts.filter((_, i) => !agree(sides.addon.results[i], sides.molangjs.results[i]));
  console.log(
    `  The builds give the same bits. molangjs differs on ${differing.length} of the expressions${process.argv.includes('--verbose') ? ':' : '; --verbose lists them.'}`,
  );
  if (process.argv.includes('--verbose')) for (const text of differing) console.log(`    ${text}`);
  if (differing.length > texts.length / 20) throw new Error('Too many results differ for the times to be compared');
}
