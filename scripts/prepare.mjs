// npm runs this before it packs the project, links it, or installs it from a git URL.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT, run } from './shell.mjs';

// It also runs after "npm install" in a checkout, which must work before the compilers are there.
const { npm_command: command = '', INIT_CWD: asked = ROOT } = process.env;
const isInCheckout = !path.relative(ROOT, fs.realpathSync(asked)).startsWith('..');

if (!(isInCheckout && ['install', 'ci'].includes(command))) {
  // "npm pack" gives the name of its file on stdout, so all else goes to stderr.
  run(process.execPath, ['scripts/setup.mjs', '--keep-system'], { stdio: ['ignore', 2, 2] });
  run(process.execPath, ['scripts/build.mjs'], { stdio: ['ignore', 2, 2] });
}
