import { linesOf } from '../source/located.js';
/** Of what is open in the editor: above every file of the pack, and of the packs that it leans on. */
export const EDITOR_LAYER = 0xffff;
const FOLDERS = /\/(animations|animation_controllers)\/.*\.json$/i;
/** A pack that is read again keeps the files that have not changed. */
const parsed = new WeakMap();
function definitionsIn(file) {
    if (!FOLDERS.test(`/${file.path}`) || file.path.includes('assets/punchy_moves/'))
        return [];
    const text = typeof file.data === 'string' ? file.data : new TextDecoder().decode(file.data);
    // A file that does not parse is the core's to report.
    const json = autoParseJSON(text, false);
    return ['animations', 'animation_controllers'].flatMap((section) => Object.keys(json?.[section] ?? {}).map((name) => ({ section, name, file, json })));
}
export class Pack {
    name;
    /** Paths begin with the name of the folder or archive. */
    files;
    /** On the desktop, where it was read from. */
    places;
    #definitions = new Map();
    #lines;
    constructor(name, files, places = []) {
        this.name = name;
        this.files = files;
        this.places = places;
        this.#lines = new Map(files.map(({ path, data }) => [path, linesOf(data)]));
        // The editor must not import from, and so save to, a pack that is only leaned on.
        const top = files.at(-1)?.layer;
        const own = files.filter(({ layer }) => layer === top);
        for (const file of own)
            parsed.set(file, parsed.get(file) ?? definitionsIn(file));
        for (const definition of own.flatMap((file) => parsed.get(file) ?? [])) {
            const key = `${definition.section}.${definition.name}`;
            this.#definitions.set(key, [...(this.#definitions.get(key) ?? []), definition]);
        }
    }
    /** A behavior pack and a resource pack may each have one of a name. */
    definitions(section, name) {
        return this.#definitions.get(`${section}.${name}`) ?? [];
    }
    /** The definition that a finding's path leads into. Names have dots, so the longest that fits is taken. */
    definitionAt(file, path) {
        for (let end = path.length; end > 0; end = path.lastIndexOf('.', end - 1)) {
            const found = this.#definitions.get(path.slice(0, end))?.find((definition) => definition.file.path === file);
            if (found)
                return found;
        }
        return undefined;
    }
    line(file, line) {
        return this.#lines.get(file)?.(line) ?? '';
    }
}
