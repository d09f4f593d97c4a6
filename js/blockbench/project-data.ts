import { on, tell, together } from './host.js';

type Stored = { version?: unknown };
type Save = Record<string, string | undefined>;

const copyOf = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/**
 * Saved in the .bbmodel as `export_options[key] = { version, ...value }`. That is the one member which the editor loads
 * and saves again when the plugin is not there.
 */
export class ProjectData<T extends object> implements Deletable {
  /** Spread into the aspects of `Undo.initEdit`, it makes `set` a part of that edit. */
  readonly aspect: UndoAspects;
  readonly #key: string;
  readonly #version: number;
  readonly #hooks: Deletable;

  constructor(key: string, version: number) {
    this.#key = key;
    this.#version = version;
    this.aspect = { [key]: true };
    this.#hooks = together(
      on<{ save: Save; aspects: Record<string, unknown> }>('create_undo_save', ({ save, aspects }) => {
        if (aspects[key]) save[key] = JSON.stringify(this.#stored ?? null);
      }),
      on<{ save: Save }>('load_undo_save', ({ save }) => {
        const text = save[key];
        if (text !== undefined) this.#stored = JSON.parse(text) ?? undefined;
      }),
    );
  }

  /** A newer plugin saved it. It is kept as it is, and neither read nor replaced. */
  get newer(): boolean {
    const stored = this.#stored;
    return Boolean(stored) && !(typeof stored?.version === 'number' && stored.version <= this.#version);
  }

  /** A copy, without the version. */
  read(): T | undefined {
    if (!this.#stored || this.newer) return undefined;
    const { version: _, ...value } = copyOf(this.#stored);
    return value as T;
  }

  /** Makes no step to undo. Says why when it returns false. */
  set(value: T | undefined): boolean {
    if (this.#refuses()) return false;
    this.#stored = value && { version: this.#version, ...copyOf(value) };
    return true;
  }

  /** As `set`, in one step that can be undone. */
  write(value: T | undefined, label: string, aspects: UndoAspects = {}): boolean {
    if (this.#refuses()) return false;
    Undo.initEdit({ ...aspects, ...this.aspect });
    this.set(value);
    Undo.finishEdit(label);
    return true;
  }

  /** As `set`, as a part of the edit that is ending. `aspects` are those of its event `finish_edit`. */
  join(value: T | undefined, aspects: UndoAspects): boolean {
    const before = Undo.current_save as unknown as Save | undefined;
    if (!before || this.newer) return false;
    before[this.#key] ??= JSON.stringify(this.#stored ?? null);
    Object.assign(aspects, this.aspect);
    return this.set(value);
  }

  /** The data stays on the open projects, so that loading the plugin again finds it. */
  delete(): void {
    this.#hooks.delete();
  }

  get #stored(): Stored | undefined {
    return Project ? Project.export_options[this.#key] : undefined;
  }

  set #stored(value: Stored | undefined) {
    if (!Project) return;
    if (value) Project.export_options[this.#key] = value;
    else delete Project.export_options[this.#key];
  }

  #refuses(): boolean {
    if (this.newer) {
      tell('Rigsmith changed nothing', [
        `A newer version of Rigsmith saved "${this.#key}" in this project. It is kept as it is.`,
        'Update the plugin to edit it.',
      ]);
    }
    return this.newer;
  }
}
