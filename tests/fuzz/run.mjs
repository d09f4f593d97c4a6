// npm run fuzz -- [TARGET...] [--minutes N]: runs each target under libFuzzer, one at a time. Needs a finished build.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { compile, sanitizers, sources } from '../../scripts/core.mjs';
import { fail, filesIn, ROOT, run } from '../../scripts/shell.mjs';
import { SEEDS, TARGETS, writeSeeds } from './seeds.mjs';

const FOLDER = path.join(ROOT, 'build/fuzz');
const PROGRAM = path.join(FOLDER, 'fuzzer');

async function build() {
  const compiler = ['clang', ...sanitizers, '-fsanitize=fuzzer-no-link', '-DRS_EXACT_ARENAS'];
  const objects = await compile(compiler, [...sources, ...filesIn('tests/fuzz', /(?<!_test)\.[ch]$/)], 'build/fuzz');
  // Renamed into place, so that a run that is under way goes on with the mended core after its next finding.
  run('clang', [...sanitizers, '-fsanitize=fuzzer', ...objects, '-lm', '-o', `${PROGRAM}.new`]);
  fs.renameSync(`${PROGRAM}.new`, PROGRAM);
  writeSeeds();
}

/** Runs until the time is up or something is found. */
function fuzzOnce(name, seconds) {
  const [corpus, findings] = ['corpus', 'findings'].map((kind) => path.join(FOLDER, kind, name));
  for (const folder of [corpus, findings]) fs.mkdirSync(folder, { recursive: true });
  const seeds = path.join(SEEDS, name);
  const flags = [`-max_total_time=${seconds}`, '-timeout=40', '-print_final_stats=1', '-len_control=0'];
  const paths = [`-dict=${seeds}.dict`, `-artifact_prefix=${findings}/`, corpus, seeds];
  // The shell's "times" gives the processor time of the fuzzer, however it ends.
  const { stdout, stderr, status } = spawnSync(
    'sh',
    ['-c', '"$@"; s=$?; times; exit $s', 'sh', PROGRAM, ...flags, ...paths],
    {
      encoding: 'utf8',
      maxBuffer: 1 << 28,
      env: { ASAN_OPTIONS: 'malloc_context_size=2', ...process.env, RIGSMITH_FUZZ_TARGET: name },
    },
  );
  fs.appendFileSync(path.join(FOLDER, `${name}.log`), stderr);
  if (status !== 0)
    console.log(stderr.match(/.*(broken promise|runtime error|SUMMARY|Test unit written).*/g)?.join('\n') ?? stderr);
  const times = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)];
  return {
    processor: times.reduce((sum, [, minutes, rest]) => sum + minutes * 60 + Number(rest), 0),
    executions: Number(stderr.match(/number_of_executed_units: (\d+)/)?.[1] ?? 0),
    found: status !== 0,
  };
}

function fuzz(name, seconds) {
  const start = Date.now();
  const elapsed = () => Math.floor((Date.now() - start) / 1000);
  const total = { processor: 0, executions: 0, found: 0 };
  while (elapsed() < seconds) {
    const once = fuzzOnce(name, seconds - elapsed());
    for (const key of Object.keys(total)) total[key] += once[key];
  }
  const spent = `${elapsed()} s, ${Math.round(total.processor)} s of processor time`;
  console.log(`${name}: ${spent}, ${total.executions} inputs, ${total.found} findings`);
  if (total.found > 0) process.exitCode = 1;
}

const { values, positionals } = parseArgs({ options: { minutes: { type: 'string' } }, allowPositionals: true });
const minutes = Number(values.minutes ?? 10);
const names = Object.keys(TARGETS);
if (!(minutes >= 0)) fail('--minutes takes a number');
for (const name of positionals) if (!names.includes(name)) fail(`"${name}" is none of ${names.join(', ')}`);
await build();
for (const name of positionals.length > 0 ? positionals : names) if (minutes > 0) fuzz(name, Math.ceil(minutes * 60));
