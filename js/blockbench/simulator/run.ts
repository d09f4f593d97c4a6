// One simulation, with what it was given and what has happened in it, so that it can be played again.
import { messageOf } from '../../embedded.js';
import type { Graph, Inputs, Remark, Simulation, Step, TraceEvent, Value } from '../../index.js';

/** A run may go on for hours. The core keeps every event, and the log needs only the last. */
const MOST_KEPT_EVENTS = 2000;

export class Run {
  readonly simulation: Simulation;
  readonly graphs: readonly Graph[];
  readonly steps: Step[] = [];
  /** The latest ones. It is another list whenever the log has changed. */
  events: readonly TraceEvent[] = [];
  notices: readonly Remark[];
  #eventsRead = 0;

  constructor(simulation: Simulation) {
    this.simulation = simulation;
    ({ graphs: this.graphs, notices: this.notices } = simulation.trace());
  }

  get tick(): number {
    return this.simulation.tick;
  }

  /** The last value that each input was given. */
  get given(): Inputs {
    return Object.assign({}, ...this.steps.map((step) => step.set));
  }

  /** What has been given for the next tick. */
  get pending(): Inputs {
    const { tick } = this;
    return Object.assign({}, ...this.steps.filter((step) => step.tick > tick).map((step) => step.set));
  }

  /** Throws, and changes nothing, when the subject does not take it. */
  set(name: string, value: Value): void {
    this.#take({ tick: this.tick + 1, set: { [name]: value } });
    this.#readNotices();
  }

  /** The same. */
  do(action: string): void {
    this.#take({ tick: this.tick + 1, do: [action] });
    this.#readNotices();
  }

  step(): void {
    this.simulation.step();
    this.#readEvents();
  }

  /** Plays the steps of another run, up to its tick. Returns why each step that no longer fits was left out. */
  replay(steps: readonly Step[], ticks: number): string[] {
    const refusals: string[] = [];
    for (const step of steps) {
      this.simulation.step(step.tick - 1 - this.tick);
      try {
        this.#take(step);
      } catch (error) {
        refusals.push(messageOf(error));
      }
    }
    this.simulation.step(ticks - this.tick);
    this.#readEvents();
    this.#readNotices();
    return refusals;
  }

  #take(step: Step): void {
    this.simulation.set(step.set ?? {});
    for (const action of step.do ?? []) this.simulation.do(action);
    this.steps.push(step);
    this.#readEvents(true);
  }

  #readEvents(changed = false): void {
    const fresh = this.simulation.events(this.#eventsRead);
    this.#eventsRead += fresh.length;
    if (changed || fresh.length > 0) this.events = this.events.concat(fresh).slice(-MOST_KEPT_EVENTS);
  }

  #readNotices(): void {
    this.notices = this.simulation.notices();
  }
}
