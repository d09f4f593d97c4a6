// The stand-in's project: clips made of a .bbmodel's, saving, and undo of what a plugin adds to a step.
import { randomUUID } from 'node:crypto';

function animatorOf(animation, uuid, { keyframes = [], ...rest }) {
  const animator = { type: 'bone', channels: {}, ...rest, uuid, animation };
  animator.keyframes = keyframes.map((keyframe) => Object.assign(keyframe, { uuid: keyframe.uuid ?? randomUUID() }));
  for (const keyframe of animator.keyframes) {
    Object.defineProperty(keyframe, 'animator', { value: animator, configurable: true });
    animator[keyframe.channel] = [...(animator[keyframe.channel] ?? []), keyframe];
  }
  return animator;
}

/** Its keyframes are those of the model, so that a test changes both at once. */
class Animation {
  constructor(saved) {
    saved.uuid ??= randomUUID();
    const animators = Object.entries(saved.animators ?? {}).map(([uuid, one]) => [uuid, animatorOf(this, uuid, one)]);
    Object.assign(this, saved, { animators: Object.fromEntries(animators) });
  }

  getMaxLength() {
    return this.length;
  }
}

function undoSystem(host) {
  const [done, undone] = [[], []];
  const saveOf = (aspects) => {
    const save = { aspects };
    host.emit('create_undo_save', { save, aspects });
    return save;
  };
  const step = (from, to, side, name) => {
    const entry = from.pop();
    to.push(entry);
    host.emit('load_undo_save', { save: entry[side] });
    host.emit(name, { entry });
  };
  return {
    history: done,
    initEdit(aspects) {
      this.current_save = saveOf(aspects);
    },
    finishEdit(action, aspects = this.current_save.aspects) {
      host.emit('finish_edit', { aspects });
      done.push({ action, before: this.current_save, post: saveOf(aspects) });
      undone.length = 0;
      this.current_save = undefined;
      host.emit('finished_edit', { aspects });
    },
    undo: () => step(done, undone, 'before', 'undo'),
    redo: () => step(undone, done, 'post', 'redo'),
  };
}

const animatorsIn = ({ animations = [] }) => animations.flatMap(({ animators = {} }) => Object.values(animators));

export default function (host) {
  const compile = (options = {}) => {
    const { model: saved, export_options } = host.window.Project;
    const model = structuredClone({ ...saved, export_options });
    const { getUndoCopy } = host.window.Blockbench.Keyframe.prototype;
    const [rows, copies] = [saved, model].map(animatorsIn);
    for (const [index, { keyframes }] of rows.entries()) {
      if (keyframes) copies[index].keyframes = keyframes.map((keyframe) => getUndoCopy.call(keyframe));
    }
    host.emit('save_project', { model, options });
    return options.raw ? model : JSON.stringify(model);
  };
  const autoParseJSON = (text) => {
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  };
  host.window.Blockbench.Keyframe = class {
    getUndoCopy() {
      const { animator: _, ...members } = this;
      return JSON.parse(JSON.stringify(members));
    }
  };
  host.define({
    Animation,
    AnimationController: class {},
    NullObjectAnimator: class {},
    Animator: { animations: [] },
    Codecs: { project: { compile } },
    Group: Object.assign(class {}, { all: [] }),
    OutlinerNode: { uuids: {} },
    Texture: { all: [] },
    Undo: undoSystem(host),
    autoParseJSON,
    invertMolang: (molang) => `-${molang}`,
  });
}
