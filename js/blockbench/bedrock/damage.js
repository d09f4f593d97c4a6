import { channelSpot, keyframeSpot, spotOf, within } from '../source/spot.js';
import { meansTheSame } from './molang.js';
const shown = (value) => JSON.stringify(value);
const changed = (meant, saved, effect = '') => `Blockbench saved ${shown(meant)} as ${shown(saved)}${effect && `, ${effect}`}`;
const listOf = (entries) => (entries === undefined ? [] : [entries].flat());
const axesOf = (value) => (Array.isArray(value) ? value : Array(3).fill(value));
const isKeyed = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
/** `holder[key]` is the saved vector. Plain numbers on their own axes come through unharmed. */
function inVector(engine, meant, holder, key, spot) {
    if (meant === undefined || holder[key] === undefined)
        return [];
    const [ours, theirs] = [axesOf(meant), axesOf(holder[key])];
    const isPlain = (value) => Array.isArray(meant) && typeof value === 'number';
    const wrong = [0, 1, 2].filter((i) => !isPlain(ours[i]) && !meansTheSame(engine, ours[i] ?? 0, theirs[i]));
    if (wrong.length > 0 && !Array.isArray(meant)) {
        const message = changed(meant, holder[key], 'which turns the other way');
        return [{ spot, message, mend: () => Object.assign(holder, { [key]: ours }) }];
    }
    return wrong.map((axis) => ({
        spot: within(spot, 'XYZ'.charAt(axis)),
        message: changed(ours[axis], theirs[axis], 'which does not mean the same'),
        mend: () => Object.assign(theirs, { [axis]: ours[axis] }),
    }));
}
function inChannel(engine, meant, bone, keyframes, spot) {
    return keyframes.flatMap((keyframe) => {
        const { channel, time } = keyframe;
        // The editor saves a channel with one keyframe as its value alone.
        const [holder, key] = isKeyed(bone[channel]) ? [bone[channel], keyframe.getTimecodeString()] : [bone, channel];
        const [ours, theirs, at] = [meant[time.toFixed(4)], holder[key], keyframeSpot(spot, keyframe)];
        const side = (name) => (isKeyed(ours) ? ours[name] : ours);
        if (!isKeyed(theirs))
            return inVector(engine, side('post'), holder, key, at);
        return ['pre', 'post'].flatMap((name) => inVector(engine, side(name), theirs, name, at));
    });
}
/** Molang may gain a `;` and be spread over more entries. A command or an event must stay as it is. */
function inEntries(meant, holder, key, spot) {
    const gist = (entries) => listOf(entries)
        .map((entry) => String(entry).trim())
        .flatMap((entry) => (/^[/@]/.test(entry) ? [entry] : entry.split(';').map((part) => part.trim())))
        .filter(Boolean);
    const saved = holder?.[key];
    if (!holder || shown(gist(meant)) === shown(gist(saved)))
        return [];
    const only = (entries, others) => {
        const left = listOf(entries).filter((entry) => !listOf(others).includes(entry));
        return left.length === 1 ? left[0] : left;
    };
    const message = changed(only(meant, saved), only(saved, meant));
    return [{ spot, message, mend: () => Object.assign(holder, { [key]: meant }) }];
}
export function damageToClip(engine, clip, meant, saved) {
    const { effects, ...animators } = clip.animators;
    const inBones = Object.values(animators).flatMap((animator) => ['rotation', 'position'].flatMap((channel) => {
        const [ours, bone] = [meant.bones?.[animator.name]?.[channel], saved.bones?.[animator.name]];
        const spot = channelSpot(within(spotOf(clip), animator.name), animator, channel);
        return ours && bone ? inChannel(engine, ours, bone, animator[channel], spot) : [];
    }));
    const inTimeline = (effects?.timeline ?? []).flatMap((keyframe) => {
        const spot = keyframeSpot(channelSpot(spotOf(clip), keyframe.animator, 'timeline'), keyframe);
        return inEntries(meant.timeline?.[keyframe.time.toFixed(4)], saved.timeline, keyframe.getTimecodeString(), spot);
    });
    return [...inBones, ...inTimeline];
}
function inState(meant, saved, spot) {
    const scripts = ['on_entry', 'on_exit'].flatMap((section) => inEntries(meant[section], saved, section, within(spot, section.replace('_', ' '), { section })));
    const transitions = listOf(meant.transitions).flatMap((transition, index) => {
        const [[target], [savedTarget]] = [Object.keys(transition), Object.keys(saved.transitions?.[index] ?? {})];
        if (target === savedTarget)
            return [];
        const message = `Blockbench saved the transition to ${shown(target)} as one to ${shown(savedTarget)}`;
        const mend = () => void saved.transitions.splice(index, 1, transition);
        return [{ spot: within(spot, `transition to ${target}`, { section: 'transitions' }), message, mend }];
    });
    const message = `Blockbench left out this state's variables: ${Object.keys(meant.variables ?? {}).join(', ')}`;
    const mend = () => void Object.assign(saved, { variables: meant.variables });
    return [...scripts, ...transitions, ...(meant.variables && !saved.variables ? [{ spot, message, mend }] : [])];
}
export function damageToController(controller, meant, saved) {
    return controller.states.flatMap((state) => {
        const [ours, theirs] = [meant.states?.[state.name], saved.states?.[state.name]];
        return ours && theirs ? inState(ours, theirs, within(spotOf(controller), state.name, { state })) : [];
    });
}
