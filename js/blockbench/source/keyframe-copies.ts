// Keyframes are nearly all of a large rig's file, and most edits change only a few of them.
import type { Steps } from '../checking/steps.js';

type Copier = { getUndoCopy(this: object, ...options: unknown[]): object };

/** What an edit may name without changing a keyframe other than its `keyframes`. The plugin's own data is beside them. */
const HARMLESS = /^(keyframes|selection|keep_saved|rigsmith_\w+)$/;
/** The keys that lead from a project's file to its keyframes. */
const WAY = ['animations', '*', 'animators', '*', 'keyframes', '*'];

const copier = (): Copier => (Blockbench as unknown as { Keyframe: { prototype: Copier } }).Keyframe.prototype;

export class KeyframeCopies {
  #copies = new WeakMap<object, object>();
  /** By copy. It is written once, so it has what a hook on saving did to that copy only once. */
  readonly #texts = new WeakMap<object, string>();

  /** Forgets the keyframes of an edit, or all of them unless the edit is known to have changed nothing else. */
  forget(aspects: UndoAspects = {}): void {
    const names = Object.keys(aspects);
    if (names.length > 0 && names.every((name) => HARMLESS.test(name))) {
      for (const keyframe of aspects.keyframes ?? []) this.#copies.delete(keyframe);
    } else {
      this.#copies = new WeakMap();
    }
  }

  /** `compile` cannot be interrupted, so the keyframes are copied before it, and it is handed those copies. */
  *compiling<T>(compile: () => T): Steps<T> {
    const prototype = copier();
    for (const animator of Animator.animations.flatMap(({ animators }) => Object.values(animators))) {
      for (const keyframe of animator.keyframes) {
        if (this.#copies.has(keyframe)) continue;
        this.#copies.set(keyframe, prototype.getUndoCopy.call(keyframe, true, { absolute_paths: false }));
        yield;
      }
    }
    yield 'pause';
    const [{ getUndoCopy }, copies] = [prototype, this.#copies];
    prototype.getUndoCopy = function (...options) {
      return copies.get(this) ?? getUndoCopy.apply(this, options);
    };
    try {
      return compile();
    } finally {
      prototype.getUndoCopy = getUndoCopy;
    }
  }

  /** As JSON, with a line for each keyframe, so that a finding's text is quickly found. */
  *textOf(model: object): Steps<string> {
    const pieces: string[] = [];
    yield* this.#write(model, 0, pieces);
    return pieces.join('');
  }

  *#write(container: object, depth: number, pieces: string[]): Steps<void> {
    const isList = Array.isArray(container);
    let comma = '';
    pieces.push(isList ? '[' : '{');
    for (const [key, member] of isList ? container.entries() : Object.entries(container)) {
      const isOnWay = member && typeof member === 'object' && (WAY[depth] === '*' || WAY[depth] === key);
      const descends = isOnWay && depth + 1 < WAY.length;
      const text = descends ? '' : isOnWay ? this.#keyframeText(member) : JSON.stringify(member);
      if (text === undefined && !isList) continue;
      pieces.push(isList ? `${comma}\n` : `${comma}\n${JSON.stringify(key)}:`, text ?? 'null');
      comma = ',';
      if (descends) yield* this.#write(member, depth + 1, pieces);
      else yield;
    }
    pieces.push(isList ? ']' : '}');
  }

  #keyframeText(copy: object): string {
    const text = this.#texts.get(copy) ?? JSON.stringify(copy);
    this.#texts.set(copy, text);
    return text;
  }
}
