export const NEW_ITEM = -1;
export const idOf = (path) => JSON.stringify(path);
export const startsWith = (path, start) => start.every((step, i) => step === path[i]);
export function place(field, path, keys, owner) {
    const placed = { ...field, path, owner, row: field.key ? keys[field.key] : undefined, inner: [] };
    placed.inner = (field.fields ?? []).map((inner) => place(inner, [...path, inner.step], keys, placed));
    return placed;
}
export const mainOf = (field) => field.inner.find(({ step }) => step === field.main);
export const isList = ({ row }) => row?.type === 'list' || row?.type === 'map';
export const isNew = (field) => field.step === NEW_ITEM;
const isPassedDown = ({ inherited }) => inherited !== undefined && inherited.level !== 'builtin';
const hasEffect = (field) => field.written === true || isPassedDown(field);
export const spaced = (name) => name.replaceAll('_', ' ');
export const textOf = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
/** A value in few words: a list of clips is just their names. */
export function briefly(value) {
    if (value === null || typeof value !== 'object')
        return textOf(value);
    return Array.isArray(value) ? value.map(briefly).join(', ') : briefly(Object.values(value).slice(0, 1));
}
const SOURCES = { item: 'this item', group: 'the group', empty_hand: 'the empty hand', defaults: 'defaults' };
/** A built-in value is told of in the hint alone, or nearly every row would have a second line. */
export function sourceOf({ level, fromSequence }) {
    if (level === 'builtin')
        return '';
    return fromSequence ? `from the sequence of ${SOURCES[level]}` : `from ${SOURCES[level]}`;
}
function leavesOf(field) {
    const isLeaf = hasEffect(field) && (field.value ?? field.inherited?.value) !== undefined;
    return isLeaf && !(field.written && mainOf(field)) ? [field] : field.inner.flatMap(leavesOf);
}
/** What stands for a closed list or object: its clips, else its values. */
export function summaryOf(field) {
    const leaves = leavesOf(field);
    const clips = leaves.filter(({ row, inherited }) => row?.type === 'clip' || Array.isArray(inherited?.value));
    const wordsOf = ({ value, inherited }) => briefly(value ?? inherited?.value ?? '');
    if (clips.length > 0)
        return [...new Set(clips.map(wordsOf))].join(', ');
    const named = ({ step }) => (typeof step === 'string' ? `${spaced(step)} ` : '');
    return leaves.map((leaf) => named(leaf) + wordsOf(leaf)).join(', ');
}
/** The settings that are written beside its clip. */
export const countSettings = (field) => Math.max(0, leavesOf(field).filter((leaf) => leaf.written).length - 1);
function rangeOf({ type, min, above, max, percent }) {
    if (type === 'formula')
        return 'A number or an expression.';
    if (type === 'condition')
        return 'It is true, false or an expression.';
    if (percent)
        return 'From 0 to 1, or a percentage.';
    if (above !== undefined)
        return `Above ${above}.`;
    if (min === undefined)
        return '';
    return max === undefined ? `${min} or more.` : `From ${min} to ${max}.`;
}
export function hintOf({ row, inherited, step }) {
    if (!row)
        return `Moves does not know "${step}". It stays in the file until you rename or remove it.`;
    const isUnsure = inherited?.evidence === 'reported' || inherited?.evidence === 'guessed';
    const builtIn = inherited?.level === 'builtin' && `The built-in value is ${isUnsure ? 'thought to be ' : ''}${inherited.value}.`;
    return [row.summary, rangeOf(row), builtIn].filter(Boolean).join(' ');
}
export function matches(field, words) {
    const has = (text) => spaced(text).toLowerCase().includes(words);
    const isNamed = (inner) => has(String(inner.step)) ||
        has(textOf(inner.value ?? '')) ||
        inner.inner.some((part) => part.written && isNamed(part));
    return isNamed(field) || has(field.row?.summary ?? '');
}
