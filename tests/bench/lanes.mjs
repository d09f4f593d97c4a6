// Confirms in the compiled code that the loops over Molang's lanes use SIMD instructions.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { here, notMeasured, printTable } from './measure.mjs';

/** The wasm module has no names, so its object file stands in for it. */
const CODE = {
  addon: {
    file: `../../dist/rigsmith-${process.platform}-${process.arch}.node`,
    store: /mov[au]ps\s+%xmm\d+, .*\(|movdq[au]\s+%xmm\d+, .*\(|\bst[rp]\s+q/,
    single: /\b(add|sub|mul|div|sqrt|comi|ucomi)s[sd]\b|\bf(add|sub|mul|div|cmp)\s+[sd]\d/,
  },
  wasm: {
    file: '../../build/wasm/native_molang_lanes.c.o',
    store: /v128\.store/,
    single: /\bf(32|64)\.(add|sub|mul|div|sqrt|lt|gt)\b/,
  },
};

export function benchLanes() {
  const rows = [];
  for (const [build, { file, store, single }] of Object.entries(CODE)) {
    const listing =
      fs.existsSync(here(file)) &&
      spawnSync('llvm-objdump', ['-d', '--no-show-raw-insn', here(file)], { encoding: 'utf8', maxBuffer: 2 ** 28 })
        .stdout;
    if (!listing) return notMeasured('Lanes', `it takes llvm-objdump and ${here(file)}`);
    const loops = listing
      .split(/^[\da-f]+ </m)
      .map((code) => /^_?rs_lanes_([A-Z_\d]+)>:([\s\S]*)/.exec(code))
      .filter(Boolean);
    const scalar = loops
      .filter(([, , code]) => single.test(code) || !(store.test(code) || /memcpy|memory\.copy/.test(code)))
      .map(([, name]) => name.toLowerCase());
    rows.push([build, `${loops.length - scalar.length} of ${loops.length}`, scalar.join(', ') || 'none']);
  }
  printTable('Lanes', ['Build', 'Operations whose loop is SIMD throughout', 'The others'], rows);
}
