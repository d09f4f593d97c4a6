// Makes forms of the inputs and actions that the core lists for a subject.
import { parseSettings } from '../../index.js';
/** A Moves pack reads some forty inputs, and a rig has as many calls. These come first. */
const USUAL = {
    moves: ['main_hand', 'forward', 'is_sprinting', 'is_sneaking', 'is_using_item', 'attack', 'use', 'jump', 'emote'],
    rig: ['play', 'pause', 'resume', 'stop', 'tween', 'variants', 'texture_slots'],
};
const ITEMS = 'iron_sword iron_axe iron_pickaxe bow crossbow trident shield apple torch'.split(' ');
const HANDS = ['main_hand', 'off_hand'];
const FIRST_NUMBERS = { duration: '5', blocks: '5' };
const MOST_INPUTS_IN_SIGHT = 16;
const SHARED = 'ANIMATION';
const spaced = (name) => name.replaceAll('_', ' ');
function inputFieldOf(control, player) {
    const { name, takes = 'text', choices = [] } = control;
    const isHand = player === 'moves' && HANDS.includes(name);
    const shortened = name.replace(/^(q)uery\.|^(v)ariable\./, '$1$2.');
    return {
        control,
        label: player === 'moves' ? spaced(name.replace(/^is_/, '')) : shortened,
        kind: takes,
        choices: isHand ? [...new Set(['none', ...choices, ...ITEMS.map((item) => `minecraft:${item}`)])] : choices,
        text: '',
        value: undefined,
    };
}
/** An empty number gives nothing. Throws when the text is no value. */
export function typedValueOf({ control, text }) {
    const typed = text.trim();
    if (control.takes === 'text')
        return typed.replace(/^'(.*)'$/s, '$1');
    return typed ? Object.values(parseSettings([`${control.name}=${typed}`]))[0] : undefined;
}
/** An argument is written as in `NAME`, `duration=N`, `[water|lava]` or `[variant=NAME]`. */
function argumentOf(written, choices) {
    const [, bracket, key, placeholder = ''] = /^(\[?)(?:(\w+)=)?(.*?)\]?$/.exec(written) ?? [];
    const isOpen = placeholder === placeholder.toUpperCase();
    const label = spaced(key ?? (isOpen ? placeholder.toLowerCase() : ''));
    const own = isOpen ? choices : placeholder.split('|');
    const isNumber = placeholder === 'N' || placeholder === 'BLOCKS';
    const kind = isNumber ? 'number' : own.length > 0 ? 'choice' : 'text';
    const first = isNumber ? (FIRST_NUMBERS[label] ?? '0') : (own[0] ?? '');
    const field = bracket
        ? { label, kind, choices: ['', ...own], text: '', optional: true }
        : { label, kind, choices: own, text: first };
    return { prefix: key ? `${key}=` : '', field };
}
/** `word` is what the action is known by. There is no form when it needs a name and the subject has none. */
function actionFormOf({ name, help, choices = [] }, shared) {
    const [path = '', ...written] = name.split(' ');
    const [placeholder] = /[A-Z]+(\/[A-Z]+)*/.exec(path) ?? [];
    const args = written.map((each) => argumentOf(each, placeholder ? [] : choices));
    if (choices.length === 0 && (placeholder || /^(NAME|ID)$/.test(written[0] ?? '')))
        return undefined;
    const own = { label: placeholder?.toLowerCase() ?? '', kind: 'choice', choices, text: choices[0] ?? '' };
    if (placeholder === SHARED && shared.length === 0)
        shared.push(own);
    const named = (placeholder === SHARED && shared[0]) || own;
    const word = placeholder ? (path.replace(`${SHARED}/`, '').split('/')[0] ?? '') : path;
    const write = () => {
        const given = args.filter(({ field }) => field.text.trim()).map(({ prefix, field }) => prefix + field.text.trim());
        return [placeholder ? path.replace(placeholder, () => named.text) : path, ...given].join(' ');
    };
    const fields = [...(placeholder && placeholder !== SHARED ? [own] : []), ...args.map(({ field }) => field)];
    const label = spaced(placeholder && placeholder !== SHARED ? word.replace(/s$/, '') : word);
    return [word, { label, help, fields, write }];
}
const emptySection = () => ({ flags: [], values: [], buttons: [], forms: [] });
const addAction = (section, form) => section[form.fields.length ? 'forms' : 'buttons'].push(form);
export function formsOf(player, inputs, actions) {
    const crowded = player !== 'moves' && inputs.length > MOST_INPUTS_IN_SIGHT;
    const forms = { shared: [], usual: emptySection(), more: emptySection(), crowded, search: '' };
    const isUsual = (word) => USUAL[player]?.includes(word) ?? true;
    for (const control of inputs) {
        const section = player !== 'moves' || isUsual(control.name) ? forms.usual : forms.more;
        section[control.takes === 'flag' ? 'flags' : 'values'].push(inputFieldOf(control, player));
    }
    for (const control of actions) {
        const [word, form] = actionFormOf(control, forms.shared) ?? [];
        if (!word || !form)
            continue;
        // A rig with only its default variant has nothing to choose.
        const usual = isUsual(word) && !(word === 'variants' && control.choices?.length === 1);
        const needed = form.fields.filter(({ optional }) => !optional);
        if (usual)
            addAction(forms.usual, { ...form, fields: needed });
        if (!usual || needed.length < form.fields.length)
            addAction(forms.more, form);
    }
    return forms;
}
export const inputFieldsOf = ({ usual, more }) => [usual, more].flatMap(({ flags, values }) => [...flags, ...values]);
