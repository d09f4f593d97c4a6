import { isBlockbench4 } from '../host.js';
import { excerptIn } from '../source/located.js';
import { channelSpot, FORMULAS, itemsOfProject, keyframeSpot, reveal, sectionOf, spotOf, within, } from '../source/spot.js';
const EFFECTS = { timeline: 'timeline', sound_effects: 'sound', particle_effects: 'particle' };
const SECTIONS = {
    animations: 'animations',
    transitions: 'transitions',
    on_entry: 'on_entry',
    on_exit: 'on_exit',
    particle_effects: 'particles',
    sound_effects: 'sounds',
};
function inChannel(outer, animator, channel, rest) {
    const spot = channelSpot(outer, animator, channel);
    const time = Number(/^\.(\d+\.?\d*)/.exec(rest)?.[1] ?? 0);
    const keyframe = animator[channel]?.find((key) => Math.abs(key.time - time) < 1e-4);
    if (!keyframe)
        return spot;
    const axis = keyframe.transform ? 'XYZ'[Number(/\[(\d)\]$/.exec(rest)?.[1])] : undefined;
    return axis ? within(keyframeSpot(spot, keyframe), axis) : keyframeSpot(spot, keyframe);
}
function inClip(clip, rest) {
    const spot = spotOf(clip);
    const [, key = '', inner = ''] = /^\.(\w+)(.*)$/s.exec(rest) ?? [];
    const [label, effect] = [FORMULAS[key], EFFECTS[key]];
    if (label)
        return within(spot, label, { property: true });
    if (effect && clip.animators.effects)
        return inChannel(spot, clip.animators.effects, effect, inner);
    const [, name = '', channel, more = ''] = /^\.(.*?)(?:\.(rotation|position|scale)\b(.*))?$/s.exec(inner) ?? [];
    const animator = Object.values(clip.animators).find((bone) => bone.name.toLowerCase() === name.toLowerCase());
    if (key !== 'bones' || !animator)
        return spot;
    const bone = within(spot, animator.name, { animator });
    return channel ? inChannel(bone, animator, channel, more) : bone;
}
function inController(controller, rest) {
    const states = controller.states.filter(({ name }) => `${rest}.`.startsWith(`.states.${name}.`));
    const [state] = states.sort((a, b) => b.name.length - a.name.length);
    if (!state)
        return spotOf(controller);
    const spot = within(spotOf(controller), state.name, { state });
    const [, key = '', target] = /^\.(\w+)(?:\[\d+\]\.(.+))?/s.exec(rest.slice(`.states.${state.name}`.length)) ?? [];
    const label = key === 'transitions' && target ? `transition to ${target}` : key.replace('_', ' ');
    return key ? within(spot, label, { section: SECTIONS[key] }) : spot;
}
const spotIn = (item, rest) => item instanceof AnimationController ? inController(item, rest) : inClip(item, rest);
/** As Animation > Import would, so that saving on the desktop goes back to the same file. */
function importDefinition(pack, { section, name, file, json }) {
    const [place] = pack.places;
    const path = place ? PathModule.join(place, '..', file.path) : (file.path.split('/').pop() ?? '');
    const loader = (isBlockbench4() ? Animator : AnimationCodec.codecs.bedrock);
    const before = itemsOfProject();
    Undo.initEdit({ [section]: [] });
    try {
        loader.loadFile({ path, json: structuredClone({ [section]: json[section] }) }, [name]);
    }
    finally {
        Undo.finishEdit('Import from the pack', { [section]: itemsOfProject().filter((item) => !before.includes(item)) });
    }
    return itemsOfProject().find((item) => !before.includes(item));
}
/** `holders` are the items of the editor that stand for definitions of the pack. */
export function locateInPack(pack, diagnostic, holders) {
    const { file, line, path } = diagnostic;
    const excerpt = excerptIn(pack.line(file, line), diagnostic);
    const inFile = `${file.replace(/^[^/]*\//, '')}:${line}`;
    const definition = pack.definitionAt(file, path);
    if (!definition || !Format.animation_controllers)
        return { trail: [inFile], excerpt };
    const rest = path.slice(`${definition.section}.${definition.name}`.length);
    const holder = holders.get(definition);
    if (holder)
        return { trail: spotIn(holder, rest).trail, excerpt, reveal: () => reveal(spotIn(holder, rest)) };
    const isTaken = () => itemsOfProject().some((item) => item.name === definition.name && sectionOf(item) === definition.section);
    const open = () => {
        const item = isTaken() ? undefined : importDefinition(pack, definition);
        if (item)
            reveal(spotIn(item, rest));
    };
    return {
        trail: [definition.name, ...inFile.replace(/\/.*\//, '/').split('/')],
        excerpt,
        reveal: isTaken() ? undefined : open,
    };
}
