// The rows of the timeline that hold a rig's effects, and the property that holds the data of each thing.
import { together } from '../host.js';
import { CHANNELS, channelOf, editorChannel, PROPERTY } from './data.js';
import { editorClass, override, wrap } from './override.js';
export const LOCATOR_ANIMATOR = 'rigsmith_locator';
const NOTHING = Object.freeze({});
const rowsOf = (animator) => animator;
const rowFor = (channel) => ({
    name: CHANNELS[channel],
    mutable: false,
    transform: false,
    max_data_points: 1,
});
export const keysOn = (animator, channel) => rowsOf(animator)[editorChannel(channel)] ?? [];
/** An animator only makes the rows that there were when it was made. */
export function addChannelsTo(animator) {
    for (const channel of Object.keys(animator.channels)) {
        if (channelOf({ channel }) && !rowsOf(animator)[channel])
            Vue.set(animator, channel, []);
    }
    return animator;
}
export function removeChannelsFrom(animator) {
    for (const channel of Object.keys(CHANNELS)) {
        for (const keyframe of [...keysOn(animator, channel)])
            keyframe.remove();
        delete rowsOf(animator)[editorChannel(channel)];
    }
}
/** The editor expects every node's animator to have a bone's rows, so this one has them, hidden and empty. */
function makeLocatorAnimator() {
    class LocatorAnimator extends NullObjectAnimator {
        constructor(uuid, animation, name = '') {
            super(uuid, animation, name);
            Object.assign(this, { position: [], rotation: [], scale: [] });
        }
        displayFrame() { }
    }
    const channels = { [editorChannel('function')]: rowFor('function') };
    Object.assign(LocatorAnimator.prototype, { type: LOCATOR_ANIMATOR, channels, applyAnimationPreset: undefined });
    return LocatorAnimator;
}
let LocatorAnimator;
const locatorAnimatorClass = () => (LocatorAnimator ??= makeLocatorAnimator());
export const locatorAnimator = (uuid, animation) => new (locatorAnimatorClass())(uuid, animation);
function animateLocators() {
    return together(override(Locator, 'animator', locatorAnimatorClass()), wrap(Locator.prototype, 'select', (select) => {
        return function (...values) {
            const result = select.apply(this, values);
            const animator = Modes.animate
                ? Animator.selected?.getBoneAnimator(this)
                : undefined;
            animator?.select(true);
            return result;
        };
    }), 
    // The editor drops a deleted node's keyframes, and undoing does not bring them back.
    wrap(Locator.prototype, 'remove', (remove) => {
        return function (...values) {
            const kept = Project.animations.map(({ animators }) => [animators, animators[this.uuid]]);
            const result = remove.apply(this, values);
            for (const [animators, animator] of kept)
                if (animator?.keyframes.length)
                    animators[this.uuid] = animator;
            return result;
        };
    }), 
    // A locator moves with its group, so while animating there is nothing to drag.
    wrap(Transformer, 'attach', (attach) => {
        return function (node) {
            return Modes.animate && node?.type === 'locator' ? this.detach() : attach.call(this, node);
        };
    }));
}
export function addEffectRows() {
    const channels = EffectAnimator.prototype.channels;
    const others = Object.entries(channels);
    const rows = Object.keys(CHANNELS).map((name) => override(channels, editorChannel(name), rowFor(name)));
    // The timeline goes by the order of the keys, and is often too low for more than these three.
    for (const [name, row] of others)
        if (delete channels[name])
            channels[name] = row;
    for (const { animators } of Project.animations)
        if (animators.effects)
            addChannelsTo(animators.effects);
    // Version 4 looks a row's name up for the Keyframe panel.
    const names = Object.entries(CHANNELS).map(([name, label]) => override(Language.data, `timeline.${editorChannel(name)}`, label));
    const redraw = () => Timeline.vue.$forceUpdate();
    redraw();
    return together({ delete: redraw }, ...rows, ...names, animateLocators());
}
export function addProperties() {
    const add = (owner, condition) => new Property(owner, 'instance', PROPERTY, {
        default: () => NOTHING,
        exposed: false,
        condition: condition,
    });
    return together(add(editorClass('Animation')), add(Locator), add(editorClass('Keyframe'), (keyframe) => keyframe.transform), add(KeyframeDataPoint, (point) => channelOf(point.keyframe)));
}
