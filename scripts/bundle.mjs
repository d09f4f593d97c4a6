// Bundles the TypeScript into the library, the command and the plugin. The working folder is the project's.
import fs from 'node:fs';
import path from 'node:path';
import esbuild from 'esbuild';
import { deflateSync } from 'fflate';
import { LIMITS } from './limits.mjs';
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
const DEFINE = { RIGSMITH_VERSION: JSON.stringify(version), RIGSMITH_LIMITS: JSON.stringify(LIMITS) };

/**
 * The licences of what is compiled into the core, and of the given npm packages.
 * @param {string[]} packages
 */
function notices(packages) {
  const cjson = /\/\*([\s\S]*?)\*\//.exec(fs.readFileSync('third_party/cjson/cJSON.h', 'utf8'))?.[1];
  const texts = packages.map((name) => {
    const file = fs.readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name}\n\n${fs.readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
  });
  const libc =
    'The WebAssembly module holds parts of wasi-libc, among them musl, Copyright (c) Rich Felker and others,\n' +
    'under the same MIT licence as cJSON above.\n';
  return [`cJSON\n${cjson}`, libc, ...texts].join('\n\n');
}

/**
 * In the editor, js/files reaches the disk through what the desktop app grants, the WebAssembly is deflated, and the
 * Worker's script is a text.
 * @type {import('esbuild').Plugin}
 */
const inEditor = {
  name: 'in-editor',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(node:(fs|path)|\.\/bytes\.js)$/ }, (module) => ({
      path: path.resolve(`js/blockbench/desktop/${/(\w+)(\.js)?$/.exec(module.path)?.[1]}.ts`),
    }));
    onLoad({ filter: /\.wasm$/ }, (module) => ({
      contents: deflateSync(fs.readFileSync(module.path), { level: 9 }),
      loader: 'base64',
    }));
    onResolve({ filter: /^rigsmith:worker$/ }, (module) => ({ path: module.path, namespace: 'worker' }));
    onLoad({ filter: /./, namespace: 'worker' }, async () => {
      const { text } = await build({ ...inEditorOptions(), entryPoints: ['js/blockbench/checking/worker.ts'] });
      return { contents: text, loader: 'text' };
    });
  },
};

/** @returns {import('esbuild').BuildOptions} */
const inEditorOptions = () => ({
  ...SHARED,
  format: 'iife',
  loader: { '.css': 'text' },
  plugins: [inEditor],
  inject: ['js/blockbench/desktop/process.ts'],
  define: { ...DEFINE, 'import.meta.url': '""' },
  write: false,
});

/** The npm packages that have code in the addon, or in any bundle that has been built. */
const bundled = new Set(['node-addon-api']);

/**
 * Also gives the npm packages that have code in this bundle.
 * @param {import('esbuild').BuildOptions} options
 */
async function build(options) {
  const { metafile, outputFiles } = await esbuild.build({ ...options, metafile: true });
  const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.entries(inputs));
  const used = files.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const packages = new Set(used.flatMap(([file]) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []));
  for (const name of packages) bundled.add(name);
  return { packages: [...packages], text: outputFiles?.[0]?.text };
}

/**
 * The store's validator runs the plugin with dummies for all globals, so all but its registration is wrapped in a
 * function. It is passed round as one file, so it ends with the licence of everything that has code in it.
 */
async function bundlePlugin() {
  const { packages, text } = await build({
    ...inEditorOptions(),
    entryPoints: ['js/blockbench/plugin.ts'],
    globalName: 'plugin',
  });
  const own = `Rigsmith ${version}\n\n${fs.readFileSync('LICENSE', 'utf8')}`;
  await build({
    ...SHARED,
    entryPoints: ['js/blockbench/entry.ts'],
    outfile: 'dist/rigsmith.js',
    format: 'iife',
    loader: { '.png': 'dataurl' },
    define: { RIGSMITH_VERSION: DEFINE.RIGSMITH_VERSION },
    footer: {
      js: `function runModules() {\n${text}return plugin;\n}\n/*\n${own}\n${notices(packages)}*/`,
    },
  });
  fs.cpSync('js/blockbench/store', 'dist', { recursive: true });
}

/**
 * Starting is a good share of a whole check. So the command is CommonJS, which starts several milliseconds sooner, and a
 * package that it imports on demand is a file of its own, as are the examples of the rules.
 */
async function bundleCommand() {
  /** @type {import('esbuild').BuildOptions} */
  const options = {
    ...SHARED,
    format: 'cjs',
    platform: 'node',
    alias: {},
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 120,
  };
  /** @type {import('esbuild').Plugin} */
  const lean = {
    name: 'lean',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^[@\w][^:]*$|^\.\/texts\.js$/ }, async ({ kind, path, resolveDir }) => {
        if (kind !== 'dynamic-import') return undefined;
        const file = `chunk-${path.replace(/.*\/|\.js$/g, '')}.cjs`;
        const entry = path.startsWith('.') ? `${resolveDir}/${path.replace(/js$/, 'ts')}` : path;
        await build({ ...options, entryPoints: [entry], outfile: `dist/${file}` });
        return { path: `./${file}`, external: true };
      });
      // Commander only needs it for subcommands that are programs of their own, and it loads all of Node's networking.
      onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
        /node_modules.commander/.test(importer) ? { path, namespace: 'unused' } : undefined,
      );
      // esbuild copies all the exports of one of Node's modules for each file that imports it.
      onResolve({ filter: /^node:(fs|path)$/ }, ({ kind, path }) =>
        kind === 'import-statement' ? { path, namespace: 'once' } : undefined,
      );
      onLoad({ filter: /./, namespace: 'once' }, ({ path }) => ({ contents: `export default require('${path}')` }));
      onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {}' }));
    },
  };
  await build({
    ...options,
    entryPoints: ['js/cli/main.ts'],
    outfile: 'dist/command.js',
    external: ['rigsmith:wasm'],
    supported: { 'dynamic-import': false },
    plugins: [lean],
    banner: {
      js: "(function (require, __filename) {\n'use strict';\nconst ownUrl = require('node:url').pathToFileURL(__filename).href;",
    },
    footer: { js: '})' },
    define: { ...DEFINE, 'import.meta.url': 'ownUrl' },
  });
  run(process.execPath, ['scripts/bytecode.mjs'], { env: { ...process.env, NODE_OPTIONS: '' } });
  const banner = { js: '#!/usr/bin/env node' };
  await build({ ...options, entryPoints: ['js/cli/start.ts'], outfile: 'dist/cli.cjs', banner });
  fs.chmodSync('dist/cli.cjs', 0o755);
}

export async function bundle() {
  for (const name of fs.readdirSync('dist')) {
    if (/^(chunk-|command-|types$)/.test(name)) fs.rmSync(`dist/${name}`, { recursive: true });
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
  await bundleCommand();
  await bundlePlugin();
  // Dagre comes with graphlib already bundled into it.
  fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices([...bundled.add('@dagrejs/graphlib')].sort()));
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
