// Importing a file changes some of its text: Molang is negated by editing it, entries are joined by commas, and the
// name of a state that cannot be found is forgotten. This keeps what the author wrote, until they edit that field.
import { isBlockbench4, on, together } from '../host.js';
import { textOf } from './fields.js';
import { sectionOf } from './spot.js';
/** Keys that no field's text can be, since that is trimmed. */
const [VARIABLES, DEFINITION, SINGLE] = [' variables', ' definition', ' single '];
function stringsIn(json) {
    if (typeof json === 'string')
        return [json];
    return json && typeof json === 'object' ? Object.values(json).flatMap(stringsIn) : [];
}
/** The values of a channel that stand for all three axes. */
function singlesIn(json) {
    if (typeof json === 'string' || typeof json === 'number')
        return [textOf(json)];
    return json && typeof json === 'object' && !Array.isArray(json) ? Object.values(json).flatMap(singlesIn) : [];
}
export class Originals {
    /** Owners are named by their UUIDs, because undo replaces the objects. */
    #byProject = new WeakMap();
    #hooks = together(on('load_animation', ({ animation, json }) => this.learn(animation, json)), on('load_animation_controller', (event) => this.learn(event.animation_controller, event.json)));
    /** What the file had, if the import made `held` of it for this clip, controller, state or transition. */
    find(owner, held) {
        return Project ? this.#byProject.get(Project)?.get(`${owner.uuid} ${held}`) : undefined;
    }
    recall(owner, held) {
        return this.find(owner, held) ?? held;
    }
    /** As JSON. The editor has no place for them. */
    variablesOf(state) {
        return this.find(state, VARIABLES) ?? '{}';
    }
    /** The JSON that it was imported from. */
    definitionOf(item) {
        return this.find(item, DEFINITION);
    }
    /** The file had one value for all axes here, which an import does not turn. */
    isSingle({ animator, channel }, { x, y, z }) {
        const key = `${SINGLE}${textOf(animator.name).toLowerCase()} ${channel} ${textOf(x)}`;
        return x === y && y === z && this.find(animator.animation, key) !== undefined;
    }
    /** `json` is a file that defines the item. */
    learn(item, json) {
        const written = json[sectionOf(item)]?.[item.saved_name ?? item.name];
        if (!written)
            return;
        this.#keep(item, DEFINITION, JSON.stringify(written));
        if (item instanceof AnimationController)
            this.#keepController(item, written);
        else if (!isBlockbench4())
            this.#keepClip(item, written);
    }
    delete() {
        this.#hooks.delete();
    }
    #keep(owner, held, written) {
        if (!Project)
            return;
        const texts = this.#byProject.get(Project) ?? new Map();
        this.#byProject.set(Project, texts.set(`${owner.uuid} ${held}`, written));
    }
    #keepClip(clip, { bones }) {
        for (const written of stringsIn(bones))
            this.#keep(clip, textOf(invertMolang(written)), written);
        for (const [name, bone] of Object.entries(bones ?? {})) {
            for (const channel of ['position', 'rotation']) {
                for (const value of singlesIn(bone?.[channel])) {
                    this.#keep(clip, `${SINGLE}${name.toLowerCase()} ${channel} ${value}`, value);
                }
            }
        }
    }
    #keepController(controller, { states, initial_state }) {
        if (!controller.initial_state)
            this.#keep(controller, '', textOf(initial_state));
        for (const state of controller.states) {
            const written = states?.[state.name];
            if (!written)
                continue;
            if (written.variables)
                this.#keep(state, VARIABLES, JSON.stringify(written.variables));
            for (const section of ['on_entry', 'on_exit']) {
                const entries = stringsIn(written[section]);
                if (entries.length > 0)
                    this.#keep(state, textOf(entries.join()), entries.join('\n'));
            }
            for (const [index, transition] of state.transitions.entries()) {
                const [target = ''] = Object.keys(written.transitions?.[index] ?? {});
                this.#keep(transition, '', target === state.name ? state.uuid : target);
            }
        }
    }
}
