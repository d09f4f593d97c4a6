// What is played, and whether its pose is on the model. The panel shows this, and its buttons call it.
import { messageOf } from '../../embedded.js';
import type { Project as CoreProject, Side, Simulation, Value } from '../../index.js';
import { RigsmithError } from '../../index.js';
import type { Workspace } from '../workspace.js';
import { Run } from './run.js';
import { Stage } from './stage.js';
import { type Subject, subjectsOf } from './subjects.js';

const TICK_MS = 50;
/** After a stall the run slows down, and does not leap. */
const MOST_TICKS_AT_ONCE = 4;

/** A message, with what it is about when the files are at fault. */
function explanationOf(error: unknown): string {
  const [first] =
    error instanceof RigsmithError ? error.diagnostics.filter(({ severity }) => severity === 'error') : [];
  return first ? `${messageOf(error)}: ${first.message}` : messageOf(error);
}

export class Session implements Deletable {
  subjects: readonly Subject[] = [];
  subject: Subject | undefined;
  /** The one that the user has asked for. */
  side: Side | undefined;
  run: Run | undefined;
  playing = false;
  speed = 1;
  /** What went wrong last: in opening the subject, or in giving it something. */
  trouble = '';
  /** The run is of the project as it was before its last edit. */
  outdated = false;

  readonly stage = new Stage();
  readonly #workspace: Workspace;
  readonly #show: () => void;
  /** Only a subject that the user has chosen or played is kept when a better one turns up. */
  #settled = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #due = 0;

  constructor(workspace: Workspace, show: () => void) {
    this.#workspace = workspace;
    this.#show = show;
  }

  /** Opens the subject as the project now is, and plays the run again up to its tick. */
  refresh(): void {
    this.#attempt(() => {
      const state = this.#workspace.current();
      if (state.kind !== 'open') return this.forget();
      this.outdated = true;
      this.trouble = '';
      const project = this.#workspace.playable();
      this.subjects = subjectsOf(project, state.target);
      const settled = this.#settled || Boolean(this.run?.steps.length);
      const subject = this.subjects.find(({ key }) => settled && key === this.subject?.key) ?? this.subjects[0];
      if (subject?.key !== this.subject?.key) this.#drop();
      this.subject = subject;
      if (subject) this.#open(project, subject);
      this.outdated = false;
    });
  }

  choose(key: string, side?: Side): void {
    this.#drop();
    this.subject = this.subjects.find((subject) => subject.key === key);
    this.side = side;
    this.#settled = true;
    this.refresh();
  }

  play(): void {
    if (!this.run || this.playing) return;
    this.playing = true;
    this.#due = performance.now();
    this.#keepTime();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.#changed();
  }

  pause(): void {
    this.#halt();
    this.#changed();
  }

  step(): void {
    this.#halt();
    this.#attempt(() => this.#advance(0));
  }

  /** From the first tick, with the inputs as they now are. */
  restart(): void {
    const { run, playing } = this;
    const steps = Object.entries(run?.given ?? {}).map(([name, value]) => ({ tick: 1, set: { [name]: value } }));
    this.stop();
    this.#attempt(() => this.run?.replay(steps, 0));
    if (playing) this.play();
    else this.step();
  }

  /** Ends the run, and gives the model back to the editor. */
  stop(): void {
    this.#drop();
    this.refresh();
  }

  /** Gives the model back to the editor, and keeps the run. */
  leave(): void {
    if (!this.stage.shown) return;
    this.stage.hide();
    this.pause();
  }

  /** For another project. */
  forget(): void {
    this.#drop();
    this.subjects = [];
    this.subject = this.side = undefined;
    this.#settled = this.outdated = false;
    this.trouble = '';
    this.#changed();
  }

  set(name: string, value: () => Value | undefined): void {
    this.#attempt(() => {
      const given = value();
      if (given !== undefined) this.run?.set(name, given);
    });
  }

  /** Whoever has paused a run on the model is stepping through it. Anyone else wants to see the action. */
  do(action: string): void {
    if (this.#attempt(() => this.run?.do(action)) && !this.stage.shown) this.play();
  }

  delete(): void {
    this.#drop();
    this.stage.delete();
  }

  #simulate(project: CoreProject, { entity, sides }: Subject): Simulation {
    const [first, second] = this.side && sides.includes(this.side) ? [this.side] : sides;
    try {
      return project.simulate({ entity, side: first });
    } catch (error) {
      // A controller of the attached pack is on one side only.
      if (!second || !(error instanceof RigsmithError) || error.fault !== 'call') throw error;
      return project.simulate({ entity, side: second });
    }
  }

  #open(project: CoreProject, subject: Subject): void {
    const old = this.run;
    const run = new Run(this.#simulate(project, subject));
    const [refusal] = run.replay(old?.steps ?? [], old?.tick ?? 0);
    if (refusal) this.trouble = `A step of the run is left out. ${refusal}`;
    old?.simulation.dispose();
    this.run = run;
    this.stage.cast(run.simulation, project, this.#workspace.opened().engine);
  }

  #advance(milliseconds: number): void {
    if (!this.run) return;
    this.#settled = true;
    if (Timeline.playing) Timeline.pause();
    this.run.step();
    this.stage.show(milliseconds);
  }

  #keepTime(): void {
    const period = TICK_MS / this.speed;
    const now = performance.now();
    const ticks = Math.min(Math.floor((now - this.#due) / period) + 1, MOST_TICKS_AT_ONCE);
    this.#due = Math.max(this.#due + ticks * period, now);
    try {
      for (let tick = 0; tick < ticks; tick++) this.#advance(period);
      this.#timer = setTimeout(() => this.#keepTime(), this.#due - performance.now());
    } catch (error) {
      this.playing = false;
      this.#fail(error);
    }
    this.#changed();
  }

  /** A run that can no longer be read, because the engine has failed or run out of memory, is over. */
  #changed(): void {
    try {
      this.#show();
    } catch (error) {
      this.run = undefined;
      this.#drop();
      this.#fail(error);
      this.outdated = true;
      this.#show();
    }
  }

  #fail(error: unknown): void {
    this.trouble = explanationOf(error);
    this.#workspace.recoverFrom(error);
  }

  #halt(): void {
    clearTimeout(this.#timer);
    this.playing = false;
  }

  #drop(): void {
    this.#halt();
    this.stage.clear();
    this.run?.simulation.dispose();
    this.run = undefined;
  }

  #attempt(work: () => unknown): boolean {
    if (!this.outdated) this.trouble = '';
    try {
      work();
      return true;
    } catch (error) {
      this.#fail(error);
      return false;
    } finally {
      this.#changed();
    }
  }
}
