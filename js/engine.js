import { checked, replyTo, text, wholeNumber } from './backends/core.js';
import { loadCore } from './backends/load.js';
import { Expression } from './expression.js';
import { Project } from './project.js';
import { Scenario } from './scenario.js';
import { holding } from './source-file.js';
export class Engine {
    backend;
    #core;
    /** @internal */
    constructor(core, backend) {
        this.#core = core;
        this.backend = backend;
    }
    open(files = []) {
        const project = new Project(this.#core, checked(this.#core, this.#core.rs_project_open()));
        try {
            for (const file of files)
                project.update(file);
        }
        catch (error) {
            project.dispose();
            throw error;
        }
        return project;
    }
    /** Throws a RigsmithError, with its diagnostics, when the Molang has an error. */
    compile(source, { engineVersion = '', seed = 0 } = {}) {
        const core = this.#core;
        const handle = core.rs_expression_open(text(source, 'An expression'), text(engineVersion, 'A version'), wholeNumber(seed, 'The seed'));
        return new Expression(core, checked(core, handle));
    }
    /** Reads a scenario file. Its mistakes are its `diagnostics`, and are not thrown. */
    scenario(file) {
        return new Scenario(this.#core, file);
    }
    /** What can play an entity, a pack or a rig, with the inputs and actions that each has. */
    players() {
        return replyTo(this.#core, this.#core.rs_list_players());
    }
    /** Works out an expression of a Moves compat file, which is not Molang. Names that are not given are 0. */
    evaluateMoves(source, inputs = {}, { seed = 0 } = {}) {
        const core = this.#core;
        return replyTo(core, core.rs_moves_eval(text(source, 'An expression'), JSON.stringify(inputs), wholeNumber(seed, 'The seed')));
    }
    /** Turns a Moves compat file of the older layout into format 2. */
    migrate(file) {
        const core = this.#core;
        return holding(core, file, (holder) => replyTo(core, core.rs_moves_migrate(holder)));
    }
    /** The text of a compat file in format 2 after one edit. All that the edit is not about stays, byte for byte. */
    editCompat(file, edit) {
        const core = this.#core;
        return holding(core, file, (holder) => replyTo(core, core.rs_moves_edit(holder, JSON.stringify(edit))));
    }
    /** The keys of a Moves compat file, the item groups, the names that expressions read, and the player's bones. */
    movesReference() {
        return replyTo(this.#core, this.#core.rs_moves_reference());
    }
    /** A JSON Schema, of draft 7, for a Moves compat file. */
    movesSchema() {
        return replyTo(this.#core, this.#core.rs_moves_schema());
    }
    /** The easings of a rig's keyframes, and the versions of Minecraft that a data pack can be for. */
    rigReference() {
        return replyTo(this.#core, this.#core.rs_rig_reference());
    }
    /** How far a rig's keyframe with that easing has been reached, at a `progress` from 0 to 1. */
    ease(easing, progress, argument) {
        const status = this.#core.rs_rig_ease(text(easing, 'An easing'), Number(argument), Number(progress));
        return replyTo(this.#core, status);
    }
    /** The same for rigsmith.json. */
    configurationSchema() {
        return replyTo(this.#core, this.#core.rs_configuration_schema());
    }
    rules() {
        return replyTo(this.#core, this.#core.rs_list_rules());
    }
    /** The candidate that `word` is most likely a misspelling of. */
    nearest(word, candidates) {
        const status = this.#core.rs_nearest(text(word, 'A word'), text(candidates.join('\n'), 'A candidate'));
        return replyTo(this.#core, status) ?? undefined;
    }
}
export async function load(options = {}) {
    const { core, backend } = await loadCore(options.backend);
    return new Engine(core, backend);
}
