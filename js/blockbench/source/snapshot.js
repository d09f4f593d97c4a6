// A Bedrock or GeckoLib project as files for the core: one for each clip and controller, so that an edit changes only
// one. The editor's own export is not used, because it rewrites Molang and scripts, and throws on some values.
import { EDITOR_LAYER } from '../pack/pack.js';
import { writeClip } from './clip.js';
import { writeController } from './controller.js';
import { itemsOfProject, sectionOf, spotOf } from './spot.js';
/** The core chooses GeckoLib's dialect by this folder. */
const GECKOLIB_FOLDER = 'assets/project/';
export const writeItem = (item, writing) => item instanceof AnimationController ? writeController(item, writing.originals) : writeClip(item, writing);
const jsonOf = ({ json, section, name }) => JSON.stringify(json[section][name]);
function definitionFor(item, pack, originals) {
    const all = pack.definitions(sectionOf(item), item.name);
    const imported = originals.definitionOf(item);
    const path = (item.path ?? '').replaceAll('\\', '/');
    return (all.find(({ file }) => path.endsWith(`/${file.path}`)) ??
        all.find((definition) => all.length > 1 && jsonOf(definition) === imported) ??
        all[0]);
}
/** A new clip that turns bones goes into the pack of the others that do. Of anything else new, the side is unknown. */
function folderFor(item, definition, holders) {
    const moves = (one) => !(one instanceof AnimationController) && Object.values(one.animators).some(({ rotation }) => rotation?.length);
    const near = definition ?? (moves(item) ? [...holders].find(([, other]) => moves(other))?.[0] : undefined);
    return near && /^(.*\/)?(animations|animation_controllers)\//i.exec(near.file.path)?.[0];
}
export class Snapshots {
    #originals;
    /** What each imported item was written as before any edit, by the JSON that it came from. */
    #untouched = new WeakMap();
    /** Items whose originals were learnt from the pack, where no import was seen. */
    #adopted = new Set();
    constructor(originals) {
        this.#originals = originals;
    }
    take(pack, purpose) {
        const snapshot = { files: [], failures: [], holders: new Map(), replaced: new Set() };
        const items = itemsOfProject().map((item) => {
            const definition = pack && definitionFor(item, pack, this.#originals);
            if (definition)
                snapshot.holders.set(definition, item);
            return { item, definition };
        });
        for (const { item, definition } of items) {
            try {
                this.#add(snapshot, item, definition, purpose);
            }
            catch (error) {
                snapshot.failures.push({ spot: spotOf(item), error });
            }
        }
        return snapshot;
    }
    #add(snapshot, item, definition, purpose) {
        const originals = this.#originals;
        if (definition && originals.definitionOf(item) === undefined) {
            originals.learn(item, definition.json);
            this.#adopted.add(item.uuid);
        }
        const checked = writeItem(item, { originals, purpose: 'check' });
        const isUntouched = this.#isUntouched(item, checked);
        if (definition && isUntouched && jsonOf(definition) === originals.definitionOf(item))
            return;
        const file = purpose === 'check' ? checked : writeItem(item, { originals, purpose });
        if (!file)
            return;
        if (definition)
            snapshot.replaced.add(definition);
        const loose = `${Format.id.includes('geckolib') ? GECKOLIB_FOLDER : ''}${sectionOf(item)}/`;
        const path = `${folderFor(item, definition, snapshot.holders) ?? loose}${item.uuid}.json`;
        snapshot.files.push({ path, data: file.text, layer: EDITOR_LAYER, locate: (place) => file.locate(place) });
    }
    #isUntouched(item, file) {
        const imported = this.#originals.definitionOf(item);
        if (imported === undefined || this.#adopted.has(item.uuid))
            return false;
        const texts = this.#untouched.get(Project) ?? new Map();
        this.#untouched.set(Project, texts);
        // A file for checking does not tell a step or a bezier keyframe from a linear one.
        const curves = item instanceof AnimationController ? [] : Object.values(item.animators).flatMap(curvesOf);
        const text = `${file?.text} ${curves.join('')}`;
        if (!texts.has(item.uuid))
            texts.set(item.uuid, text);
        return texts.get(item.uuid) === text;
    }
}
const curvesOf = ({ keyframes }) => keyframes.map((key) => key.interpolation?.[0] ?? '');
