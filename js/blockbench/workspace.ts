// Keeps the core in step with the project that is open in the editor, and with its attached pack.
import { badCall, messageOf } from '../embedded.js';
import type { Project as CoreProject, Diagnostic, Engine, Report, SourceFile } from '../index.js';
import { type LoadedEngine, loadEngine } from './engine.js';
import { on, together } from './host.js';
import type { Pack } from './pack/pack.js';
import { KeyframeCopies } from './source/keyframe-copies.js';
import type { Located, PartFile } from './source/located.js';
import { type Locator, writeModel } from './source/model.js';
import { Originals } from './source/originals.js';
import { Snapshots } from './source/snapshot.js';
import { gatherSources, type Sources, type Target } from './source/sources.js';
import { SyncedProject } from './source/synced.js';

export type { Located, Locator, PartFile, Target };

/** Findings that a check does not make, such as those of an export. They last until the next edit. */
export interface Announcement {
  finding: Pick<Diagnostic, 'severity' | 'message' | 'help' | 'rule'>;
  located: Located;
}

export interface OpenState {
  kind: 'open';
  engine: Engine;
  target: Target;
  /** What was checked. In a Bedrock project it is not fit to be played. */
  project: CoreProject;
  report: Report;
  sources: Sources;
  announced: readonly Announcement[];
}

export type WorkspaceState = { kind: 'starting' | 'no-project' } | { kind: 'failed'; error: unknown } | OpenState;

/** Importing, switching tabs and undoing all change a project without finishing an edit. */
const CHANGES = [
  'load_animation',
  'load_animation_controller',
  'remove_animation',
  'load_project',
  'convert_format',
  'select_project',
  'select_no_project',
  'unselect_project',
  'select_mode',
  'update_project_settings',
];

/** Gathers a burst of events. It also outlasts an import, which links its transitions in a timer of its own. */
const DELAY_MS = 60;
/** A large project waits a millisecond longer for this much text, so that its check falls into a pause of the work. */
const TEXT_PER_MS = 8000;

type Edit = { aspects?: UndoAspects };

function register<T>(set: Set<T>, member: T): Deletable {
  set.add(member);
  return { delete: () => set.delete(member) };
}

export class Workspace implements Deletable {
  readonly originals = new Originals();
  readonly #snapshots = new Snapshots(this.originals);
  readonly #keyframes = new KeyframeCopies();
  readonly #hooks = together(
    this.originals,
    ...CHANGES.map((event) => on(event, () => this.refresh())),
    ...['finished_edit', 'undo', 'redo', 'load_undo_save'].map((event) =>
      on(event, (edit: Edit) => this.#edited(edit)),
    ),
  );
  readonly #watchers = new Set<(state: WorkspaceState) => void>();
  readonly #locators = new Set<Locator>();
  readonly #packs = new WeakMap<ModelProject, Pack>();
  readonly #announced = new WeakMap<ModelProject, readonly Announcement[]>();
  #state: WorkspaceState = { kind: 'starting' };
  #loaded: (LoadedEngine & { checked: SyncedProject; played: SyncedProject }) | undefined;
  #stale = false;
  #size = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #deleted = false;

  constructor() {
    this.#load(true);
  }

  /** There is none while it starts. */
  get engine(): Engine | undefined {
    return this.#loaded?.engine;
  }

  /** Why an addon that was found is not in use. */
  get addonRefusal(): string | undefined {
    return this.#loaded?.refusal;
  }

  /** Of the open project. */
  get pack(): Pack | undefined {
    return Project ? this.#packs.get(Project) : undefined;
  }

  attach(project: ModelProject, pack: Pack | undefined): void {
    if (pack) this.#packs.set(project, pack);
    else this.#packs.delete(project);
    this.refresh();
  }

