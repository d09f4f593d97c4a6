import { on, tell, together } from './host.js';
const copyOf = (value) => JSON.parse(JSON.stringify(value));
/**
 * Saved in the .bbmodel as `export_options[key] = { version, ...value }`. That is the one member which the editor loads
 * and saves again when the plugin is not there.
 */
export class ProjectData {
    /** Spread into the aspects of `Undo.initEdit`, it makes `set` a part of that edit. */
    aspect;
    #key;
    #version;
    #hooks;
    constructor(key, version) {
        this.#key = key;
        this.#version = version;
        this.aspect = { [key]: true };
        this.#hooks = together(on('create_undo_save', ({ save, aspects }) => {
            if (aspects[key])
                save[key] = JSON.stringify(this.#stored ?? null);
        }), on('load_undo_save', ({ save }) => {
            const text = save[key];
            if (text !== undefined)
                this.#stored = JSON.parse(text) ?? undefined;
        }));
    }
    /** A newer plugin saved it. It is kept as it is, and neither read nor replaced. */
    get newer() {
        const stored = this.#stored;
        return Boolean(stored) && !(typeof stored?.version === 'number' && stored.version <= this.#version);
    }
    /** A copy, without the version. */
    read() {
        if (!this.#stored || this.newer)
            return undefined;
        const { version: _, ...value } = copyOf(this.#stored);
        return value;
    }
    /** Makes no step to undo. Says why when it returns false. */
    set(value) {
        if (this.#refuses())
            return false;
        this.#stored = value && { version: this.#version, ...copyOf(value) };
        return true;
    }
    /** As `set`, in one step that can be undone. */
    write(value, label, aspects = {}) {
        if (this.#refuses())
            return false;
        Undo.initEdit({ ...aspects, ...this.aspect });
        this.set(value);
        Undo.finishEdit(label);
        return true;
    }
    /** As `set`, as a part of the edit that is ending. `aspects` are those of its event `finish_edit`. */
    join(value, aspects) {
        const before = Undo.current_save;
        if (!before || this.newer)
            return false;
        before[this.#key] ??= JSON.stringify(this.#stored ?? null);
        Object.assign(aspects, this.aspect);
        return this.set(value);
    }
    /** The data stays on the open projects, so that loading the plugin again finds it. */
    delete() {
        this.#hooks.delete();
    }
    get #stored() {
        return Project ? Project.export_options[this.#key] : undefined;
    }
    set #stored(value) {
        if (!Project)
            return;
        if (value)
            Project.export_options[this.#key] = value;
        else
            delete Project.export_options[this.#key];
    }
    #refuses() {
        if (this.newer) {
            tell('Rigsmith changed nothing', [
                `A newer version of Rigsmith saved "${this.#key}" in this project. It is kept as it is.`,
                'Update the plugin to edit it.',
            ]);
        }
        return this.newer;
    }
}
