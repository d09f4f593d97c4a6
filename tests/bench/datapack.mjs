// A whole process of `rigsmith export datapack`, beside one that only parses the blueprint and writes the same bytes.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { load, readPaths } from 'rigsmith/node';
import { here, printTable, race, spawn } from './measure.mjs';

export async function benchDatapack(rigs) {
  if (!fs.existsSync(rigs)) return console.log('\nA data pack: not measured, since the corpus has no rigs');
  const largest = (await readPaths([rigs])).reduce((a, b) => (b.data.length > a.data.length ? b : a));
  const { files } = (await load()).open([largest]).exportDatapack();
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rigsmith-bench-'));
  const finished = path.join(scratch, 'finished');
  const bytes = Buffer.concat(files.map(({ data }) => data));
  fs.writeFileSync(`${finished}.bytes`, bytes);
  fs.writeFileSync(`${finished}.json`, JSON.stringify(files.map((file) => [file.path, file.data.length])));

  let folders = 0;
  const fresh = () => path.join(scratch, String(folders++));
  const exportTo = (out, backend) =>
    spawn({
      args: [here('../../dist/cli.cjs'), 'export', 'datapack', largest.path, '--out', out],
      env: { RIGSMITH_BACKEND: backend },
    });
  const baseline = 'parse and write';
  const best = race(
    {
      [baseline]: () => spawn({ args: [here('parse-and-write.cjs'), largest.path, finished, fresh()] }),
      'export, addon': () => exportTo(fresh(), 'native'),
      'export, wasm': () => exportTo(fresh(), 'wasm'),
      'export again, addon': () => exportTo(path.join(scratch, '1'), 'native'),
    },
    15,
  );
  fs.rmSync(scratch, { recursive: true });

  console.log(
    `\nA data pack of ${path.basename(largest.path)}: ${files.length} files, ${(bytes.length / 2 ** 20).toFixed(1)} MiB, best of 15`,
  );
  printTable([
    ['', 'time', 'beside writing'],
    ...Object.entries(best).map(([name, time]) => [
      name,
      `${time.toFixed(0)} ms`,
      `${(time / best[baseline]).toFixed(2)}x`,
    ]),
  ]);
}
