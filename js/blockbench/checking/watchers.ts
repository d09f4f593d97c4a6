// Tells the panels of a new state, each in a task of its own if there is time.
import type { Steps } from './steps.js';

export type Watcher<State> = (state: State) => void;

export function register<T>(set: Set<T>, member: T): Deletable {
  set.add(member);
  return { delete: () => set.delete(member) };
}

export class Watchers<State> {
  #state: State;
  readonly #all = new Set<Watcher<State>>();
  /** Those that have not yet been called with the state. */
  #untold: Watcher<State>[] = [];
  readonly #failed: (error: unknown) => void;

  constructor(state: State, failed: (error: unknown) => void) {
    this.#state = state;
    this.#failed = failed;
  }

  get state(): State {
    return this.#state;
  }

  /** Nobody knows of it until `tell`. */
  set state(state: State) {
    this.#state = state;
    this.#untold = [...this.#all];
  }

  add(watcher: Watcher<State>): Deletable {
    watcher(this.#state);
    return register(this.#all, watcher);
  }

  /** The state is out of date, so the rest need not hear of it. */
  hush(): void {
    this.#untold = [];
  }

  clear(): void {
    this.#all.clear();
  }

  *tell(): Steps<void> {
    while (this.#untold.length > 0) {
      yield 'pause';
      const watcher = this.#untold.shift();
      try {
        if (watcher && this.#all.has(watcher)) watcher(this.#state);
      } catch (error) {
        console.error(error);
        this.#failed(error);
      }
    }
  }
}
