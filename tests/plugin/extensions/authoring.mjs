// The editor's keyframes, animators, locators and cubes, as far as a rig needs them.
import { randomUUID } from 'node:crypto';

class Animator {
  constructor(uuid, animation) {
    Object.assign(this, { uuid, animation });
    for (const channel of Object.keys(this.channels)) this[channel] = [];
  }

  get keyframes() {
    return Object.keys(this.channels).flatMap((channel) => this[channel]);
  }

  addKeyframe(data, uuid) {
    const row = this[data.channel];
    const remove = () => row.splice(row.indexOf(keyframe), 1);
    const keyframe = { ...data, uuid, animator: this, data_points: [{}], remove };
    row.push(keyframe);
    return keyframe;
  }
}

function emitter(host, kind) {
  const name = (event) => `${kind} ${event}`;
  const { on, removeListener } = host.window.Blockbench;
  return {
    on: (event, listener) => on(name(event), listener),
    removeListener: (event, listener) => removeListener(name(event), listener),
  };
}

function classes(host) {
  class EffectAnimator extends Animator {
    constructor(animation) {
      super(randomUUID(), animation);
    }
  }
  EffectAnimator.prototype.channels = { sound: {} };
  const Locator = Object.assign(class {}, { all: [] });
  Locator.prototype.menu = { addAction() {} };
  class Property {
    constructor(_owner, _type, name) {
      this.delete = host.track(`property ${name}`).delete;
    }
  }
  class Vue {
    static set = Reflect.set;
    $el = { remove() {} };
    $mount() {
      this.$destroy = host.track('component').delete;
      return this;
    }
  }
  return { EffectAnimator, NullObjectAnimator: Animator, Locator, Property, Vue, KeyframeDataPoint: class {} };
}

/** Gives the project that is being opened the objects that its file describes. */
function furnish({ window }) {
  const { Project, Locator, OutlinerNode, Texture, Cube } = window;
  const { elements = [], textures = [], outliner = [] } = Project.model;
  const parentOf = (uuid, entries) =>
    entries
      .map((entry) => entry.children && (entry.children.includes(uuid) ? entry : parentOf(uuid, entry.children)))
      .find(Boolean);
  Texture.all = textures.map((texture) => ({ ...texture, getMaterial: () => texture.name }));
  Locator.all = elements.filter(({ type }) => type === 'locator').map((saved) => ({ ...saved }));
  Cube.all = elements
    .filter(({ type }) => type === 'cube')
    .map(({ uuid, faces }) => {
      const texture = Texture.all[faces?.up?.texture];
      const up = { texture: texture?.uuid, getTexture: () => texture };
      return { parent: parentOf(uuid, outliner), faces: { up }, mesh: { material: texture?.name } };
    });
  for (const locator of Locator.all) OutlinerNode.uuids[locator.uuid] = locator;
  Object.assign(Project, { animations: window.Animator.animations, elements: Locator.all, view_mode: 'textured' });
  const keyframes = Project.animations.flatMap(({ animators }) =>
    Object.values(animators).flatMap((one) => one.keyframes),
  );
  for (const keyframe of keyframes) Object.defineProperty(keyframe, 'transform', { value: true, configurable: true });
  window.ModelProject.all = [Project];
}

export default function (host) {
  const { window } = host;
  class Keyframe extends window.Blockbench.Keyframe {
    getLerp(_other, _axis, amount) {
      return amount;
    }
  }

  const list = () => Object.assign([], { remove() {} });
  Object.assign(window.Blockbench, { Keyframe, Animation: window.Animation });
  Object.assign(window.Codecs.project, emitter(host, 'codec'));
  window.BarItems.reverse_keyframes = { click() {} };
  host.define({
    ...classes(host),
    Canvas: { ...window.Canvas, face_order: ['up'] },
    Cube: { all: [], preview_controller: emitter(host, 'cube') },
    Language: { data: {} },
    ModelProject: { all: [] },
    Outliner: { elements: [] },
    Timeline: { ...window.Timeline, selected: [], animators: list(), vue: { $forceUpdate() {} } },
    document: { addEventListener() {}, removeEventListener() {}, ...window.document },
    guid: randomUUID,
  });
  const emit = host.emit.bind(host);
  host.emit = (name, event) => {
    if (name === 'select_project') furnish(host);
    emit(name, event);
  };
}
