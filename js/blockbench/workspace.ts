// Keeps the core in step with the project that is open in the editor, and with its attached pack.
import { badCall, messageOf } from '../embedded.js';
import type { Project as CoreProject, Diagnostic, Engine, Report, SourceFile } from '../index.js';
import { onChanges } from './checking/changes.js';
import { Checker } from './checking/checker.js';
import { atOnce, inSlices, type Steps } from './checking/steps.js';
import { register, type Watcher, Watchers } from './checking/watchers.js';
import { type LoadedEngine, loadEngine } from './engine.js';
import { on, together } from './host.js';
import type { Pack } from './pack/pack.js';
import { KeyframeCopies } from './source/keyframe-copies.js';
import type { Located, PartFile } from './source/located.js';
import { type Locator, modelPath, writeModel } from './source/model.js';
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
  report: Report;
  sources: Sources;
  announced: readonly Announcement[];
}

/** It is `checking` from a change of tabs until the first findings of that project. */
export type WorkspaceState =
  { kind: 'starting' | 'checking' | 'no-project' } | { kind: 'failed'; error: unknown } | OpenState;

/** Gathers a burst of events. It also outlasts an import, which links its transitions in a timer of its own. */
const DELAY_MS = 60;

export class Workspace implements Deletable {
  readonly originals = new Originals();
  readonly #snapshots = new Snapshots(this.originals);
  readonly #keyframes = new KeyframeCopies();
  readonly #hooks = together(
    this.originals,
    onChanges(
      () => this.refresh(),
      (aspects) => this.#edited(aspects),
    ),
    on('select_mode', () => this.#checkAgain()),
  );
  readonly #watchers = new Watchers<WorkspaceState>({ kind: 'starting' }, (error) => this.recoverFrom(error));
  readonly #busyWatchers = new Set<(busy: boolean) => void>();
  readonly #checker = new Checker();
  readonly #locators = new Set<Locator>();
  readonly #packs = new WeakMap<ModelProject, Pack>();
  readonly #announced = new WeakMap<ModelProject, readonly Announcement[]>();
  #loaded: (LoadedEngine & { whole: SyncedProject; outline: SyncedProject }) | undefined;
  /** The one that was open at the last change. */
  #project = Project;
  #edition = 0;
  #revision = 0;
  /** Of this edition. */
  #sources: Sources | undefined;
  /** The project's file, as it was named when they were gathered. */
  #path: string | undefined;
  #stale = false;
  #busy = false;
  #checks = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #deleted = false;

  constructor() {
    this.#load(true);
  }

  /** There is none while it starts. */
  get engine(): Engine | undefined {
    return this.#loaded?.engine;
  }

  /** It may be `behind`. */
  get state(): WorkspaceState {
    return this.#watchers.state;
  }

  /** The project has changed since its last check. */
  get behind(): boolean {
    return this.#stale;
  }

  /** Another number after each change. */
  get edition(): number {
    return this.#edition;
  }

