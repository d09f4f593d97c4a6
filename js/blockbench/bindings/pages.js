import { idOf, startsWith } from './fields.js';
export const FIRST_PAGE = ['defaults'];
export const NEW_ITEM_PAGE = 'new item';
const TITLES = {
    defaults: 'Any item, and the body',
    empty_hand: 'Empty hand',
    emotes: 'Emotes',
    cameras: 'Cameras',
    variables: 'Variables',
};
export function titleOf(page) {
    const [first = '', name] = page.map(String);
    if (name !== undefined)
        return name === '_' ? 'Items without a group' : name;
    return TITLES[first] ?? 'The whole file';
}
const pagesIn = (field) => (field.isPage ? [field] : field.inner.flatMap(pagesIn));
/** The page that shows a field. One that has no fields, being malformed, is shown with the whole file. */
export function pageOf(file, path) {
    return pagesIn(file).find((page) => page.value === undefined && startsWith(path, page.path))?.path ?? [];
}
/** `current` is listed even if it is an item that the file does not have yet. */
export function listPages(file, current, findings) {
    const all = pagesIn(file).filter(({ value }) => value === undefined);
    const faults = findings.filter(({ severity }) => severity !== 'note');
    const marked = (some) => new Set(some.map(({ field }) => idOf(pageOf(file, field))));
    const [dropping, warned] = [marked(faults.filter(({ dropsFile }) => dropsFile)), marked(faults)];
    const entry = ({ path, written }) => {
        const id = idOf(path);
        const mark = dropping.has(id) ? ' ✖' : warned.has(id) ? ' ⚠' : written ? ' •' : '';
        return { id, label: titleOf(path) + mark };
    };
    const named = (...keys) => keys.flatMap((key) => all.filter((page) => page.key === key)).map(entry);
    const isListed = current.length === 0 || all.some(({ path }) => idOf(path) === idOf(current));
    const unlisted = isListed ? [] : [entry({ path: current })];
    return [
        { label: 'Levels', pages: named('defaults', 'empty_hand') },
        { label: 'Item groups', pages: named('group') },
        { label: 'Items', pages: [...named('item'), ...unlisted, { id: NEW_ITEM_PAGE, label: 'Another item…' }] },
        { label: 'More', pages: [...named('emotes', 'cameras', 'variables'), entry({ path: [] })] },
    ];
}
