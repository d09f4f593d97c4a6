// The stand-in's events, panels, dialogs, actions and validator.

/** What Vue makes of a component, without drawing or watching. */
function instantiate({ data, methods = {}, computed = {} }) {
  const instance = data?.() ?? {};
  for (const [name, method] of Object.entries(methods)) instance[name] = method.bind(instance);
  for (const [name, get] of Object.entries(computed)) Object.defineProperty(instance, name, get.get ? get : { get });
  return Object.assign(instance, { $destroy() {}, $nextTick: (work) => Promise.resolve().then(work), $refs: {} });
}

function events(host) {
  const tracked = new Map();
  const removeListener = (name, listener) => {
    if (host.listeners.get(name)?.delete(listener)) tracked.get(name).pop().delete();
  };
  const on = (name, listener) => {
    host.listeners.set(name, (host.listeners.get(name) ?? new Set()).add(listener));
    tracked.set(name, [...(tracked.get(name) ?? []), host.track(`listener ${name}`)]);
    return { delete: () => removeListener(name, listener) };
  };
  return { on, removeListener, dispatchEvent: (name, event) => host.emit(name, event) };
}

/** A class whose instances are in `all`, by id, until they are deleted. */
const registered = (host, kind, all) =>
  class {
    constructor(id, options) {
      Object.assign(this, options, { id });
      all[id] = this;
      this.delete = host.track(`${kind} ${id}`, () => delete all[id]).delete;
    }
  };

function widgets(host) {
  const [Panels, BarItems, checks] = [{}, {}, {}];
  class Panel extends registered(host, 'panel', Panels) {
    inside_vue = instantiate(this.component);
    node = {
      setAttribute(name, value) {
        this[name] = value;
      },
      querySelector() {},
      querySelectorAll: () => [],
    };
    fold() {}
    on() {}
  }
  class Action extends registered(host, 'action', BarItems) {
    trigger(event) {
      return this.click(event);
    }
  }
  class ValidatorCheck extends registered(host, 'check', checks) {
    errors = [];
    fail(error) {
      this.errors.push(error);
    }
    update() {
      this.errors = [];
      this.run();
    }
  }
  const Setting = registered(host, 'setting', {});
  class Dialog {
    constructor(id, options) {
      Object.assign(this, typeof id === 'string' ? { id, ...options } : id);
    }
    show() {
      host.dialogs.push(this);
      return this;
    }
    hide() {
      host.dialogs = host.dialogs.filter((dialog) => dialog !== this);
    }
    delete() {}
  }
  return { Panels, BarItems, Panel, Action, Setting, ValidatorCheck, Dialog, Validator: { checks, validate() {} } };
}

export default function (host) {
  const { on, removeListener, dispatchEvent } = events(host);
  const version = host.desktop ?? 5;
  const storage = new Map();
  const register = (id, plugin) => {
    host.plugin = { id, ...plugin };
  };
  host.define({
    ...widgets(host),
    BBPlugin: { register },
    Blockbench: {
      ...{ on, removeListener, dispatchEvent },
      isOlderThan: (other) => Number.parseFloat(other) > version + 0.12,
      addCSS: () => host.track('style'),
      export: (options) => host.downloads.push(options),
      import: (_, callback) => host.picked && callback(host.picked),
      pickDirectory: () => host.picked,
      showQuickMessage() {},
    },
    MenuBar: { addAction() {} },
    Modes: { animate: true, options: {} },
    updateInterfacePanels() {},
    requestAnimationFrame: (work) => setTimeout(work),
    cancelAnimationFrame: clearTimeout,
    addEventListener: (name, listener) => on(`window ${name}`, listener),
    removeEventListener: (name, listener) => removeListener(`window ${name}`, listener),
    localStorage: { getItem: (key) => storage.get(key) ?? null, setItem: (key, value) => storage.set(key, value) },
  });
}
