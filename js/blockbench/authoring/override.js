// Changes to the editor that can be taken back.
/** The editor's own `Animation` and `Keyframe`, whose names the browser's types have taken. */
export const editorClass = (name) => Reflect.get(Blockbench, name);
/** Puts a member in the place of the editor's, or adds one. Another plugin's accessor is put back as it was. */
export function override(owner, key, value) {
    const before = Object.getOwnPropertyDescriptor(owner, key);
    Object.defineProperty(owner, key, {
        value,
        configurable: true,
        writable: true,
        enumerable: before?.enumerable ?? true,
    });
    return {
        delete() {
            if (Object.getOwnPropertyDescriptor(owner, key)?.value !== value)
                return;
            if (before)
                Object.defineProperty(owner, key, before);
            else
                delete owner[key];
        },
    };
}
/** Wraps a method. Once deleted it only passes calls on, in case another plugin has wrapped it since. */
export function wrap(owner, key, wrapper) {
    const methods = owner;
    const original = methods[key];
    let current = wrapper(original);
    const placed = override(methods, key, function (...values) {
        return current.apply(this, values);
    });
    return {
        delete() {
            current = original;
            placed.delete();
        },
    };
}
