// A stand-in for Blockbench, with just enough of it to run dist/rigsmith.js in Node. It draws nothing.
// Each file in extensions/ adds what one part of the plugin needs: `export default (host) => { ... }`.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import vm from 'node:vm';

export const PLUGIN = fileURLToPath(new URL('../../dist/rigsmith.js', import.meta.url));
const EXTENSIONS = new URL('extensions/', import.meta.url);
/** Longer than the plugin waits after an event. Timers fire in order, however slow the machine is. */
const SETTLE_MS = 90;

/** Values that the plugin made belong to another realm, which a strict comparison would mind. */
export const plain = (value) => JSON.parse(JSON.stringify(value));

const BUILT_INS = {
  ...{ console, setTimeout, clearTimeout, setInterval, clearInterval, queueMicrotask, structuredClone, performance },
  ...{ TextEncoder, TextDecoder, URL, Blob, atob, btoa, Uint8Array, ArrayBuffer, Response, DecompressionStream },
};

export class Host {
  /** Everything that the plugin has added and not deleted, as `kind id`. */
  added = [];
  /** The dialogs that are open, the topmost last. */
  dialogs = [];
  /** What was handed to `Blockbench.export`. */
  downloads = [];
  /** What the next `Blockbench.import` or `pickDirectory` gives. */
  picked = undefined;
  listeners = new Map();

  /** `desktop` is the major version of the desktop app to stand for. Without it, this is the web app of version 5. */
  constructor({ desktop } = {}) {
    this.desktop = desktop;
    this.window = vm.createContext({ ...BUILT_INS, isApp: Boolean(desktop), Project: 0, Format: 0 });
    this.window.window = this.window;
    /** What version 5 passes as `requireNativeModule` and `require`. */
    this.restrictedRequire = undefined;
  }

  /** Adds globals. */
  define(globals) {
    Object.assign(this.window, globals);
  }

  /** Notes something until the returned `delete` is called. */
  track(name, onDelete = () => {}) {
    let live = true;
    this.added.push(name);
    return {
      delete: () => {
        if (live) this.added.splice(this.added.indexOf(name), 1);
        live = false;
        onDelete();
      },
    };
  }

  emit(name, event = {}) {
    for (const listener of [...(this.listeners.get(name) ?? [])]) listener(event);
  }

  async load() {
    const parameters = this.desktop === 4 ? [] : ['requireNativeModule', 'require'];
    const run = vm.compileFunction(fs.readFileSync(PLUGIN, 'utf8'), parameters, { parsingContext: this.window });
    run(this.restrictedRequire, this.restrictedRequire);
    this.plugin.onload();
    await this.until(() => this.problems().notice !== 'Starting…');
    await this.settle();
  }

  unload() {
    this.plugin.onunload();
  }

  async settle() {
    await sleep(SETTLE_MS);
    await this.until(() => this.window.Panels.rigsmith_problems?.node['aria-busy'] !== 'true');
  }

  async until(condition) {
    for (const end = Date.now() + 60_000; !condition(); await sleep(5)) {
      if (Date.now() > end) throw new Error(`It did not come about that ${condition}`);
    }
  }

  /** Opens a project in Animate mode. `model` is what saving it would write, and gives it its clips. */
  async open(format, model = {}) {
    const { window } = this;
    window.Format = { id: format, animation_controllers: format.includes('bedrock') };
    const project = { name: 'model', save_path: '', uuid: randomUUID(), animation_controllers: [], model };
    window.Project = { ...project, export_options: structuredClone(model.export_options ?? {}) };
    window.Animator.animations = (model.animations ?? []).map((clip) => new window.Animation(clip));
    this.emit('select_project', { project: window.Project });
    await this.settle();
  }

  /** The data, computed values and methods of a panel, as its template would see them. */
  panel(id) {
    return this.window.Panels[id].inside_vue;
  }

  problems() {
    const { notice, rows, engine, pack } = this.panel('rigsmith_problems').view;
    return plain({ notice: notice?.title, rows, engine: engine.name, pack });
  }

  click(id) {
    return this.window.BarItems[id].click();
  }

  /** Confirms the topmost dialog, with the values that its form begins with and then `values`. */
  confirm(values = {}) {
    const dialog = this.dialogs.pop();
    const first = Object.entries(dialog.form ?? {}).map(([key, field]) => [key, field.value ?? field.default]);
    dialog.onConfirm?.({ ...Object.fromEntries(first), ...values });
  }

  /** Waits for the plugin's message box, and closes it. */
  async message() {
    await this.until(() => this.dialogs.at(-1)?.id === 'rigsmith_message');
    const { title, component } = this.dialogs.pop();
    return plain({ title, lines: component.data().lines });
  }
}

/** For `before`: each instance of the engine's WebAssembly is replaced by what `wrap` makes of it. */
export function wrappingEngine(wrap) {
  const instantiate = async (...given) => wrap(await WebAssembly.instantiate(...given));
  return (host) => host.define({ WebAssembly: Object.create(WebAssembly, { instantiate: { value: instantiate } }) });
}

/** `before(host)` runs when the stand-in is complete and the plugin is not yet loaded. */
export async function startHost({ before, ...options } = {}) {
  const host = new Host(options);
  const names = fs.existsSync(EXTENSIONS) ? fs.readdirSync(EXTENSIONS) : [];
  const files = names.map((name) => new URL(name, EXTENSIONS));
  const basics = ['stand-in/editor.mjs', 'stand-in/project.mjs', 'stand-in/desktop.mjs', 'stand-in/worker.mjs'];
  for (const file of [...basics.map((name) => new URL(name, import.meta.url)), ...files]) {
    (await import(file)).default(host);
  }
  before?.(host);
  await host.load();
  return host;
}
