// A project's bindings are the text of its compat file. Edits change only the bytes that they are about, so whatever
// else an imported file holds is still there when it is saved or exported.
import type { CompatEdit, SourceFile } from '../../index.js';
import { on, together } from '../host.js';
import { ProjectData } from '../project-data.js';
import { BINDINGS_KEY, bindingsPath } from '../source/moves.js';
import type { Workspace } from '../workspace.js';

export interface Saved {
  compat: string;
  /** `compat` is the text as a JSON string, in quotes. */
  escaped?: true | undefined;
  /** Of the compat file, without its ending. The game reads such files in the order of their names. */
  name?: string;
  minecraft?: string;
  tolerance?: number;
}

export const EMPTY_COMPAT = '{\n  "format_version": 2\n}\n';

/** The editor saves CRLF as LF, and other control characters in a way that it cannot open again. */
function stored(text: string): Pick<Saved, 'compat' | 'escaped'> {
  const isSafe = !/[^\P{Cc}\n\t]/u.test(text);
  return isSafe ? { compat: text, escaped: undefined } : { compat: JSON.stringify(text), escaped: true };
}

export class Bindings implements Deletable {
  readonly data = new ProjectData<Saved>(BINDINGS_KEY, 1);
  readonly #workspace: Workspace;
  readonly #hooks = together(
    this.data,
    on<{ aspects: UndoAspects }>('finish_edit', ({ aspects }) => this.#followRenames(aspects)),
  );

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** There is none in a project without bindings. */
  get file(): (SourceFile & { data: string }) | undefined {
    const { compat, escaped } = this.data.read() ?? {};
    if (typeof compat !== 'string') return undefined;
    return { path: bindingsPath(), data: escaped ? JSON.parse(compat) : compat };
  }

  /** One step that can be undone. `compat` is the text itself. */
  change({ compat, ...settings }: Partial<Omit<Saved, 'escaped'>>, label: string): void {
    const before = this.data.read();
    const after = { compat: EMPTY_COMPAT, ...before, ...settings, ...(compat !== undefined && stored(compat)) };
    if (JSON.stringify(after) !== JSON.stringify(before)) this.data.write(after, label);
  }

  edit(edit: CompatEdit): void {
    const { file } = this;
    const compat = file && this.#workspace.engine?.editCompat(file, edit);
    if (compat) this.change({ compat }, edit.kind === 'remove' ? 'Remove binding' : 'Edit binding');
  }

  delete(): void {
    this.#hooks.delete();
  }

  /** A renamed clip keeps its bindings, in the same step of the history. */
  #followRenames(aspects: UndoAspects): void {
    const before = (Undo.current_save as { animations?: Record<string, { name: string }> } | undefined)?.animations;
    for (const { uuid, name } of aspects.animations ?? []) {
      const from = before?.[uuid]?.name ?? name;
      if (from === name || Animator.animations.some((clip) => clip.name === from)) continue;
      const compat = this.#renamed(from, name);
      if (compat) this.data.join({ ...this.data.read(), ...stored(compat) }, aspects);
    }
  }

  #renamed(from: string, to: string): string | undefined {
    const { file } = this;
    try {
      const clips = Animator.animations.map(({ name }) => name);
      const text = file && this.#workspace.engine?.editCompat(file, { kind: 'renameClip', from, to, clips });
      return text === file?.data ? undefined : text;
    } catch {
      // An older or a broken file stays as it is, and the check tells of the name that it then lacks.
      return undefined;
    }
  }
}
