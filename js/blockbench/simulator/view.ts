// Keeps the panel's data in step with the session.
import { groupBy, messageOf, seconds } from '../../embedded.js';
import type { Control } from '../../index.js';
import type { WorkspaceState } from '../workspace.js';
import { formsOf, inputFieldsOf } from './forms.js';
import { type LogRow, logRowsOf, statesOf, valuesOf } from './readout.js';
import type { Run } from './run.js';
import type { Session } from './session.js';
import type { Subject } from './subjects.js';

export type ToolId = 'play' | 'step' | 'restart' | 'stop' | 'save';

export const TOOLS: readonly { id: ToolId; name: string; icon: string; help: string }[] = [
  { id: 'play', name: 'Play', icon: 'play_arrow', help: 'Play or pause the simulation' },
  { id: 'step', name: 'Step', icon: 'skip_next', help: 'Simulate one tick' },
  { id: 'restart', name: 'Restart', icon: 'replay', help: 'Begin again, with the inputs as they are' },
  { id: 'stop', name: 'Stop', icon: 'stop', help: "End the run, and show the editor's pose" },
  { id: 'save', name: 'Save Scenario', icon: 'save', help: 'Save the run as a scenario for rigsmith test' },
];

const NOTHING: Record<string, string | undefined> = {
  bedrock: 'Add an animation or a controller, or attach the pack that has this entity.',
  geckolib: "GeckoLib's controllers are Java code, which Rigsmith cannot run.",
};
const HINTS: Record<string, string | undefined> = {
  bedrock: 'Press Play, and change an input. What happens is listed here.',
  moves: 'Choose an item, and walk, jump or attack. The clips that play are listed here.',
  rig: 'Play an animation, or tween to it. Its keyframes are listed here as they fire.',
};

function noticeOf({ run, trouble, outdated }: Session, state: WorkspaceState) {
  if (run) return undefined;
  const failure = state.kind === 'failed' ? messageOf(state.error) : outdated && trouble;
  if (failure) return { icon: 'error', title: 'This cannot be played', detail: failure };
  if (state.kind !== 'open') return { icon: 'hourglass_empty', title: 'Checking…', detail: '' };
  return { icon: 'smart_display', title: 'Nothing to play yet', detail: NOTHING[state.target] ?? 'Add an animation.' };
}

function toolsOf({ run, playing, stage }: Session) {
  const ticks = run?.tick ?? 0;
  const enabled = { play: true, step: true, restart: ticks > 0, stop: stage.shown || ticks > 0, save: ticks > 0 };
  return TOOLS.map((tool) => ({
    ...tool,
    ...(tool.id === 'play' && playing && { name: 'Pause', icon: 'pause' }),
    enabled: enabled[tool.id],
  }));
}

/** Unlike the core's notices, these are not folded away. */
function caveatsOf({ simulation }: Run): string[] {
  const hasErrors = simulation.diagnostics.some(({ severity }) => severity === 'error');
  return [
    ...(hasErrors ? ['It has errors, so the game may not play it like this.'] : []),
    ...(simulation.side === 'server' ? ['The server moves no bones: the client has the pose.'] : []),
  ];
}

/** Frozen, so that Vue does not observe what is made anew on every tick. */
function viewOf(session: Session, state: WorkspaceState, variables: [string, string][]) {
  const { run, subject, stage, speed, trouble, outdated } = session;
  const tick = run?.tick ?? 0;
  return Object.freeze({
    notice: noticeOf(session, state),
    subject: subject?.key,
    sides: subject?.sides ?? [],
    side: run?.simulation.side ?? session.side,
    tools: toolsOf(session),
    speed,
    shown: stage.shown,
    clock: `Tick ${tick}`,
    clockHelp: `${seconds(tick)}. The model has ${stage.shown ? 'the simulated' : "the editor's"} pose`,
    trouble: outdated && trouble ? `This run is of the project before its last edit. ${trouble}` : trouble,
    states: run ? statesOf(run) : [],
    variables,
    caveats: run ? caveatsOf(run) : [],
    notices: run?.notices.map(({ message }) => message) ?? [],
    hint: HINTS[run?.simulation.player ?? ''],
  });
}

/** A filter that cannot be simulated becomes an input once an event has met it. */
function filtersOf({ events, given }: Run): Control[] {
  const met = events.flatMap(({ kind, text = '' }) => (kind === 'skipped' ? text : []));
  const names = new Set([...met, ...Object.keys(given)].filter((name) => name.startsWith('filter(')));
  return [...names].sort().map((name) => ({ name, help: 'whether this filter of an event holds', takes: 'flag' }));
}

export class PanelData {
  readonly data;
  readonly #session: Session;
  #subjects: readonly Subject[] = [];
  #events: Run['events'] | undefined;
  #controls = '';

  constructor(session: Session) {
    this.#session = session;
    this.data = {
      view: viewOf(session, { kind: 'starting' }, []),
      groups: [] as readonly { name: string; subjects: Subject[] }[],
      forms: formsOf('', [], []),
      log: [] as readonly LogRow[],
      valuesOpen: false,
      /** It shows the project as it was before an edit, until it is used. */
      waiting: false,
    };
  }

  update(state: WorkspaceState): void {
    const { run, subjects } = this.#session;
    if (subjects !== this.#subjects) {
      const groups = groupBy(subjects, ({ group }) => group);
      this.data.groups = Object.freeze(Array.from(groups, ([name, members]) => ({ name, subjects: members })));
      this.#subjects = subjects;
    }
    if (run && run.events !== this.#events) {
      this.data.log = Object.freeze(logRowsOf(run));
      this.#updateForms(run);
      this.#events = run.events;
    }
    const values = run && valuesOf(run);
    if (run && values) this.#updateFields(run, values.inputs);
    this.data.view = viewOf(this.#session, state, values?.variables ?? []);
  }

  /** Forms that are the same after an edit keep what has been typed into them. */
  #updateForms(run: Run): void {
    const { player, actions } = run.simulation;
    const inputs = [...run.simulation.inputs, ...filtersOf(run)];
    const controls = JSON.stringify([inputs, actions]);
    if (controls !== this.#controls) this.data.forms = formsOf(player, inputs, actions);
    this.#controls = controls;
  }

  /** A field changes only with its value, so that a tick does not undo what is being typed. */
  #updateFields(run: Run, held: Run['given']): void {
    const values = { ...run.given, ...held, ...run.pending };
    for (const field of inputFieldsOf(this.data.forms)) {
      const value = values[field.control.name];
      if (value === field.value) continue;
      field.value = value;
      // A query that has no text yet is 0.
      field.text = value === undefined || (value === 0 && field.kind === 'text') ? '' : String(value);
    }
  }
}
