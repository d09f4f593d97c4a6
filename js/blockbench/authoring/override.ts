// Changes to the editor that can be taken back.

/** The editor's own `Animation` and `Keyframe`, whose names the browser's types have taken. */
export const editorClass = (name: 'Animation' | 'Keyframe'): { prototype: object } => Reflect.get(Blockbench, name);

/** Puts a member in the place of the editor's, or adds one. Another plugin's accessor is put back as it was. */
export function override<Owner extends object, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  value: Owner[Key],
): Deletable {
  const before = Object.getOwnPropertyDescriptor(owner, key);
  Object.defineProperty(owner, key, {
    value,
    configurable: true,
    writable: true,
    enumerable: before?.enumerable ?? true,
  });
  return {
    delete() {
      if (Object.getOwnPropertyDescriptor(owner, key)?.value !== value) return;
      if (before) Object.defineProperty(owner, key, before);
      else delete owner[key];
    },
  };
}

// biome-ignore lint/suspicious/noExplicitAny: any method of the editor's.
type Method = (this: any, ...values: any[]) => any;

/** Wraps a method. Once deleted it only passes calls on, in case another plugin has wrapped it since. */
export function wrap(owner: object, key: string, wrapper: (original: Method) => Method): Deletable {
  const methods = owner as Record<string, Method>;
  const original = methods[key] as Method;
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
