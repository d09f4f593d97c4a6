// Writes an animation as a file to be checked. Values keep the editor's signs, and step and bezier keyframes are
// written as linear ones: no check depends on either, and Molang stays as it was typed.
import { effectOf, entriesOf, terminated, textOf } from './fields.js';
import { list, MappedFile, type Node, object, scalar, withoutEmpty } from './mapped-file.js';
import type { Originals } from './originals.js';
import { type Spot, spotOf, within } from './spot.js';

/** What the project's animations are made for. */
export type Target = 'bedrock' | 'geckolib' | 'other';

const AXES = ['x', 'y', 'z'] as const;
/** The channels of a bone, with the axes that an import negates. */
const CHANNELS = { rotation: 'xy', position: 'x', scale: '' };
const FORMULAS = {
  anim_time_update: 'Anim Time Update',
  blend_weight: 'Blend Weight',
  start_delay: 'Start Delay',
  loop_delay: 'Loop Delay',
} as const;

const rounded = (seconds: number): number => Number(seconds.toFixed(4));

/** A channel's keyframes by time. `write` gives the node of one, or none. */
function timed(animator: GeneralAnimator, channel: string, outer: Spot, write: KeyframeWriter): Node[] {
  const keyframes: _Keyframe[] = [...(animator[channel] ?? [])];
  const channelSpot = within(outer, channel, { animator });
  const taken = new Set<string>();
  return keyframes
    .sort((a, b) => a.time - b.time)
    .map((keyframe) => {
      // Spelt apart, two keyframes at one time are reported as that, and not as a key that JSON has twice.
      let key = keyframe.time.toFixed(4);
      while (taken.has(key)) key += '0';
      taken.add(key);
      return write(key, keyframe, within(channelSpot, `${rounded(keyframe.time)} s`, { keyframe }));
    });
}
type KeyframeWriter = (key: string, keyframe: _Keyframe, spot: Spot) => Node;

function vector(key: string, point: KeyframeDataPoint, spot: Spot, originals: Originals): Node {
  const negated = CHANNELS[spot.keyframe?.channel as keyof typeof CHANNELS];
  const values = AXES.map((axis) => {
    const held = textOf(point[axis]) || '0';
    return negated.includes(axis) ? originals.recall(spot.item, held) : held;
  });
  const [first = '0'] = values;
  // One formula on all axes is one mistake at most.
  if (values.every((value) => value === first)) return scalar(key, first, spot);
  const axes = values.map((value, axis) =>
    scalar(undefined, value, Number.isFinite(Number(value)) ? undefined : within(spot, 'XYZ'.charAt(axis))),
  );
  return list(key, axes, spot);
}

function transform(key: string, keyframe: _Keyframe, spot: Spot, originals: Originals): Node {
  const [pre, post] = keyframe.data_points;
  if (!pre) return object(key, [], spot);
  const smooth = keyframe.interpolation === 'catmullrom';
  if (!post && !smooth) return vector(key, pre, spot, originals);
  const members = [
    vector('pre', pre, post ? within(spot, 'pre') : spot, originals),
    vector('post', post ?? pre, post ? within(spot, 'post') : spot, originals),
    scalar('lerp_mode', smooth ? 'catmullrom' : 'linear'),
  ];
  return object(key, members, spot);
}

function bone(animator: GeneralAnimator, clip: Spot, target: Target, originals: Originals): Node {
  const spot = within(clip, textOf(animator.name), { animator });
  const write: KeyframeWriter = (key, keyframe, at) => transform(key, keyframe, at, originals);
  const channels = Object.keys(CHANNELS).map((channel) => object(channel, timed(animator, channel, spot, write)));
  // Other formats let bones share a name, and the name of a null object reaches no file.
  const named = target === 'bedrock' && animator.type === 'bone';
  return object(named ? animator.name : animator.uuid, withoutEmpty(channels), spot);
}

function effects(animator: GeneralAnimator, clip: Spot): Node[] {
  const section = (name: string, channel: string, read: (point: KeyframeDataPoint) => Node[]): Node => {
    const write: KeyframeWriter = (key, keyframe, spot) => list(key, keyframe.data_points.flatMap(read), spot);
    return object(name, withoutEmpty(timed(animator, channel, clip, write)));
  };
  return withoutEmpty([
    section('particle_effects', 'particle', (point) =>
      effectOf(point.effect, point.locator, terminated(textOf(point.script))),
    ),
    section('sound_effects', 'sound', (point) => effectOf(point.effect, point.locator, '')),
    section('timeline', 'timeline', (point) => entriesOf(textOf(point.script))),
  ]);
}

function formulas(clip: _Animation, spot: Spot): Node[] {
  const fields = Object.keys(FORMULAS) as (keyof typeof FORMULAS)[];
  return withoutEmpty(
    fields.map((field) => scalar(field, textOf(clip[field]), within(spot, FORMULAS[field], { property: true }))),
  );
}

function loopOf(clip: _Animation, posed: boolean): string | boolean {
  if (clip.loop === 'hold') return 'hold_on_last_frame';
  // The editor saves a pose without a length as a loop, so that it shows.
  return clip.loop === 'loop' || (posed && clip.getMaxLength() === 0);
}

export function writeClip(clip: _Animation, target: Target, originals: Originals): MappedFile {
  const spot = spotOf(clip);
  const { effects: effectAnimator, ...animators } = clip.animators;
  const bones = withoutEmpty(Object.values(animators).map((animator) => bone(animator, spot, target, originals)));
  const clock = formulas(clip, spot);
  if (target === 'other') {
    // The lenient dialect reads no clock formulas, but the editor does. As channels, their Molang is still checked.
    bones.push(...clock.splice(0).map((formula) => object(formula.key, [{ ...formula, key: 'position' }])));
  }
  const members = withoutEmpty([
    scalar('loop', loopOf(clip, bones.length > 0)),
    ...(clip.length ? [scalar('animation_length', rounded(clip.length))] : []),
    ...clock,
    object('bones', bones),
    ...(effectAnimator ? effects(effectAnimator, spot) : []),
  ]);
  return new MappedFile([scalar('format_version', '1.8.0'), object('animations', [object(clip.name, members)])], spot);
}
