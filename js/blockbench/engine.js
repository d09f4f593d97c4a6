import deflated from 'rigsmith:wasm';
import { inflateSync } from 'fflate';
import { coreOf, Engine, instantiate, messageOf } from '../embedded.js';
import { hostPath, realRequire } from './desktop/access.js';
/** Beside the plugin's file, or else in the editor's folder of plugins. */
function findAddon(require) {
    const path = hostPath();
    const { platform, arch } = require('node:process');
    const own = Plugins.registered.rigsmith?.path;
    const folders = [...(own ? [path.dirname(own)] : []), Plugins.path];
    return folders
        .map((folder) => path.join(folder, `rigsmith-${platform}-${arch}.node`))
        .find(require('node:fs').existsSync);
}
function ofThisVersion(addon) {
    if (addon.version === RIGSMITH_VERSION)
        return addon;
    throw new Error(`it is of version ${addon.version}, and the plugin is of ${RIGSMITH_VERSION}`);
}
function wasmBinary() {
    const text = atob(deflated);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++)
        bytes[i] = text.charCodeAt(i);
    return inflateSync(bytes);
}
/** The addon where the editor offers Node's own `require`, and otherwise the WebAssembly that the plugin holds. */
export async function loadEngine() {
    let refusal;
    try {
        const require = realRequire();
        // The editor notes where a plugin's file is only after it has first loaded it.
        if (require)
            await new Promise((resolve) => setTimeout(resolve));
        const file = require && findAddon(require);
        if (file)
            return { engine: new Engine(coreOf(ofThisVersion(require(file))), 'native') };
    }
    catch (error) {
        refusal = messageOf(error).split('\n')[0];
    }
    return { engine: new Engine(await instantiate(wasmBinary()), 'wasm'), refusal };
}
