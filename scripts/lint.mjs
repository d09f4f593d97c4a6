// Runs the formatters, the linters and the type checker. With --write, it only formats, in place.
import path from 'node:path';
import { ensureCjson } from './cjson.mjs';
import { flags, includeFlags } from './core.mjs';
import { checkLayers } from './layers.mjs';
import { fail, filesIn, NODE_PREFIX, run, runAll } from './shell.mjs';

const native = [...filesIn('native', /\.(c|cc|h)$/), ...filesIn('tests', /\.[ch]$/)];
const biome = 'node_modules/@biomejs/biome/bin/biome';

if (process.argv.includes('--write')) {
  run('clang-format', ['-i', ...native]);
  run(process.execPath, [biome, 'check', '--write']);
} else {
  console.log('layers');
  const wrong = checkLayers();
  if (wrong.length > 0) fail(`includes and imports must point one way:\n${wrong.join('\n')}`);

  console.log('clang-format');
  run('clang-format', ['--dry-run', '--Werror', ...native]);

  console.log('biome');
  run(process.execPath, [biome, 'ci', '--error-on-warnings']);

  console.log('tsc');
  for (const project of filesIn('js', /tsconfig\.json$/).concat('scripts/tsconfig.json')) {
    run(process.execPath, ['node_modules/typescript/bin/tsc', '--noEmit', '-p', project]);
  }

  console.log('clang-tidy');
  await ensureCjson();
  const addon = [
    '-std=c++17',
    '-DNAPI_CPP_EXCEPTIONS',
    '-isystem',
    'node_modules/node-addon-api',
    '-isystem',
    path.join(NODE_PREFIX, 'include/node'),
  ];
  const units = native.filter((file) => !file.endsWith('.h'));
  await runAll(
    units.map((file) => [
      'clang-tidy',
      '--quiet',
      file,
      '--',
      ...includeFlags,
      ...(file.endsWith('.cc') ? addon : flags),
    ]),
  );
}
