import { on, together } from '../host.js';
import { ProjectData } from '../project-data.js';
import { MOVES_COMPAT } from '../source/moves.js';
export const EMPTY_COMPAT = '{\n  "format_version": 2\n}\n';
/** The editor saves CRLF as LF, and other control characters in a way that it cannot open again. */
function stored(text) {
    const isSafe = !/[^\P{Cc}\n\t]/u.test(text);
    return isSafe ? { compat: text, escaped: undefined } : { compat: JSON.stringify(text), escaped: true };
}
export class Bindings {
    data = new ProjectData('rigsmith_bindings', 1);
    #workspace;
    #hooks = together(this.data, on('finish_edit', ({ aspects }) => this.#followRenames(aspects)));
    constructor(workspace) {
        this.#workspace = workspace;
    }
    /** In the characters that Java Edition accepts in a path. */
    get name() {
        const name = String(this.data.read()?.name || Project.name);
        return name.toLowerCase().replace(/\..*|[^a-z0-9_-]/g, (found) => (found[0] === '.' ? '' : '_')) || 'moves_player';
    }
    /** There is none in a project without bindings. */
    get file() {
        const { compat, escaped } = this.data.read() ?? {};
        if (typeof compat !== 'string')
            return undefined;
        return { path: `${MOVES_COMPAT}${this.name}.json`, data: escaped ? JSON.parse(compat) : compat };
    }
    /** One step that can be undone. `compat` is the text itself. */
    change({ compat, ...settings }, label) {
        const before = this.data.read();
        const after = { compat: EMPTY_COMPAT, ...before, ...settings, ...(compat !== undefined && stored(compat)) };
        if (JSON.stringify(after) !== JSON.stringify(before))
            this.data.write(after, label);
    }
    edit(edit) {
        const { file } = this;
        const compat = file && this.#workspace.engine?.editCompat(file, edit);
        if (compat)
            this.change({ compat }, edit.kind === 'remove' ? 'Remove binding' : 'Edit binding');
    }
    delete() {
        this.#hooks.delete();
    }
    /** A renamed clip keeps its bindings, in the same step of the history. */
    #followRenames(aspects) {
        const before = Undo.current_save?.animations;
        for (const { uuid, name } of aspects.animations ?? []) {
            const from = before?.[uuid]?.name ?? name;
            if (from === name || Animator.animations.some((clip) => clip.name === from))
                continue;
            const compat = this.#renamed(from, name);
            if (compat)
                this.data.join({ ...this.data.read(), ...stored(compat) }, aspects);
        }
    }
    #renamed(from, to) {
        const { file } = this;
        try {
            const clips = Animator.animations.map(({ name }) => name);
            const text = file && this.#workspace.engine?.editCompat(file, { kind: 'renameClip', from, to, clips });
            return text === file?.data ? undefined : text;
        }
        catch {
            // An older or a broken file stays as it is, and the check tells of the name that it then lacks.
            return undefined;
        }
    }
}
