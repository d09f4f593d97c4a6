// The file that Node runs. Starting is a good share of a whole check, so it takes the command's bytecode from the
// build. V8 passes over bytecode that another version of it made, and compiles the text as usual.
import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

const machine = `${process.platform}-${process.arch}`;
const filename = `${__dirname}/command.js`;
const bytecode = `${__dirname}/command-${machine}.bytecode`;

const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  ...(existsSync(bytecode) && { cachedData: readFileSync(bytecode) }),
});

// The V8 of Node 20 validates all of a WebAssembly module, and optimises it so early, that this takes longer than most
// commands run.
const usesWasm = process.env.RIGSMITH_BACKEND === 'wasm' || !existsSync(`${__dirname}/rigsmith-${machine}.node`);
if (usesWasm && process.versions.v8.startsWith('11.')) {
  const v8: typeof import('node:v8') = require('node:v8');
  v8.setFlagsFromString('--wasm-lazy-validation --wasm-tiering-budget=200000000');
}

script.runInThisContext()(require, filename);
