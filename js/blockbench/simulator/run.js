// One simulation, with what it was given and what has happened in it, so that it can be played again.
import { messageOf } from '../../embedded.js';
/** A run may go on for hours. The core keeps every event, and the log needs only the last. */
const MOST_KEPT_EVENTS = 2000;
export class Run {
    simulation;
    graphs;
    steps = [];
    /** The latest ones. It is another list whenever the log has changed. */
    events = [];
    notices;
    #eventsRead = 0;
    constructor(simulation) {
        this.simulation = simulation;
        ({ graphs: this.graphs, notices: this.notices } = simulation.trace());
    }
    get tick() {
        return this.simulation.tick;
    }
    /** The last value that each input was given. */
    get given() {
        return Object.assign({}, ...this.steps.map((step) => step.set));
    }
    /** What has been given for the next tick. */
    get pending() {
        const { tick } = this;
        return Object.assign({}, ...this.steps.filter((step) => step.tick > tick).map((step) => step.set));
    }
    /** Throws, and changes nothing, when the subject does not take it. */
    set(name, value) {
        this.#take({ tick: this.tick + 1, set: { [name]: value } });
        this.#readNotices();
    }
    /** The same. */
    do(action) {
        this.#take({ tick: this.tick + 1, do: [action] });
        this.#readNotices();
    }
    step() {
        this.simulation.step();
        this.#readEvents();
    }
    /** Plays the steps of another run, up to its tick. Returns why each step that no longer fits was left out. */
    replay(steps, ticks) {
        const refusals = [];
        for (const step of steps) {
            this.simulation.step(step.tick - 1 - this.tick);
            try {
                this.#take(step);
            }
            catch (error) {
                refusals.push(messageOf(error));
            }
        }
        this.simulation.step(ticks - this.tick);
        this.#readEvents();
        this.#readNotices();
        return refusals;
    }
    #take(step) {
        this.simulation.set(step.set ?? {});
        for (const action of step.do ?? [])
            this.simulation.do(action);
        this.steps.push(step);
        this.#readEvents(true);
    }
    #readEvents(changed = false) {
        const fresh = this.simulation.events(this.#eventsRead);
        this.#eventsRead += fresh.length;
        if (changed || fresh.length > 0)
            this.events = this.events.concat(fresh).slice(-MOST_KEPT_EVENTS);
    }
    #readNotices() {
        this.notices = this.simulation.notices();
    }
}
