// The pages of a compat file: its levels, emotes, cameras and variables, and the rest of the file.
import type { FieldPath } from '../../index.js';
import { type Field, idOf, startsWith } from './fields.js';
import type { Finding } from './rows.js';

export interface PageGroup {
  label: string;
  pages: { id: string; label: string }[];
}

export const FIRST_PAGE: FieldPath = ['defaults'];
export const NEW_ITEM_PAGE = 'new item';

const TITLES: Record<string, string> = {
  defaults: 'Any item, and the body',
  empty_hand: 'Empty hand',
  emotes: 'Emotes',
  cameras: 'Cameras',
  variables: 'Variables',
};

export function titleOf(page: FieldPath): string {
  const [first = '', name] = page.map(String);
  if (name !== undefined) return name === '_' ? 'Items without a group' : name;
  return TITLES[first] ?? 'The whole file';
}

const pagesIn = (field: Field): Field[] => (field.isPage ? [field] : field.inner.flatMap(pagesIn));

export const firstWrittenPage = (file: Field): FieldPath =>
  pagesIn(file).find(({ written, value }) => written && value === undefined)?.path ?? FIRST_PAGE;

/** The page that shows a field. One that has no fields, being malformed, is shown with the whole file. */
export function pageOf(file: Field, path: FieldPath): FieldPath {
  return pagesIn(file).find((page) => page.value === undefined && startsWith(path, page.path))?.path ?? [];
}

/** `current` is listed even if it is an item that the file does not have yet. */
export function listPages(file: Field, current: FieldPath, findings: Finding[]): PageGroup[] {
  const all = pagesIn(file).filter(({ value }) => value === undefined);
  const faults = findings.filter(({ severity }) => severity !== 'note');
  const marked = (some: Finding[]): Set<string> => new Set(some.map(({ field }) => idOf(pageOf(file, field))));
  const [dropping, warned] = [marked(faults.filter(({ dropsFile }) => dropsFile)), marked(faults)];
  const entry = ({ path, written }: Pick<Field, 'path' | 'written'>) => {
    const id = idOf(path);
    const mark = dropping.has(id) ? ' ✖' : warned.has(id) ? ' ⚠' : written ? ' •' : '';
    return { id, label: titleOf(path) + mark };
  };
  const named = (...keys: string[]) => keys.flatMap((key) => all.filter((page) => page.key === key)).map(entry);
  const isListed = current.length === 0 || all.some(({ path }) => idOf(path) === idOf(current));
  const unlisted = isListed ? [] : [entry({ path: current })];
  return [
    { label: 'Levels', pages: named('defaults', 'empty_hand') },
    { label: 'Item groups', pages: named('group') },
    { label: 'Items', pages: [...named('item'), ...unlisted, { id: NEW_ITEM_PAGE, label: 'Another item…' }] },
    { label: 'More', pages: [...named('emotes', 'cameras', 'variables'), entry({ path: [] })] },
  ];
}
