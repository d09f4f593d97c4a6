// Bundles the TypeScript into the library, the command and the plugin. The working folder is the project's.
import fs from 'node:fs';
import { build } from 'esbuild';
import { run } from './shell.mjs';

const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));

/** @type {import('esbuild').BuildOptions} */
const SHARED = {
  bundle: true,
  target: 'es2022',
  logLevel: 'warning',
  loader: { '.wasm': 'base64' },
  alias: { 'rigsmith:wasm': './dist/rigsmith.wasm' },
};
const DEFINE = { RIGSMITH_VERSION: JSON.stringify(version) };

/** The licences of what is compiled or bundled in. */
function notices() {
  const cjson = /\/\*([\s\S]*?)\*\//.exec(fs.readFileSync('third_party/cjson/cJSON.h', 'utf8'))?.[1];
  const bundled = ['commander', 'fflate', 'node-addon-api', 'picocolors'].map((name) => {
    const file = fs.readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name}\n\n${fs.readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
  });
  return [`cJSON\n${cjson}`, ...bundled].join('\n\n');
}

export async function bundle() {
  for (const name of fs.readdirSync('dist')) {
    if (/^(chunk-|types$)/.test(name)) fs.rmSync(`dist/${name}`, { recursive: true });
  }
  await build({
    ...SHARED,
    entryPoints: ['js/index.ts', 'js/node.ts'],
    outdir: 'dist',
    chunkNames: 'chunk-[hash]',
    format: 'esm',
    splitting: true,
    platform: 'browser',
    external: ['node:*'],
    define: DEFINE,
  });
  // CommonJS starts several milliseconds sooner, which is a good share of a whole check.
  await build({
    ...SHARED,
    entryPoints: ['js/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    format: 'cjs',
    platform: 'node',
    alias: {},
    external: ['rigsmith:wasm'],
    banner: {
      js: "#!/usr/bin/env node\n'use strict';\nconst ownUrl = require('node:url').pathToFileURL(__filename).href;",
    },
    define: { ...DEFINE, 'import.meta.url': 'ownUrl' },
  });
  fs.chmodSync('dist/cli.cjs', 0o755);
  if (fs.existsSync('js/blockbench/plugin.ts'))
    await build({
      ...SHARED,
      entryPoints: ['js/blockbench/plugin.ts'],
      outfile: 'dist/rigsmith.js',
      format: 'iife',
      footer: { js: `/*\n${notices().split('\n\ncommander')[0]}*/` },
      define: { ...DEFINE, 'import.meta.url': '""' },
    });
  fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices());
  run(process.execPath, [
    'node_modules/typescript/bin/tsc',
    '-p',
    'js/tsconfig.json',
    '--noCheck',
    '--emitDeclarationOnly',
    '--declaration',
    '--outDir',
    'dist/types',
  ]);
}