  /** The same, but not after a mere change of mode. */
  get revision(): number {
    return this.#revision;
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
  watch(watcher: Watcher<WorkspaceState>): Deletable {
    return this.#watchers.add(watcher);
  }

  /** It is busy from a change that will be checked until every watcher has been called. */
  watchBusy(watcher: (busy: boolean) => void): Deletable {
    return register(this.#busyWatchers, watcher);
  }

  /** It is asked first where a finding in the project's own file is. */
  addLocator(locator: Locator): Deletable {
    return register(this.#locators, locator);
  }

  /** Soon, and once for a burst of calls. */
  refresh(): void {
    this.#revision++;
    this.#checkAgain();
  }

  /** Catches up at once, on the editor's thread, if it is behind. */
  current(): WorkspaceState {
    this.#noticeNewName();
    if (this.#stale && this.#loaded) {
      this.#abandon();
      this.#stale = false;
      this.#publish(this.#checkHere());
      this.#setBusy(false);
    }
    atOnce(this.#watchers.tell());
    return this.#watchers.state;
  }

  /** As `engine`, but throws. */
  started(): Engine {
    return this.#started().engine;
  }

  /** Holds the open project as it now is, with hardly any motion. It belongs to the workspace. */
  outline(): CoreProject {
    this.#noticeNewName();
    return this.#started().outline.holding(atOnce(this.#gather()).outlined());
  }

  /** The open project and its pack, as the game would get them. Throws when there is no project or no engine. */
  playableFiles(): SourceFile[] {
    return this.opened().sources.played();
  }

  /** Holds `playableFiles`. It belongs to the workspace, and changes with the next call. */
  playable(): CoreProject {
    const files = this.playableFiles();
    return this.#started().whole.holding(files);
  }

  /** The open project as it would be saved, with its textures. */
  modelFile(): PartFile {
    return atOnce(writeModel(true, this.#locators, new KeyframeCopies()));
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

  /** After a trap, nothing in the engine's memory can be trusted. The next change is met by a new one. */
  recoverFrom(error: unknown): void {
    if (!this.#loaded || !(error instanceof WebAssembly.RuntimeError)) return;
    this.#loaded = undefined;
    this.#load(false);
  }

  delete(): void {
    this.#deleted = true;
    this.#abandon();
    this.#checker.delete();
    this.#hooks.delete();
    this.#watchers.clear();
    this.#release();
    this.#loaded = undefined;
  }

  #started() {
    return this.#loaded ?? badCall('Rigsmith has not started yet');
  }

  #release(): void {
    this.#loaded?.whole.clear();
    this.#loaded?.outline.clear();
  }

  #load(checks: boolean): void {
    const edition = this.#edition;
    loadEngine()
      .then((loaded) => {
        if (this.#deleted) return;
        const { engine } = loaded;
        this.#loaded = { ...loaded, whole: new SyncedProject(engine), outline: new SyncedProject(engine) };
        if (checks || edition !== this.#edition) this.#changed(true);
        else this.#stale = true;
      })
      .catch((error) => this.#publish({ kind: 'failed', error }));
  }

  #checkAgain(): void {
    this.#keyframes.forget();
    this.#changed(true);
    if (this.#project !== Project && this.#loaded) this.#publish({ kind: 'checking' });
    this.#project = Project;
  }

  /** Modelling and painting do not pay for a check that nobody sees; entering Animate catches up. */
  #edited(aspects: UndoAspects | undefined): void {
    this.#revision++;
    this.#keyframes.forget(aspects);
    if (Project) this.#announced.delete(Project);
    this.#changed(Modes.animate || this.#busy);
  }

  /** Saving under another name renames the project, with no event. */
  #noticeNewName(): void {
    if (this.#sources && Project && this.#path !== modelPath()) this.#changed(true);
  }

  #changed(checks: boolean): void {
    this.#abandon();
    this.#sources = undefined;
    this.#watchers.hush();
    this.#stale = true;
    this.#setBusy(checks && Boolean(this.#loaded));
    if (!this.#busy) return;
    const edition = this.#edition;
    // One at a time, so that quick edits do not pile up in front of the Worker.
    this.#timer = setTimeout(() => {
      this.#checks = this.#checks.then(() => this.#checkAside(() => edition === this.#edition));
    }, DELAY_MS);
  }

  /** Nothing comes of a check that is under way. */
  #abandon(): void {
    clearTimeout(this.#timer);
    this.#edition++;
  }

  *#gather(): Steps<Sources> {
    const model = () => writeModel(false, this.#locators, this.#keyframes);
    if (!this.#sources) this.#path = modelPath();
    this.#sources ??= yield* gatherSources({ snapshots: this.#snapshots, pack: this.pack, model });
    return this.#sources;
  }

  async #checkAside(isWanted: () => boolean): Promise<void> {
    let outcome: () => WorkspaceState;
    try {
      const sources = Project && Format ? await inSlices(this.#gather(), isWanted) : undefined;
      const report = isWanted() ? await this.#checker.check(sources?.checked ?? []) : undefined;
      outcome = () => this.#checkHere(report);
    } catch (error) {
      outcome = () => ({ kind: 'failed', error });
    }
    if (!isWanted() || !this.#loaded) return;
    this.#stale = false;
    this.#watchers.state = outcome();
    await inSlices(this.#watchers.tell(), isWanted);
    if (isWanted()) this.#setBusy(false);
  }

  /** `found` spares it the check itself. */
  #checkHere(found?: Report): WorkspaceState {
    try {
      if (!Project || !Format) {
        this.#release();
        return { kind: 'no-project' };
      }
      const { engine, whole } = this.#started();
      const sources = atOnce(this.#gather());
      const all = found ?? whole.holding(sources.checked).check();
      const report = { ...all, diagnostics: sources.findings(all.diagnostics) };
      const announced = this.#announced.get(Project) ?? [];
      return { kind: 'open', engine, target: sources.target, report, sources, announced };
    } catch (error) {
      this.recoverFrom(error);
      return { kind: 'failed', error };
    }
  }

  #setBusy(busy: boolean): void {
    this.#busy = busy;
    for (const watcher of this.#busyWatchers) watcher(busy);
  }

  #publish(state: WorkspaceState): void {
    this.#watchers.state = state;
    atOnce(this.#watchers.tell());
  }
}
