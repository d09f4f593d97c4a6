// Keeps one project of the core in step with the project that is open in the editor.
import { type Project as CoreProject, type Engine, load } from '../index.js';
import { Originals } from './source/originals.js';
import { type Snapshot, takeSnapshot } from './source/snapshot.js';

export type WorkspaceState =
  | { kind: 'starting' | 'no-project' }
  | { kind: 'failed'; error: unknown }
  | { kind: 'open'; project: CoreProject; snapshot: Snapshot };

/** Importing, switching tabs and undoing all change a project without finishing an edit. */
const CHANGES = [
  'undo',
  'redo',
  'load_undo_save',
  'load_animation',
  'load_animation_controller',
  'remove_animation',
  'load_project',
  'convert_format',
  'select_project',
  'select_no_project',
  'select_mode',
] as const;

/** Gathers a burst of events. It also outlasts an import, which links its transitions in a timer of its own. */
const DELAY_MS = 60;

export class Workspace implements Deletable {
  readonly #originals = new Originals();
  readonly #hooks = [
    ...CHANGES.map((event) => Blockbench.on(event as 'undo', () => this.#schedule())),
    // Modelling and painting do not pay for a check that nobody sees; entering Animate catches up.
    Blockbench.on('finished_edit', () => Modes.animate && this.#schedule()),
  ];
  readonly #watchers = new Set<(state: WorkspaceState) => void>();
  /** The text that the core has of each path. */
  readonly #given = new Map<string, string>();
  #state: WorkspaceState = { kind: 'starting' };
  #project: CoreProject | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #deleted = false;

  constructor() {
    load({ backend: 'wasm' }).then(
      (engine) => this.#start(engine),
      (error) => this.#publish({ kind: 'failed', error }),
    );
  }

  /** Calls `watcher` now, and after each change. */
  watch(watcher: (state: WorkspaceState) => void): Deletable {
    this.#watchers.add(watcher);
    watcher(this.#state);
    return { delete: () => this.#watchers.delete(watcher) };
  }

  delete(): void {
    this.#deleted = true;
    clearTimeout(this.#timer);
    for (const hook of [...this.#hooks, this.#originals]) hook.delete();
    this.#watchers.clear();
    this.#project?.dispose();
  }

  #start(engine: Engine): void {
    if (this.#deleted) return;
    this.#project = engine.open();
    this.#schedule();
  }

  #schedule(): void {
    const project = this.#project;
    if (!project) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#publish(this.#refresh(project));
    }, DELAY_MS);
  }

  #refresh(project: CoreProject): WorkspaceState {
    try {
      const snapshot = Project ? takeSnapshot(this.#originals) : undefined;
      this.#give(project, snapshot?.files ?? new Map());
      return snapshot ? { kind: 'open', project, snapshot } : { kind: 'no-project' };
    } catch (error) {
      return { kind: 'failed', error };
    }
  }

  #give(project: CoreProject, files: Snapshot['files']): void {
    for (const path of this.#given.keys()) {
      if (files.has(path)) continue;
      project.remove(path);
      this.#given.delete(path);
    }
    for (const [path, { text }] of files) {
      if (this.#given.get(path) === text) continue;
      project.update({ path, data: text });
      this.#given.set(path, text);
    }
  }

  #publish(state: WorkspaceState): void {
    this.#state = state;
    for (const watcher of this.#watchers) watcher(state);
  }
}
