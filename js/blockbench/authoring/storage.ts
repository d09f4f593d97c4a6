// While the plugin runs, a rig's keyframes and settings are on the editor's own objects, so that moving, copying and
// undoing just work. In the file they are gathered in one place, which an editor without the plugin keeps as it is.
import { on, together } from '../host.js';
import { ProjectData } from '../project-data.js';
import type { Model } from '../source/model.js';
import {
  CHANNELS,
  channelOf,
  dataOf,
  editorChannel,
  holderOf,
  isEmpty,
  isWellFormed,
  KEY,
  type KeyData,
  type LocatorData,
  PROPERTY,
  type Rig,
  type Scattered,
  type Stored,
  type StoredAnimation,
  type StoredKey,
  savable,
  setData,
  trimmed,
  VERSION,
  withDefaults,
  withoutBlanks,
} from './data.js';
import { addChannelsTo, keysOn, LOCATOR_ANIMATOR, locatorAnimator, removeChannelsFrom } from './timeline.js';

const locatorsOf = (project: ModelProject): OutlinerElement[] =>
  project.elements.filter(({ type }) => type === 'locator');
const effectKeys = (animator: GeneralAnimator): _Keyframe[] =>
  Object.keys(CHANNELS).flatMap((name) => keysOn(animator, name));
const movingKeys = (animator: GeneralAnimator): _Keyframe[] => animator.keyframes.filter(({ transform }) => transform);

export const hasEffectKeys = ({ animations }: ModelProject): boolean =>
  animations.some(({ animators }) => Object.values(animators).some((animator) => effectKeys(animator).length > 0));

/** Those that have something to say. */
const byUuid = <T extends object>(entries: [string, T][]): Record<string, T> =>
  Object.fromEntries(entries.filter(([, value]) => !isEmpty(value)));

// ---- From the editor's objects ----

const storedKey = (keyframe: _Keyframe): StoredKey => ({
  uuid: keyframe.uuid,
  channel: channelOf(keyframe) ?? '',
  time: keyframe.time,
  color: keyframe.color >= 0 ? keyframe.color : undefined,
  data_points: [dataOf(holderOf(keyframe))],
});

function easingsOf(animation: _Animation): Record<string, KeyData> {
  const easings: Record<string, KeyData> = {};
  for (const keyframe of Object.values(animation.animators).flatMap(movingKeys)) {
    const data = dataOf<KeyData>(keyframe);
    if (!isEmpty(data)) easings[keyframe.uuid] = data;
  }
  return easings;
}

/** What is on the editor's objects is fit to be saved already, and thousands of easings would be slow to copy. */
function storedAnimation(animation: _Animation): StoredAnimation {
  const animators = Object.entries(animation.animators);
  return withoutBlanks({
    ...dataOf(animation),
    easings: easingsOf(animation),
    animators: byUuid(
      animators.map(([id, animator]) => [id, trimmed({ keyframes: effectKeys(animator).map(storedKey) })]),
    ),
  });
}

const gather = (project: ModelProject): Scattered =>
  withoutBlanks({
    locators: byUuid(locatorsOf(project).map((locator) => [locator.uuid, dataOf<LocatorData>(locator)])),
    animations: byUuid(project.animations.map((animation) => [animation.uuid, storedAnimation(animation)])),
  });

/** `owner` is a project or its file. One that has nothing of a rig gets nothing. */
function keep(owner: Model, scattered: Scattered): void {
  const stored: Stored | undefined = owner.export_options?.[KEY];
  if (!stored && isEmpty(scattered)) return;
  owner.export_options = {
    ...owner.export_options,
    [KEY]: { version: VERSION, ...withDefaults(stored), ...scattered },
  };
}

