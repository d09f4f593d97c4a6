// Copying keyframes is half of what it costs to check a large rig, and most edits change only a few of them.
/** What an edit of keyframes may name beside them, without changing any others. */
const HARMLESS = ['keyframes', 'selection', 'keep_saved'];
export class KeyframeCopies {
    #copies = new WeakMap();
    /** Forgets the keyframes of an edit, or all of them unless the edit is known to have changed nothing else. */
    forget(aspects) {
        if (aspects?.keyframes && Object.keys(aspects).every((name) => HARMLESS.includes(name))) {
            for (const keyframe of aspects.keyframes)
                this.#copies.delete(keyframe);
        }
        else {
            this.#copies = new WeakMap();
        }
    }
    /** While `compile` runs, and no longer, the editor copies only the keyframes that it has not copied before. */
    during(compile) {
        const { prototype } = Blockbench.Keyframe;
        const { getUndoCopy } = prototype;
        const copies = this.#copies;
        prototype.getUndoCopy = function (...options) {
            const copy = copies.get(this) ?? getUndoCopy.apply(this, options);
            copies.set(this, copy);
            // Other plugins may change what is being saved.
            return { ...copy, data_points: copy.data_points.map((point) => ({ ...point })) };
        };
        try {
            return compile();
        }
        finally {
            prototype.getUndoCopy = getUndoCopy;
        }
    }
}
