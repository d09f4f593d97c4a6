import deflated from 'rigsmith:wasm';
import { inflateSync } from 'fflate';
import { type Addon, coreOf, Engine, instantiate, messageOf } from '../embedded.js';
import { hostPath, realRequire } from './desktop/access.js';

export interface LoadedEngine {
  engine: Engine;
  /** Why an addon that is there is not used. */
  refusal?: string;
}

/** Beside the plugin's file, or else in the editor's folder of plugins. */
function findAddon(require: NodeJS.Require): string | undefined {
  const path = hostPath();
  const { platform, arch } = require('node:process') as NodeJS.Process;
  const own = (Plugins.registered.rigsmith as { path?: string } | undefined)?.path;
  const folders = [...(own ? [path.dirname(own)] : []), (Plugins as unknown as { path: string }).path];
  return folders
    .map((folder) => path.join(folder, `rigsmith-${platform}-${arch}.node`))
    .find(require('node:fs').existsSync);
}

function ofThisVersion(addon: Addon & { version?: string }): Addon {
  if (addon.version === RIGSMITH_VERSION) return addon;
  throw new Error(`it is of version ${addon.version}, and the plugin is of ${RIGSMITH_VERSION}`);
}

function wasmBinary(): Uint8Array<ArrayBuffer> {
  const text = atob(deflated);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return inflateSync(bytes) as Uint8Array<ArrayBuffer>;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** The editor's thread and the Worker share it. */
export const compiledWasm = (): Promise<WebAssembly.Module> => (compiled ??= WebAssembly.compile(wasmBinary()));

/** The addon where the editor offers Node's own `require`, and otherwise the WebAssembly that the plugin holds. */
export async function loadEngine(): Promise<LoadedEngine> {
  let refusal: string | undefined;
  try {
    const require = realRequire();
    // The editor notes where a plugin's file is only after it has first loaded it.
    if (require) await new Promise((resolve) => setTimeout(resolve));
    const file = require && findAddon(require);
    if (file) return { engine: new Engine(coreOf(ofThisVersion(require(file))), 'native') };
  } catch (error) {
    refusal = messageOf(error).split('\n')[0];
  }
  return { engine: new Engine(await instantiate(await compiledWasm()), 'wasm'), refusal };
}