  /** Calls `watcher` now, and after each change. */
  watch(watcher: (state: WorkspaceState) => void): Deletable {
    watcher(this.#state);
    return register(this.#watchers, watcher);
  }

  /** It is asked first where a finding in the project's own file is. */
  addLocator(locator: Locator): Deletable {
    return register(this.#locators, locator);
  }

  /** Soon, and once for a burst of calls. */
  refresh(): void {
    this.#keyframes.forget();
    this.#stale = true;
    this.#timer ??= setTimeout(() => this.current(), DELAY_MS);
  }

  /** Catches up at once, if it is behind. */
  current(): WorkspaceState {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#stale && this.#loaded) {
      this.#stale = false;
      this.#publish(this.#check());
    }
    return this.#state;
  }

  /** The open project and its pack, as the game would get them. Throws when there is no project or no engine. */
  playableFiles(): SourceFile[] {
    return this.opened().sources.played();
  }

  /** Holds `playableFiles`. It belongs to the workspace, and changes with the next call. */
  playable(): CoreProject {
    const files = this.playableFiles();
    return this.#loaded?.played.holding(files) ?? badCall('The engine has not started');
  }

  /** The open project as it would be saved, with its textures. */
  modelFile(): PartFile {
    return writeModel(true, this.#locators);
  }

  /** As `current`, but throws why no project is open. */
  opened(): OpenState {
    const state = this.current();
    if (state.kind === 'open') return state;
    if (state.kind === 'failed') return badCall(`Rigsmith cannot read this project: ${messageOf(state.error)}`);
    return badCall(state.kind === 'starting' ? 'Rigsmith has not started yet' : 'No project is open');
  }

  announce(announced: readonly Announcement[]): void {
    const state = this.current();
    if (state.kind !== 'open' || announced.length + state.announced.length === 0) return;
    this.#announced.set(Project, announced);
    this.#publish({ ...state, announced });
  }

  delete(): void {
    this.#deleted = true;
    clearTimeout(this.#timer);
    this.#hooks.delete();
    this.#watchers.clear();
    this.#loaded?.checked.dispose();
    this.#loaded?.played.dispose();
    this.#loaded = undefined;
  }

  #load(checks: boolean): void {
    loadEngine()
      .then((loaded) => {
        if (this.#deleted) return;
        this.#loaded = {
          ...loaded,
          checked: new SyncedProject(loaded.engine),
          played: new SyncedProject(loaded.engine),
        };
        if (checks) this.refresh();
        else this.#stale = true;
      })
      .catch((error) => this.#publish({ kind: 'failed', error }));
  }

  /** Modelling and painting do not pay for a check that nobody sees; entering Animate catches up. */
  #edited({ aspects }: Edit): void {
    this.#keyframes.forget(aspects);
    if (Project) this.#announced.delete(Project);
    this.#stale = true;
    if (Modes.animate) this.#awaitPause();
  }

  #awaitPause(): void {
    const more = this.#size / TEXT_PER_MS;
    const isDragging = (): boolean => more > DELAY_MS && document.documentElement.matches(':active');
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (isDragging() ? this.#awaitPause() : this.current()), DELAY_MS + more);
  }

  #check(): WorkspaceState {
    if (!this.#loaded) return this.#state;
    const { engine, checked, played } = this.#loaded;
    try {
      if (!Project || !Format) {
        for (const project of [checked, played]) project.holding([]);
        return { kind: 'no-project' };
      }
      const model = (): PartFile => this.#keyframes.during(() => writeModel(false, this.#locators));
      const sources = gatherSources({ snapshots: this.#snapshots, pack: this.pack, model });
      const project = checked.holding(sources.checked);
      const found = project.check();
      const report = { ...found, diagnostics: sources.findings(found.diagnostics) };
      const announced = this.#announced.get(Project) ?? [];
      this.#size = sources.checked.reduce((size, { data }) => size + (typeof data === 'string' ? data.length : 0), 0);
      return { kind: 'open', engine, target: sources.target, project, report, sources, announced };
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) {
        // After a trap, nothing in the engine's memory can be trusted. The next change is checked by a new one.
        this.#loaded = undefined;
        this.#load(false);
      }
      return { kind: 'failed', error };
    }
  }

  #publish(state: WorkspaceState): void {
    this.#state = state;
    for (const watcher of this.#watchers) {
      try {
        watcher(state);
      } catch (error) {
        console.error(error);
      }
    }
  }
}
