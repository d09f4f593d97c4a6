// Finds a build. Node's own modules are only asked for at run time, so that this also bundles for a browser.
import { badCall, messageOf } from '../error.js';
import { coreOf } from './addon.js';
// The plugin is one file with no address, so it has no builds beside it even where there is a `process`.
const inNode = () => Boolean(import.meta.url) && typeof process === 'object' && Boolean(process.versions?.node);
async function nodeModule(name) {
    const specifier = `node:${name}`;
    return (process.getBuiltinModule?.(specifier) ?? (await import(/* @vite-ignore */ /* webpackIgnore: true */ specifier)));
}
async function builtFile(name) {
    const { fileURLToPath } = await nodeModule('url');
    return fileURLToPath(new URL(name, import.meta.url));
}
async function loadAddon() {
    if (!inNode())
        throw new Error('only Node can load it');
    const addon = { exports: {} };
    process.dlopen(addon, await builtFile(`rigsmith-${process.platform}-${process.arch}.node`));
    return coreOf(addon.exports);
}
async function wasmBinary() {
    if (inNode()) {
        const [fs, file] = [await nodeModule('fs'), await builtFile('rigsmith.wasm')];
        if (fs.existsSync(file))
            return fs.readFileSync(file);
    }
    const binary = atob((await import('rigsmith:wasm')).default);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++)
        bytes[i] = binary.charCodeAt(i);
    return bytes;
}
const loadWasm = async () => (await import('./wasm.js')).instantiate(await wasmBinary());
export async function loadCore(chosen) {
    const wanted = chosen ?? ((inNode() && process.env.RIGSMITH_BACKEND) || undefined);
    if (wanted !== undefined && wanted !== 'native' && wanted !== 'wasm')
        badCall(`There is no backend "${wanted}"`, 'Choose native or wasm');
    let cause = '';
    for (const backend of wanted ? [wanted] : ['native', 'wasm']) {
        try {
            return { core: await (backend === 'native' ? loadAddon() : loadWasm()), backend };
        }
        catch (error) {
            cause = `The ${backend} build cannot be loaded: ${messageOf(error).split('\n')[0]}`;
        }
    }
    return badCall(cause, 'Build it with "npm run build"');
}
