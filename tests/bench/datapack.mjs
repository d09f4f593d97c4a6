// A whole process of `rigsmith export datapack`, beside one that only parses the blueprint and writes the same bytes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {
  command,
  digits,
  duration,
  engines,
  goal,
  here,
  inScratchFolder,
  notMeasured,
  printTable,
  race,
  ratio,
  spawn,
} from './measure.mjs';

const TARGETS = { '`export datapack`, addon': { most: 2 } };
const BASELINE = 'Parsing and writing';

function raceIn(scratch, blueprint, files) {
  const finished = path.join(scratch, 'finished');
  fs.writeFileSync(`${finished}.bytes`, Buffer.concat(files.map(({ data }) => data)));
  fs.writeFileSync(`${finished}.json`, JSON.stringify(files.map((file) => [file.path, file.data.length])));
  const folders = [];
  const fresh = () => {
    folders.push(path.join(scratch, String(folders.length)));
    return folders.at(-1);
  };
  const exportTo = (out, build) => spawn(command(build, 'export', 'datapack', blueprint, '--out', out));
  const times = race(
    {
      [BASELINE]: () => spawn({ args: [here('processes/parse-and-write.cjs'), blueprint, finished, fresh()] }),
      '`export datapack`, addon': () => exportTo(fresh(), 'addon'),
      'The same over its earlier export': () => exportTo(folders.at(-1), 'addon'),
      '`export datapack`, wasm': () => exportTo(fresh(), 'wasm'),
    },
    15,
  );
  for (const folder of folders.slice(0, 3)) {
    for (const file of files) assert.ok(fs.readFileSync(path.join(folder, file.path)).equals(file.data), file.path);
  }
  return times;
}

export function benchDatapack({ rigs }) {
  if (rigs.length === 0) return notMeasured('A data pack', 'the corpus has no rigs');
  const largest = rigs.reduce((a, b) => (b.data.length > a.data.length ? b : a));
  const { files } = engines.addon.open([largest]).exportDatapack();
  const times = inScratchFolder((scratch) => raceIn(scratch, largest.path, files));
  printTable(
    'A data pack',
    ['Process', 'Time', 'Times as long', 'Target'],
    Object.entries(times).map(([name, own]) => [
      name,
      duration(own),
      ratio(own, times[BASELINE], TARGETS[name]),
      goal(TARGETS[name]),
    ]),
  );
  const size = files.reduce((sum, { data }) => sum + data.length, 0) / 2 ** 20;
  console.log(
    `${path.basename(largest.path)} gives ${files.length} files of ${digits(size)} MiB, the same from all three.`,
  );
}
