import { briefly, isList, isNew, mainOf, summaryOf, textOf } from './fields.js';
const plain = (value) => ({ value, label: value });
const SWITCH = [
    { value: 'true', label: 'on' },
    { value: 'false', label: 'off' },
];
/** Gives `earlier` back while the clips are the same, so that the drop-downs are not drawn again. */
export function clipsOf({ clips = [], armClips = [] }, earlier) {
    const names = JSON.stringify(clips);
    if (earlier?.names === names)
        return earlier;
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const sorted = (options) => Object.freeze(options.sort((a, b) => compare(a.value, b.value)));
    const sided = armClips.map((value) => ({ value, label: `${value} (left, right)` }));
    return { names, ofBody: sorted(clips.map(plain)), ofArm: sorted([...clips.map(plain), ...sided]) };
}
function optionsOf({ row, onArm }, clips) {
    if (row?.type === 'switch')
        return SWITCH;
    if (row?.type !== 'clip')
        return row?.choices?.map(plain);
    return onArm ? clips.ofArm : clips.ofBody;
}
/** The plain value that a field's row edits: itself, its clip, or the first item of a list that has none yet. */
export function edited(field) {
    if (!field.row || field.isPage)
        return undefined;
    if (field.row.type === 'influence')
        return field.inner.some(({ written }) => written) ? undefined : field;
    const isEmptyList = field.row.type === 'list' && !field.written;
    const inner = mainOf(field) ?? (isEmptyList ? field.inner.find(isNew) : undefined);
    if (inner)
        return edited(inner);
    return isList(field) || field.row.type === 'object' || field.row.type === 'entry' ? undefined : field;
}
function placeholderOf(field, target) {
    if (isNew(field) || (field.row?.type === 'list' && !field.inherited && !mainOf(field))) {
        return target.row?.type === 'clip' ? 'Add a clip…' : 'Add…';
    }
    const value = target.inherited?.value;
    if (value !== undefined) {
        return target.row?.type === 'switch' ? (value === true ? 'on' : 'off') : briefly(value);
    }
    if (target.row?.type === 'influence') {
        const parts = target.inner.slice(0, 3).map(({ inherited }) => inherited?.value);
        return parts.every((part) => part !== undefined) ? briefly(parts) : '';
    }
    // An action without a clip of its own may inherit a combo.
    const combo = target.owner?.inner.find(({ step, inherited }) => step === 'variants' && inherited);
    return (combo && target.step === 'clip') || isList(field) ? summaryOf(combo ?? field) : '';
}
export function controlOf(field, clips) {
    const target = edited(field);
    if (!target?.row)
        return undefined;
    const text = target.value === undefined ? '' : textOf(target.value);
    const control = {
        path: target.path,
        type: target.row.type,
        text,
        placeholder: placeholderOf(field, target),
    };
    const options = optionsOf(target, clips);
    if (!options)
        return control;
    const isListed = text === '' || options.some(({ value }) => value === text);
    return { ...control, options, stray: isListed ? '' : control.type === 'clip' ? `${text} (missing)` : text };
}
const TEXT_TYPES = ['clip', 'text', 'choice', 'id', 'keybind'];
/** What is not a number or a switch stays text, for the core to read as an expression or to report. */
function meantBy({ type }, text) {
    if (TEXT_TYPES.includes(type))
        return text;
    if (text === 'true' || text === 'false')
        return text === 'true';
    const digits = type === 'number' || type === 'influence' ? text.replace(',', '.') : text;
    return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}
/** Undefined when the text changes nothing. */
export function editOf(control, typed) {
    const text = control.options ? typed : typed.trim();
    if (text === control.text)
        return undefined;
    const { path } = control;
    return text === '' ? { kind: 'remove', path } : { kind: 'set', path, value: meantBy(control, text) };
}
