// What simulations, scenarios and graphs give.
import type { BonePose, Diagnostic, Inputs } from './types.js';

export type Side = 'server' | 'client';

/** Something that `project.simulate` takes. */
export interface Playable {
  entity: string;
  /** What plays it: "bedrock", "moves" or "rig". */
  player: string;
  side?: Side;
}

/** An input that can be set, or an action that can be done. */
export interface Control {
  /** An action's is how it is written, such as "event NAME". */
  name: string;
  help: string;
  takes?: 'flag' | 'number' | 'text';
  /** The texts that are known to make sense. */
  choices?: string[];
}

/** The controls that hold for everything that one player plays. */
export interface Player {
  name: string;
  inputs: Control[];
  actions: Control[];
}

/** Before the update of `tick`, the inputs are set and then the actions are done. */
export interface Step {
  tick: number;
  /** Default: every one. */
  instance?: number;
  set?: Inputs;
  do?: string[];
}

/** Its other fields depend on its kind, such as the `controller` and `state` of an `enter`. */
export interface TraceEvent {
  tick: number;
  /** Only where there are several. */
  instance?: number;
  kind: string;
  text?: string;
  why?: string;
  /** The formula that caused it. */
  condition?: string;
  /** What the condition read; or, without one, what the event has changed. */
  values?: Record<string, number | string>;
  file?: string;
  line?: number;
  [field: string]: unknown;
}

/** A state that a controller is in, or a clip that plays. */
export interface Activity {
  kind: 'state' | 'clip';
  /** Whose it is, such as a controller. */
  lane: string;
  name: string;
  /** In seconds. */
  time: number;
  weight: number;
}

/** One instance of a Bedrock entity that is played. */
export interface EntityState {
  /** By name, as in `inputs`. A variable that is not set is left out. */
  values: Record<string, number | string>;
}

/** The ticks through which an activity went on. */
export interface Stretch extends Pick<Activity, 'kind' | 'lane' | 'name'> {
  instance?: number;
  first: number;
  last: number;
}

/** A state or a transition, with how often it was reached. */
export interface Coverage {
  kind: string;
  owner: string;
  name: string;
  count: number;
  file?: string;
  line?: number;
}

/** Something that holds for a whole run, such as an assumption that it rests on. */
export interface Remark {
  kind: string;
  message: string;
}

export interface GraphTransition {
  to: string;
  condition: string;
  line: number;
}

export interface GraphState {
  name: string;
  line: number;
  animations: { name: string; weight?: string }[];
  onEntry: string[];
  onExit: string[];
  /** In the order in which they are tested. One may lead to a state that does not exist. */
  transitions: GraphTransition[];
}

/** An animation controller. */
export interface Graph {
  controller: string;
  file: string;
  line: number;
  initial: string;
  states: GraphState[];
}

/** A whole run: the JSON of `simulate`. `pose` and `playing` are those of the first instance, at the last tick. */
export interface Trace extends Playable {
  seed: number;
  ticks: number;
  steps: Step[];
  events: TraceEvent[];
  pose: Record<string, BonePose>;
  playing: Activity[];
  stretches: Stretch[];
  coverage: Coverage[];
  inputs: Control[];
  actions: Control[];
  graphs: Graph[];
  notices: Remark[];
  /** What a check finds in the parts that it plays. */
  diagnostics: Diagnostic[];
}

/** It holds when some event has all its fields, or exactly `count` events do. */
export type Expectation = Partial<TraceEvent> & { count?: number };

/** What a scenario plays. */
export interface Plan {
  description?: string;
  /** From the folder of the scenario. */
  packs: string[];
  entity?: string;
  side?: Side;
  seed?: number;
  ticks: number;
  steps: Step[];
}

export interface ScenarioFile extends Plan {
  version: 1;
  expect: Expectation[];
}

/** A missed expectation, at its place in the scenario. */
export interface Miss extends Diagnostic {
  expected: Expectation;
  /** How many events have all its fields. */
  matches: number;
  /** The first of those; or, if there are none, the events that come nearest. */
  seen: TraceEvent[];
}

export interface TestResult {
  file: string;
  passed: boolean;
  /** How many were judged: none, if the scenario could not be played. */
  expectations: number;
  misses: Miss[];
  /** How many the run had. They only fail a scenario that expects otherwise. */
  errorEvents: number;
  /** In the files that it played. They do not fail it either, but may be why it missed. */
  packErrors: Diagnostic[];
  coverage: Coverage[];
  notices: Remark[];
  /** What is wrong with the scenario itself. */
  diagnostics: Diagnostic[];
}

/** The JSON of `test`. */
export interface TestReport {
  passed: number;
  failed: number;
  scenarios: Omit<TestResult, 'coverage'>[];
  /** Of all scenarios together. */
  coverage: Coverage[];
}
