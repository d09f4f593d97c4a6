// Finds a build. Node's own modules are only asked for at run time, so that this also bundles for a browser.
import { badCall, messageOf } from '../error.js';
import type { Backend } from '../types.js';
import { type Addon, coreOf } from './addon.js';
import type { Core } from './core.js';

interface NodeModules {
  fs: typeof import('node:fs');
  url: typeof import('node:url');
}

// The plugin is one file with no address, so it has no builds beside it even where there is a `process`.
const inNode = (): boolean =>
  Boolean(import.meta.url) && typeof process === 'object' && Boolean(process.versions?.node);

async function nodeModule<Name extends keyof NodeModules>(name: Name): Promise<NodeModules[Name]> {
  const specifier = `node:${name}`;
  return (
    process.getBuiltinModule?.(specifier) ?? (await import(/* @vite-ignore */ /* webpackIgnore: true */ specifier))
  );
}

async function builtFile(name: string): Promise<string> {
  const { fileURLToPath } = await nodeModule('url');
  return fileURLToPath(new URL(name, import.meta.url));
}

async function loadAddon(): Promise<Core> {
  if (!inNode()) throw new Error('only Node can load it');
  const addon = { exports: {} as Addon };
  process.dlopen(addon, await builtFile(`rigsmith-${process.platform}-${process.arch}.node`));
  return coreOf(addon.exports);
}

async function wasmBinary(): Promise<Uint8Array<ArrayBuffer>> {
  if (inNode()) {
    const [fs, file] = [await nodeModule('fs'), await builtFile('rigsmith.wasm')];
    if (fs.existsSync(file)) return fs.readFileSync(file);
  }
  const binary = atob((await import('rigsmith:wasm')).default);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

const loadWasm = async (): Promise<Core> => (await import('./wasm.js')).instantiate(await wasmBinary());

export async function loadCore(chosen: Backend | undefined): Promise<{ core: Core; backend: Backend }> {
  const wanted = chosen ?? ((inNode() && process.env.RIGSMITH_BACKEND) || undefined);
  if (wanted !== undefined && wanted !== 'native' && wanted !== 'wasm')
    badCall(`There is no backend "${wanted}"`, 'Choose native or wasm');
  let cause = '';
  for (const backend of wanted ? ([wanted] as const) : (['native', 'wasm'] as const)) {
    try {
      return { core: await (backend === 'native' ? loadAddon() : loadWasm()), backend };
    } catch (error) {
      cause = `The ${backend} build cannot be loaded: ${messageOf(error).split('\n')[0]}`;
    }
  }
  return badCall(cause, 'Build it with "npm run build"');
}
