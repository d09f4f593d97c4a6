// Draws the Simulator panel, and ends or hides its run when the editor needs the model.
import { addPanel, guarded, isBlockbench4, on, together } from '../host.js';
import { typedValueOf } from './forms.js';
import css from './panel.css';
import { askToSave } from './saving.js';
import { Session } from './session.js';
import { TEMPLATE } from './template.js';
import { PanelData, TOOLS } from './view.js';
const SAVES = ['save_project', 'save_project_as', 'save_project_incremental', 'export_over', 'save_all_animations'];
class Simulator {
    session;
    panel;
    #workspace;
    #state = { kind: 'starting' };
    #project;
    #visible = true;
    #stale = false;
    constructor(workspace) {
        this.#workspace = workspace;
        this.session = new Session(workspace, () => this.panel.update(this.#state));
        this.panel = new PanelData(this.session);
    }
    follow(state) {
        this.#state = state;
        this.#stale = true;
        if (Project !== this.#project)
            this.forget();
        this.#project = Project;
        // Opening a rig bakes all of it, which nobody pays for while the panel is out of sight.
        if (this.session.stage.shown || (this.#visible && Modes.animate))
            this.#catchUp();
    }
    forget() {
        this.#project = undefined;
        this.session.forget();
    }
    #catchUp() {
        this.#workspace.current();
        if (!this.#stale)
            return;
        this.#stale = false;
        this.session.refresh();
    }
    setVisible(visible) {
        const appears = visible && !this.#visible;
        this.#visible = visible;
        if (appears)
            this.#catchUp();
    }
    use(tool) {
        this.#catchUp();
        const { session } = this;
        if (tool === 'play' && session.playing)
            session.pause();
        else if (tool !== 'save')
            session[tool]();
        else if (session.run?.tick) {
            const { run } = session;
            session.pause();
            void guarded('The Run Cannot Be Saved', () => askToSave(this.#workspace, run));
        }
    }
}
function methodsOf(simulator) {
    const { session } = simulator;
    const isOn = ({ value }) => Boolean(value);
    return {
        isOn,
        helpOf: ({ control }) => `${control.name}: ${control.help}`,
        found(fields) {
            const wanted = simulator.panel.data.forms.search.trim().toLowerCase();
            return fields.filter(({ label }) => label.toLowerCase().includes(wanted));
        },
        use: (tool) => simulator.use(tool),
        choose: session.choose.bind(session),
        setSpeed: session.setSpeed.bind(session),
        give(field) {
            const typed = { ...field };
            // The field then shows what the run has, whether or not it takes this.
            field.value = Number.NaN;
            session.set(field.control.name, () => typedValueOf(typed));
        },
        flip: (field) => session.set(field.control.name, () => Number(!isOn(field))),
        act: (form) => session.do(form.write()),
    };
}
/** Whoever saves, changes the mode, or moves the editor's own playhead wants to see the editor's pose. */
function leavingHooks(session) {
    const leave = () => session.leave();
    const saves = SAVES.flatMap((id) => BarItems[id] ?? []);
    for (const action of saves)
        action.on('use', leave);
    let time = Timeline.time;
    const drawn = () => {
        // The editor's preview of a controller moves the playhead by itself.
        if (Timeline.time !== time && !AnimationController.selected && !Timeline.playing)
            leave();
        time = Timeline.time;
    };
    return together({ delete: () => saves.map((action) => action.removeListener('use', leave)) }, on('unselect_mode', leave), on('timeline_play', leave), on('display_animation_frame', drawn));
}
/** They are there for the editor's keybindings and its action search. */
const actionsOf = (simulator) => TOOLS.map(({ id, name, icon, help }) => new Action(`rigsmith_simulator_${id}`, {
    name: `Simulator: ${name}`,
    description: help,
    icon,
    category: 'animation',
    condition: { modes: ['animate'] },
    click: () => simulator.use(id),
}));
export function addSimulatorPanel(workspace) {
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
    return together(simulator.session, panel, { delete: () => observer.disconnect() }, ...actionsOf(simulator), leavingHooks(simulator.session), on('unselect_project', () => simulator.forget()), workspace.watch((state) => simulator.follow(state)));
}
