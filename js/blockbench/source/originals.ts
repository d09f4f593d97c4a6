// Importing a file changes some of its text: Molang is negated by editing it, entries are joined by commas, and the
// name of a state that cannot be found is forgotten. This keeps what the author wrote, until they edit that field.
import { textOf } from './fields.js';

interface WrittenState {
  on_entry?: unknown;
  on_exit?: unknown;
  transitions?: object[];
}

interface ClipImport {
  animation: _Animation;
  json: { animations?: Record<string, { bones?: unknown }> };
}

interface ControllerImport {
  animation_controller: AnimationController;
  json: { animation_controllers?: Record<string, { initial_state?: unknown; states?: Record<string, WrittenState> }> };
}

function stringsIn(json: unknown): string[] {
  if (typeof json === 'string') return [json];
  return json && typeof json === 'object' ? Object.values(json).flatMap(stringsIn) : [];
}

export class Originals implements Deletable {
  /** Owners are named by their UUIDs, because undo replaces the objects. */
  readonly #byProject = new WeakMap<ModelProject, Map<string, string>>();
  readonly #hooks = [
    Blockbench.on('load_animation', (event) => this.#keepClip(event as unknown as ClipImport)),
    Blockbench.on('load_animation_controller', (event) => this.#keepController(event as unknown as ControllerImport)),
  ];

  /** What the file had, if the import made `held` of it for this clip, controller, state or transition; else `held`. */
  recall(owner: { uuid: string }, held: string): string {
    return (Project ? this.#byProject.get(Project)?.get(`${owner.uuid} ${held}`) : undefined) ?? held;
  }

  delete(): void {
    for (const hook of this.#hooks) hook.delete();
  }

  #keep(owner: { uuid: string }, held: string, written: string): void {
    if (!Project) return;
    const texts = this.#byProject.get(Project) ?? new Map<string, string>();
    this.#byProject.set(Project, texts.set(`${owner.uuid} ${held}`, written));
  }

  #keepClip({ animation, json }: ClipImport): void {
    for (const written of stringsIn(json.animations?.[animation.saved_name ?? animation.name]?.bones)) {
      this.#keep(animation, textOf(invertMolang(written)), written);
    }
  }

  #keepController({ animation_controller: controller, json }: ControllerImport): void {
    const { states, initial_state } = json.animation_controllers?.[controller.saved_name ?? controller.name] ?? {};
    if (!controller.initial_state) this.#keep(controller, '', textOf(initial_state));
    for (const state of controller.states) {
      const written = states?.[state.name];
      if (!written) continue;
      for (const section of ['on_entry', 'on_exit'] as const) {
        if (state[section]) this.#keep(state, textOf(state[section]), stringsIn(written[section]).join('\n'));
      }
      for (const [index, transition] of state.transitions.entries()) {
        const [target = ''] = Object.keys(written.transitions?.[index] ?? {});
        this.#keep(transition, '', target === state.name ? state.uuid : target);
      }
    }
  }
}
