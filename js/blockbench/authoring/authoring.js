import { guarded, on, tell, together } from '../host.js';
import { addAnimationFields } from './animation-dialog.js';
import css from './authoring.css';
import { addEasing } from './easing.js';
import { addDatapackExport, packChoices } from './export.js';
import { findingsLocator } from './findings.js';
import { addKeyframeFields } from './keyframe-panel.js';
import { addInteractionBoxes, showLocatorSettings } from './locators.js';
import { addEffectPreview, clearLook } from './looks.js';
import { showRigSettings } from './settings-dialog.js';
import { hasEffectKeys, RigStorage } from './storage.js';
import { addEffectRows, addProperties } from './timeline.js';
const isGeneric = () => Boolean(Project) && Format?.id === 'free';
/** A Moves Player is a generic model too. It has a use for easings, and for nothing else of a rig. */
const isRig = () => isGeneric() && !Project.export_options.rigsmith_bindings;
/** Keeps the editor fitted to the open project. */
class Fitting {
    workspace;
    storage;
    open;
    #fitted;
    #parts = together();
    /** The editor's undo copies only the rows that it knows, so these keep theirs even when they get bindings. */
    #withEffects = new WeakSet();
    constructor(workspace, storage, open) {
        this.workspace = workspace;
        this.storage = storage;
        this.open = open;
    }
    /** Does nothing while nothing has changed. */
    update() {
        const fitted = this.#fitted;
        const same = fitted?.project === Project && fitted.asRig === isRig() && fitted.engine === this.workspace.engine;
        if (!same || !isGeneric())
            this.refit();
    }
    /** It runs inside the editor's own opening of a project, which a failure must not stop. */
    refit() {
        void guarded('The rig cannot be edited, and is kept as it is', () => this.#fit());
    }
    #fit() {
        const { workspace, storage } = this;
        const { engine } = workspace;
        this.delete();
        if (!isGeneric() || !storage.editable)
            return void (Project && storage.collect(Project));
        this.#fitted = { project: Project, asRig: isRig(), engine };
        const parts = [addProperties(), addEffectRows()];
        this.#parts = together(...parts);
        storage.spread();
        if (hasEffectKeys(Project))
            this.#withEffects.add(Project);
        if (!isRig() && !this.#withEffects.has(Project))
            parts.pop()?.delete();
        if (isRig())
            parts.push(addAnimationFields(storage), addInteractionBoxes(), addEffectPreview(workspace));
        if (engine)
            parts.push(addEasing(engine), addKeyframeFields(engine, storage, this.open));
        this.#parts = together(...parts);
    }
    delete() {
        this.#fitted = undefined;
        this.#parts.delete();
    }
}
function addActions(storage, open) {
    const settings = new Action('rigsmith_rig_settings', {
        name: 'Rig Settings...',
        description: 'Edit the variants, the texture slots and the data pack of this model',
        icon: 'style',
        category: 'animation',
        condition: isRig,
        click: () => open('variant'),
    });
    const locator = new Action('rigsmith_locator_settings', {
        name: 'Locator Settings...',
        description: 'Make this locator an entity or an interaction in the data pack',
        icon: 'ads_click',
        category: 'edit',
        condition: () => isRig() && storage.editable && Locator.selected.length > 0,
        click: () => showLocatorSettings(Locator.selected[0]),
    });
    for (const menu of ['animation', 'tools'])
        MenuBar.addAction(settings, menu);
    Locator.prototype.menu.addAction(locator, '#settings');
    return together(settings, locator);
}
export function addAuthoring(workspace) {
    const storage = new RigStorage();
    const open = (page, variant) => {
        const title = 'The rig cannot be edited';
        if (storage.editable)
            void guarded(title, () => showRigSettings(storage, packChoices(workspace), page, variant));
        else
            tell(title, [
                'Its data is damaged, or from a newer Rigsmith, and is kept as it is. The Problems panel says which.',
            ]);
    };
    const fitting = new Fitting(workspace, storage, open);
    const refit = () => fitting.refit();
    Codecs.project?.on('parsed', refit);
    return together(Blockbench.addCSS(css), { delete: clearLook }, fitting, storage, { delete: () => Codecs.project?.removeListener('parsed', refit) }, on('unselect_project', () => fitting.delete()), ...['select_project', 'select_no_project', 'new_project', 'convert_format', 'undo', 'redo'].map((event) => on(event, () => fitting.update())), workspace.watch(() => fitting.update()), workspace.addLocator(findingsLocator(open, () => storage.editable)), addActions(storage, open), addDatapackExport(workspace, storage, isRig));
}
