// Writes an animation as a file of the game's, or of GeckoLib's.
import { isBlockbench4 } from '../host.js';
import { effectOf, entriesOf, terminated, textOf } from './fields.js';
import { list, MappedFile, object, scalar, verbatim, withoutEmpty } from './mapped-file.js';
import { channelSpot, FORMULAS, keyframeSpot, rounded, spotOf, within } from './spot.js';
const AXES = ['x', 'y', 'z'];
/** The channels of a bone, with the axes on which the editor's sign is not the file's. */
const CHANNELS = { rotation: 'xy', position: 'x', scale: '' };
const isNumber = (text) => Number.isFinite(Number(text));
const isFlipped = ({ channel }, axis) => !isBlockbench4() && CHANNELS[channel].includes(axis);
/** As a whole, so that a condition keeps its meaning. Statements without a `return` are 0 on either side. */
const negated = (molang) => /;|^return\b/i.test(molang) ? molang.replace(/\breturn\b\s*([^;]+)/gi, 'return -($1)') : `-(${molang})`;
const inOrder = (keyframes = []) => [...keyframes].sort((a, b) => a.time - b.time);
/** A channel's keyframes by time. */
function timed(animator, channel, outer, write) {
    const spot = channelSpot(outer, animator, channel);
    const taken = new Set();
    return inOrder(animator[channel]).flatMap((keyframe, index, all) => {
        // Spelt apart, two keyframes at one time are reported as that, and not as a key that JSON has twice.
        let key = keyframe.time.toFixed(4);
        while (taken.has(key))
            key += '0';
        taken.add(key);
        return write(key, keyframe, keyframeSpot(spot, keyframe), all[index - 1]);
    });
}
function axisValue(point, axis, spot, { originals, purpose }) {
    const held = textOf(point[axis]) || '0';
    if (!spot.keyframe || !isFlipped(spot.keyframe, axis))
        return isNumber(held) ? Number(held) : held;
    if (isNumber(held))
        return -Number(held);
    return originals.find(spot.item, held) ?? (purpose === 'play' ? negated(held) : held);
}
function vector(key, point, spot, writing) {
    // An import spreads one value over the axes without turning it, and a typed one is checked once.
    const held = textOf(point.x);
    const isOne = !isNumber(held) && AXES.every((axis) => textOf(point[axis]) === held);
    if (isOne && writing.purpose === 'check')
        return scalar(key, held, spot);
    const whole = spot.keyframe && writing.originals.isSingle(spot.keyframe, point);
    if (whole)
        return scalar(key, isNumber(held) ? Number(held) : held, spot);
    const axes = AXES.map((axis) => {
        const value = axisValue(point, axis, spot, writing);
        return scalar(undefined, value, typeof value === 'number' ? undefined : within(spot, axis.toUpperCase()));
    });
    return list(key, axes, spot);
}
/** The game has no bezier curves, so the editor saves them as a keyframe for each step of the clip's snapping. */
function bezierBetween(from, to, { snapping }) {
    const count = Math.min(Math.round((to.time - from.time) * snapping), 1000);
    return Array.from({ length: Math.max(count - 1, 0) }, (_, index) => {
        const share = (index + 1) / count;
        const values = AXES.map((axis) => to.getBezierLerp(from, to, axis, share) * (isFlipped(to, axis) ? -1 : 1));
        return verbatim((from.time + (to.time - from.time) * share).toFixed(4), values);
    });
}
function transform(key, keyframe, spot, previous, writing) {
    const [first, second] = keyframe.data_points;
    if (!first)
        return object(key, [], spot);
    const smooth = keyframe.interpolation === 'catmullrom';
    const held = writing.purpose === 'play' && previous?.interpolation === 'step' ? previous.data_points.at(-1) : undefined;
    const { easing, easingArgs } = keyframe;
    if (easing && Format.id.includes('geckolib') && !second && !smooth) {
        const members = [
            vector('vector', first, spot, writing),
            scalar('easing', easing),
            verbatim('easingArgs', easingArgs),
        ];
        return object(key, withoutEmpty(members), spot);
    }
    if (!second && !smooth && !held)
        return vector(key, first, spot, writing);
    const members = [
        vector('pre', held ?? first, second ? within(spot, 'pre') : spot, writing),
        vector('post', second ?? first, second ? within(spot, 'post') : spot, writing),
        scalar('lerp_mode', smooth ? 'catmullrom' : 'linear'),
    ];
    return object(key, members, spot);
}
function bone(animator, clip, writing) {
    const spot = within(clip, textOf(animator.name), { animator });
    const write = (key, keyframe, at, previous) => {
        const kinds = [previous?.interpolation, keyframe.interpolation];
        const curved = writing.purpose === 'play' && kinds.includes('bezier') && kinds[0] !== 'step';
        const between = curved && previous && !kinds.includes('catmullrom');
        return [
            ...(between ? bezierBetween(previous, keyframe, animator.animation) : []),
            transform(key, keyframe, at, previous, writing),
        ];
    };
    const channels = Object.keys(CHANNELS).map((channel) => object(channel, timed(animator, channel, spot, write)));
    if (animator.rotation_global)
        channels.push(verbatim('relative_to', { rotation: 'entity' }));
    // The name of a null object reaches no file.
    return object(animator.type === 'bone' ? animator.name : animator.uuid, withoutEmpty(channels), spot);
}
function effects(animator, clip) {
    const section = (name, channel, read) => {
        const write = (key, keyframe, spot) => list(key, keyframe.data_points.flatMap(read), spot);
        return object(name, withoutEmpty(timed(animator, channel, clip, write)));
    };
    return withoutEmpty([
        section('particle_effects', 'particle', (point) => effectOf(point.effect, point.locator, terminated(textOf(point.script)), point.bind_to_actor)),
        section('sound_effects', 'sound', (point) => effectOf(point.effect, point.locator, '')),
        section('timeline', 'timeline', (point) => entriesOf(textOf(point.script))),
    ]);
}
function formulas(clip, spot) {
    const fields = Object.keys(FORMULAS);
    return withoutEmpty(fields.map((field) => scalar(field, textOf(clip[field]), within(spot, FORMULAS[field], { property: true }))));
}
function loopOf(clip, posed) {
    if (clip.loop === 'hold')
        return 'hold_on_last_frame';
    // The editor saves a pose without a length as a loop, so that it shows.
    return clip.loop === 'loop' || (posed && clip.getMaxLength() === 0);
}
export function writeClip(clip, writing) {
    const spot = spotOf(clip);
    const { effects: effectAnimator, ...animators } = clip.animators;
    const bones = withoutEmpty(Object.values(animators).map((animator) => bone(animator, spot, writing)));
    const members = withoutEmpty([
        scalar('loop', loopOf(clip, bones.length > 0)),
        ...(clip.length ? [scalar('animation_length', rounded(clip.length))] : []),
        scalar('override_previous_animation', clip.override || ''),
        ...formulas(clip, spot),
        object('bones', bones),
        ...(effectAnimator ? effects(effectAnimator, spot) : []),
    ]);
    return new MappedFile([scalar('format_version', '1.8.0'), object('animations', [object(clip.name, members)])], spot);
}