/** Takes out of a file what the editor has copied there from its objects. */
function tidy(model: Model): void {
  for (const element of model.elements ?? []) delete element[PROPERTY];
  for (const animation of model.animations ?? []) {
    delete animation[PROPERTY];
    for (const [id, animator] of Object.entries<Model>(animation.animators ?? {})) {
      if (animator.type === LOCATOR_ANIMATOR) delete animation.animators[id];
      animator.keyframes &&= animator.keyframes.filter((keyframe: StoredKey) => !channelOf(keyframe));
      for (const keyframe of animator.keyframes ?? []) delete keyframe[PROPERTY];
    }
  }
}

function strip(project: ModelProject): void {
  const holders: object[] = [...locatorsOf(project), ...project.animations];
  for (const animation of project.animations) {
    for (const [id, animator] of Object.entries(animation.animators)) {
      holders.push(...movingKeys(animator));
      removeChannelsFrom(animator);
      if (animator.type !== LOCATOR_ANIMATOR) continue;
      Timeline.animators.remove(animator);
      if (Timeline.selected_animator === animator) Timeline.selected_animator = null;
      delete animation.animators[id];
    }
  }
  for (const holder of holders) Reflect.deleteProperty(holder, PROPERTY);
}

// ---- To the editor's objects. What has been deleted since takes its data with it. ----

function animatorFor(animation: _Animation, id: string): GeneralAnimator | undefined {
  if (id === 'effects') animation.animators[id] ??= new EffectAnimator(animation as never);
  else if (OutlinerNode.uuids[id]?.type === 'locator') animation.animators[id] ??= locatorAnimator(id, animation);
  else return undefined;
  return addChannelsTo(animation.animators[id]);
}

function spreadAnimation(animation: _Animation, { easings = {}, animators = {}, ...settings }: StoredAnimation): void {
  setData(animation, settings);
  for (const keyframe of Object.values(animation.animators).flatMap(movingKeys)) {
    setData(keyframe, easings[keyframe.uuid] ?? {});
  }
  for (const [id, { keyframes = [] }] of Object.entries(animators)) {
    const animator = animatorFor(animation, id);
    for (const { uuid, channel, time, color, data_points } of keyframes) {
      const keyframe = animator?.addKeyframe({ channel: editorChannel(channel), time, color } as never, uuid);
      if (keyframe) setData(holderOf(keyframe), data_points[0] ?? {});
    }
  }
}

export class RigStorage implements Deletable {
  readonly #data = new ProjectData<Stored>(KEY, VERSION);
  /** The projects whose data is on their objects. */
  readonly #spread = new WeakSet<ModelProject>();
  readonly #hooks = together(
    this.#data,
    on<{ model: Model }>('save_project', ({ model }) => {
      if (!this.#spread.has(Project)) return;
      tidy(model);
      keep(model, gather(Project));
    }),
  );

  /** Data that is newer or damaged is left as it is, for the core to report. */
  get editable(): boolean {
    return !this.#data.newer && isWellFormed(this.#data.read() ?? {});
  }

  /** A copy. */
  read(): Rig {
    return withDefaults(this.editable ? this.#data.read() : undefined);
  }

  write(rig: Rig, label: string): void {
    if (JSON.stringify(rig) !== JSON.stringify(this.read())) this.#data.write(savable(rig), label);
  }

  /** For the open project, which is editable and has the timeline's channels. */
  spread(): void {
    const { locators, animations, ...rig } = this.#data.read() ?? {};
    if (locators || animations) {
      // Should this fail halfway, a save must keep what was stored, and not what has got through.
      this.#spread.delete(Project);
      for (const locator of locatorsOf(Project)) setData(locator, locators?.[locator.uuid] ?? {});
      for (const animation of Project.animations) spreadAnimation(animation, animations?.[animation.uuid] ?? {});
      this.#data.set(rig);
    }
    this.#spread.add(Project);
  }

  /** Leaves a project as an editor without the plugin would have loaded it. */
  collect(project: ModelProject): void {
    if (!this.#spread.delete(project)) return;
    const scattered = gather(project);
    if (!isEmpty(scattered)) keep(project, scattered);
    strip(project);
  }

  delete(): void {
    for (const project of ModelProject.all) this.collect(project);
    this.#hooks.delete();
  }
}
