import { channelSpot, keyframeSpot, locatedAt, spotOf, within } from '../source/spot.js';
import { CHANNELS, channelOf, KEY } from './data.js';
import { showLocatorSettings } from './locators.js';
function keyframeIn(animation, uuid) {
    const keyframe = Object.values(animation.animators)
        .flatMap(({ keyframes }) => keyframes)
        .find((one) => one.uuid === uuid);
    if (!keyframe)
        return spotOf(animation);
    const { animator } = keyframe;
    const name = channelOf(keyframe);
    const channel = name ? CHANNELS[name] : keyframe.channel;
    return keyframeSpot(channelSpot(within(spotOf(animation), animator.name, { animator }), animator, channel), keyframe);
}
function inAnimation(stored, [uuid = '', part, id = '', , index]) {
    const animation = Animator.animations.find((one) => one.uuid === uuid);
    if (!animation)
        return undefined;
    if (part === 'easings')
        return locatedAt(keyframeIn(animation, id));
    if (part !== 'animators')
        return locatedAt(within(spotOf(animation), 'Properties', { property: true }));
    return locatedAt(keyframeIn(animation, stored.animations?.[uuid]?.animators?.[id]?.keyframes?.[Number(index)]?.uuid));
}
/** Data that cannot be edited has a trail, and nothing to click. */
export const findingsLocator = (open, isEditable) => ({ path }, model) => {
    const [top, key, part, ...rest] = path.split(/[.[\]]+/);
    if (top !== 'export_options' || key !== KEY)
        return undefined;
    if (!isEditable())
        return { trail: ['Rig Settings'] };
    const stored = model.export_options[KEY];
    if (part === 'animations')
        return inAnimation(stored, rest);
    if (part === 'locators') {
        const locator = Locator.all.find(({ uuid }) => uuid === rest[0]);
        return locator && { trail: ['Outliner', locator.name], reveal: () => showLocatorSettings(locator) };
    }
    if (part === 'variants') {
        const variant = rest[0] === 'list' ? stored.variants?.list[Number(rest[1])] : stored.variants?.default;
        return { trail: ['Variants', variant?.name ?? ''], reveal: () => open('variant', variant?.uuid) };
    }
    if (part !== 'texture_slots')
        return { trail: ['Rig Settings', 'Data Pack'], reveal: () => open('settings') };
    return {
        trail: ['Texture Slots', stored.texture_slots?.[Number(rest[0])]?.name ?? ''],
        reveal: () => open('texture_slot'),
    };
};
