// What a generic model holds of a rig. The keys are a blueprint's, since one reader in the core takes both.
export const KEY = 'rigsmith_rig';
export const VERSION = 1;
export const DEFAULT_VARIANT = { uuid: 'default', name: 'default' };
export const withDefaults = (stored = {}) => ({
    ...stored,
    settings: stored.settings ?? {},
    texture_slots: stored.texture_slots ?? [],
    variants: { default: stored.variants?.default ?? { ...DEFAULT_VARIANT }, list: stored.variants?.list ?? [] },
});
const isBlank = (value) => value === undefined || value === '' || value === false || (isObject(value) && Object.keys(value).length === 0);
const isObject = (value) => typeof value === 'object' && value !== null;
/** A copy without the control characters, pasted into a text, that would make a file which the editor cannot open. */
export const savable = (value) => JSON.parse(JSON.stringify(value), (_, member) => typeof member === 'string' ? member.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]/gu, '') : member);
/** A copy without the members that say nothing. */
export const trimmed = (value) => savable(Object.fromEntries(Object.entries(value).filter(([, member]) => !isBlank(member))));
export const isEmpty = (value) => Object.keys(value).length === 0;
/** Whether the plugin can take it apart and put it together again. What a value means is for the core to judge. */
export function isWellFormed({ settings, texture_slots, variants, locators, animations }) {
    const each = (all, test = () => true) => all === undefined || (isObject(all) && Object.values(all).every((one) => isObject(one) && test(one)));
    const list = (all, test) => Array.isArray(all ?? []) && each(all, test);
    const isKey = (key) => Array.isArray(key.data_points) && typeof key.time === 'number' && isChannel(key.channel);
    return ([settings, variants].every((part) => part === undefined || isObject(part)) &&
        list(texture_slots, (slot) => Array.isArray(slot.slot_textures)) &&
        list(variants?.list) &&
        each(locators) &&
        each(animations, (one) => each(one.easings) && each(one.animators, ({ keyframes }) => list(keyframes, isKey))));
}
// ---- On the editor's objects ----
/** In the editor, the channels and the property have names that no other plugin has. */
export const PROPERTY = 'rigsmith';
export const CHANNELS = { variant: 'Variant', texture_slot: 'Texture Slots', function: 'Function' };
const isChannel = (name) => Object.hasOwn(CHANNELS, name);
export const editorChannel = (channel) => `${PROPERTY}_${channel}`;
/** The channel in the file, for one of ours in the editor. */
export function channelOf({ channel }) {
    const name = channel.slice(PROPERTY.length + 1);
    return isChannel(name) && channel === editorChannel(name) ? name : undefined;
}
/** A value is replaced and never changed, since copies and the undo history share it. */
export const dataOf = (holder) => holder?.[PROPERTY] ?? {};
export function setData(holder, value) {
    Vue.set(holder, PROPERTY, Object.freeze(trimmed(value)));
}
/** An effect is on its data point, which Reset Keyframe replaces. */
export const holderOf = (keyframe) => (channelOf(keyframe) && keyframe.data_points[0]) || keyframe;
/** The editor cannot undo to a property that was not there, as on what is older than the plugin. */
export function editData(values, aspects, label) {
    for (const [holder] of values)
        setData(holder, dataOf(holder));
    Undo.initEdit(aspects);
    for (const [holder, value] of values)
        setData(holder, value);
    Undo.finishEdit(label);
}
export const isSame = (a, b) => JSON.stringify(trimmed(a)) === JSON.stringify(trimmed(b));
