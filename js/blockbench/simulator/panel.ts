// Draws the Simulator panel, and ends or hides its run when the editor needs the model.
import { addPanel, guarded, isBlockbench4, on, together } from '../host.js';
import type { Workspace, WorkspaceState } from '../workspace.js';
import { type ActionForm, type InputField, typedValueOf } from './forms.js';
import css from './panel.css';
import { askToSave } from './saving.js';
import { Session } from './session.js';
import { TEMPLATE } from './template.js';
import { PanelData, TOOLS, type ToolId } from './view.js';

const SAVES = ['save_project', 'save_project_as', 'save_project_incremental', 'export_over', 'save_all_animations'];

/**
 * Opening a subject reads and bakes all of it on the editor's thread. With more characters than this it would be felt
 * after each edit. Whoever edits while watching the simulated pose puts up with more.
 */
const MOST_FOLLOWED = { idle: 100_000, posed: 400_000 };

class Simulator {
  readonly session: Session;
  readonly panel: PanelData;
  readonly #workspace: Workspace;
  #state: WorkspaceState = { kind: 'starting' };
  /** Of the project that the run is of. */
  #revision = -1;
  #project: ModelProject | undefined;
  #visible = true;
  #stale = false;
  #opened = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.session = new Session(workspace, () => this.panel.update(this.#state));
    this.panel = new PanelData(this.session);
  }

  follow(state: WorkspaceState): void {
    this.#state = state;
    this.#stale = true;
    if (Project !== this.#project) this.forget();
    this.#project = Project;
    if (state.kind === 'checking') return;
    const { shown } = this.session.stage;
    if (this.#opened && state.kind === 'open' && state.sources.size > MOST_FOLLOWED[shown ? 'posed' : 'idle']) {
      if (this.#revision === this.#workspace.revision) return;
      this.session.leave();
      this.panel.data.waiting = true;
    } else if (shown || (this.#visible && Modes.animate)) {
      this.#catchUp();
    }
  }

  forget(): void {
    this.#project = undefined;
    this.#opened = this.panel.data.waiting = false;
    this.session.forget();
  }

  #catchUp(): void {
    this.#workspace.current();
    if (!this.#stale) return;
    this.#stale = this.panel.data.waiting = false;
    this.#opened = true;
    this.#revision = this.#workspace.revision;
    this.session.refresh();
  }

  wake(): void {
    if (this.panel.data.waiting) this.#catchUp();
  }

  setVisible(visible: boolean): void {
    const appears = visible && !this.#visible;
    this.#visible = visible;
    if (appears && !this.#workspace.behind) this.#catchUp();
  }

  use(tool: ToolId): void {
    this.#catchUp();
    const { session } = this;
    if (tool === 'play' && session.playing) session.pause();
    else if (tool !== 'save') session[tool]();
    else if (session.run?.tick) {
      const { run } = session;
      session.pause();
      void guarded('The Run Cannot Be Saved', () => askToSave(this.#workspace, run));
    }
  }
}

function methodsOf(simulator: Simulator) {
  const { session } = simulator;
  const isOn = ({ value }: InputField): boolean => Boolean(value);
  return {
    isOn,
    helpOf: ({ control }: InputField) => `${control.name}: ${control.help}`,
    found(fields: InputField[]) {
      const wanted = simulator.panel.data.forms.search.trim().toLowerCase();
      return fields.filter(({ label }) => label.toLowerCase().includes(wanted));
    },
    wake: () => simulator.wake(),
    use: (tool: ToolId) => simulator.use(tool),
    choose: session.choose.bind(session),
    setSpeed: session.setSpeed.bind(session),
    give(field: InputField) {
      const typed = { ...field };
      // The field then shows what the run has, whether or not it takes this.
      field.value = Number.NaN;
      session.set(field.control.name, () => typedValueOf(typed));
    },
    flip: (field: InputField) => session.set(field.control.name, () => Number(!isOn(field))),
    act: (form: ActionForm) => session.do(form.write()),
  };
}

/** Whoever saves, changes the mode, or moves the editor's own playhead wants to see the editor's pose. */
function leavingHooks(session: Session): Deletable {
  const leave = (): void => session.leave();
  const saves = SAVES.flatMap((id) => (BarItems[id] as unknown as EventSystem | undefined) ?? []);
  for (const action of saves) action.on('use', leave);
  let time = Timeline.time;
  const drawn = (): void => {
    // The editor's preview of a controller moves the playhead by itself.
    if (Timeline.time !== time && !AnimationController.selected && !Timeline.playing) leave();
    time = Timeline.time;
  };
  return together(
    { delete: () => saves.map((action) => action.removeListener('use', leave)) },
    on('unselect_mode', leave),
    on('timeline_play', leave),
    on('display_animation_frame', drawn),
  );
}

/** They are there for the editor's keybindings and its action search. */
const actionsOf = (simulator: Simulator): Action[] =>
  TOOLS.map(
    ({ id, name, icon, help }) =>
      new Action(`rigsmith_simulator_${id}`, {
        name: `Simulator: ${name}`,
        description: help,
        icon,
        category: 'animation',
        condition: { modes: ['animate'] },
        click: () => simulator.use(id),
      }),
  );

export function addSimulatorPanel(workspace: Workspace): Deletable {
  const simulator = new Simulator(workspace);
  const observer = new ResizeObserver(([entry]) => simulator.setVisible(Boolean(entry?.contentRect.height)));
  const panel = addPanel({
    id: 'rigsmith_simulator',
    name: 'Simulator',
    icon: 'smart_display',
    template: TEMPLATE,
    data: simulator.panel.data,
    methods: methodsOf(simulator),
    css,
    height: 480,
    // The sidebar has no room for this beside Problems.
    place: isBlockbench4() ? { folded: true } : { attached_to: 'rigsmith_problems' },
  });
  const root = Panels.rigsmith_simulator?.inside_vue?.$el;
  if (root) {
    simulator.setVisible(root.clientHeight > 0);
    observer.observe(root);
  }
  return together(
    simulator.session,
    panel,
    { delete: () => observer.disconnect() },
    ...actionsOf(simulator),
    leavingHooks(simulator.session),
    on('unselect_project', () => simulator.forget()),
    workspace.watch((state) => simulator.follow(state)),
  );
}
