// A whole process of `rigsmith check`, and a check after one file has changed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { copies } from './growth-cases.mjs';
import {
  BUILDS,
  command,
  digits,
  duration,
  engines,
  findPeer,
  goal,
  here,
  IDLE,
  inScratchFolder,
  mapValues,
  median,
  notMeasured,
  printTable,
  race,
  ratio,
  spawn,
  spawnWatched,
  timeOf,
} from './measure.mjs';

const BESIDE_PARSING = { addon: { most: 1.5 }, wasm: { most: 2.5 } };
const BESIDE_DIAGNOSER = { least: 25 };
const MEMORY = { most: 10 };
const AGAIN = { least: 10 };

function besideDiagnoser(folder, check, checked) {
  const peer = findPeer('bc-minecraft-bedrock-diagnoser');
  if (!peer) return notMeasured("Blockception's diagnoser", 'RIGSMITH_PEERS does not have it');
  let counts;
  const times = race(
    {
      peer: () => {
        counts = JSON.parse(
          spawn({ args: [here('processes/diagnose.cjs'), peer, folder] })
            .stdout.trimEnd()
            .split('\n')
            .at(-1),
        );
      },
      addon: () => spawn(check),
    },
    5,
    0,
  );
  printTable(
    "A whole check, beside Blockception's diagnoser",
    ['Build', 'Rigsmith', 'The diagnoser', 'Times as fast', 'Target'],
    [
      [
        'addon',
        duration(times.addon),
        duration(times.peer),
        ratio(times.peer, times.addon, BESIDE_DIAGNOSER),
        goal(BESIDE_DIAGNOSER),
      ],
    ],
  );
  assert.equal(counts.files, checked, 'The diagnoser and Rigsmith checked different numbers of files');
  assert.ok(counts.findings > 0, 'The diagnoser found nothing, so it cannot have run');
  console.log(`The diagnoser checked ${counts.files} files, and has ${counts.findings} findings.`);
}

const mebibytesOf = (files) => files.reduce((sum, { data }) => sum + data.length, 0) / 2 ** 20;

function memoryRow(label, folder, files, idle) {
  const input = mebibytesOf(files);
  const cells = Object.keys(BUILDS).flatMap((build) => {
    const above = Array.from({ length: 3 }, () => spawnWatched(command(build, 'check', folder)).peak - idle);
    return [
      `${digits(median(above))} MiB`,
      ratio(
        above,
        above.map(() => input),
        MEMORY,
      ),
    ];
  });
  return [label, `${digits(input)} MiB`, ...cells, goal(MEMORY)];
}

export function benchMemory({ vanilla, files }) {
  const idle = spawnWatched(IDLE).peak;
  const many = copies(10, files);
  const larger = inScratchFolder((scratch) => {
    for (const file of many) {
      const target = path.join(scratch, path.relative(vanilla, file.path));
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, file.data);
    }
    return memoryRow('Ten copies of vanilla', scratch, many, idle);
  });
  printTable(
    'The memory of a check',
    ['Pack', 'Input', 'Addon', 'Beside the input', 'wasm', 'Beside the input', 'Target'],
    [memoryRow('Vanilla', vanilla, files, idle), larger],
  );
  console.log(`An idle Node has ${digits(idle)} MiB.`);
}

export function benchCheck({ vanilla, files }) {
  const checks = mapValues(BUILDS, (_, build) => command(build, 'check', vanilla));
  const processes = { idle: IDLE, parsing: { args: [here('processes/read-and-parse.cjs'), vanilla] }, ...checks };
  const times = race(
    mapValues(processes, (what) => () => spawn(what)),
    31,
  );
  printTable(
    'A whole check',
    ['Build', '`rigsmith check`', 'Reading and parsing', 'Times as long', 'Target'],
    Object.entries(BESIDE_PARSING).map(([build, target]) => [
      build,
      duration(times[build]),
      duration(times.parsing),
      ratio(times[build], times.parsing, target),
      goal(target),
    ]),
  );
  const printed = mapValues(checks, (what) => spawn(what).stdout);
  assert.equal(printed.addon, printed.wasm, 'The two builds differ');
  console.log(
    `${files.length} files of ${digits(mebibytesOf(files))} MiB. An idle Node takes ${duration(times.idle)}.`,
  );
  const [summary, checked] = /^Checked (\d+) .*/m.exec(printed.addon);
  console.log(`Both builds print the same: "${summary}".`);
  besideDiagnoser(vanilla, checks.addon, Number(checked));
}

/** A line in front moves every finding of the file, and the slip adds one where the file has a query. */
const edited = (file) => ({ ...file, data: Buffer.from(`\n${String(file.data).replace('query.', 'query.x')}`) });

/** The time of opening and checking, and the mean time of a check after a change to each of `changes`. */
function checkAgain(engine, files, changes) {
  let project;
  const first = timeOf(() => {
    project = engine.open(files);
    project.check();
  });
  let report;
  const again = timeOf(() => {
    for (const file of changes) {
      project.update(file);
      report = project.check();
    }
  });
  project.dispose();
  return { first, again: again / changes.length, report };
}

export function benchRecheck({ files }) {
  const ROUNDS = 21;
  const CHANGES = 10;
  const related = files.filter((file) => !file.path.includes('/render_controllers/'));
  const rows = Object.entries(engines).map(([build, engine]) => {
    const rounds = Array.from({ length: 2 * ROUNDS }, (_, round) => {
      const changes = Array.from({ length: CHANGES }, (_, i) =>
        edited(related[Math.floor(((i + (round % ROUNDS) / ROUNDS) * related.length) / CHANGES)]),
      );
      const measured = checkAgain(engine, files, changes);
      const afresh = engine.open([...files, ...changes]);
      assert.deepEqual(measured.report, afresh.check());
      afresh.dispose();
      return measured;
    }).slice(ROUNDS);
    const [first, again] = [rounds.map((round) => round.first), rounds.map((round) => round.again)];
    return [build, duration(first), duration(again), ratio(first, again, AGAIN), goal(AGAIN)];
  });
  printTable('Checking again', ['Build', 'The first check', 'After a change', 'Times as fast', 'Target'], rows);
  console.log(`${ROUNDS * CHANGES} files were changed. Each round ends with the report that a new project gives.`);
}
