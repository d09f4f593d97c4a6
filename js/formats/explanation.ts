// What a stack of Moves packs plays, for a person to read.
import type { ActionExplanation, Explanation, ExplanationTable, Setting, Situation } from '../moves.js';
import { columns, printable, shorten, wrap } from './text.js';

type Row = [name: string, value: string, level: string, place: string];

function shownValue({ value, plays, missing, off }: Setting): string {
  if (plays !== undefined)
    return `${plays}${plays === value || typeof value !== 'string' ? '' : ` (for ${value})`}${missing ? ' (no such clip)' : ''}`;
  const text = typeof value === 'string' ? value : JSON.stringify(value).replaceAll('"', '').replace(/[:,]/g, '$& ');
  return `${shorten(text, 60)}${off ? ' (off)' : ''}`;
}

function rowOf(name: string, setting: Setting): Row {
  const { level, file, line, evidence } = setting;
  return [name, shownValue(setting), level, file ? `${file}:${line}` : evidence ? `(${evidence} value)` : ''];
}

const namesClip = (setting: Setting): boolean =>
  setting.plays !== undefined || Object.values(setting.parts ?? {}).some(namesClip);

/** A value is taken apart when it is long, holds a clip, or comes from more than one place. */
function rowsOf(name: string, setting: Setting): Row[] {
  const parts = Object.entries(setting.parts ?? {});
  const isMixed = parts.some(([, part]) => part.file !== setting.file || part.level !== setting.level);
  if (
    parts.length === 0 ||
    setting.off ||
    !(isMixed || namesClip(setting) || JSON.stringify(setting.value).length > 60)
  )
    return [rowOf(name, setting)];
  const isList = Array.isArray(setting.value);
  // A direction is a list of candidates, even when it was written as one.
  const isLone = !isList && parts.length === 1 && parts[0]?.[0] === '0';
  return parts.flatMap(([key, part]) => rowsOf(isLone ? name : isList ? `${name}[${key}]` : `${name}.${key}`, part));
}

function actionRows({ steps, settings, fallback }: ActionExplanation): Row[] {
  const stepRows = steps.flatMap((step, index): Row[] => {
    const name = `${steps.length > 1 ? `step ${index + 1}` : 'clip'}${fallback ? ` of ${fallback}` : ''}`;
    const own = Object.entries(step.parts ?? {}).flatMap(([key, part]) => rowsOf(`  ${key}`, part));
    return [rowOf(name, step), ...own];
  });
  const all = Object.entries(settings).flatMap(([name, setting]) => rowsOf(name, setting));
  return [...stepRows, ...all.filter((row) => row[2] !== 'builtin'), ...all.filter((row) => row[2] === 'builtin')];
}

/** While all the places are in one pack, they are shown from its compat folder on. */
function withShortPlaces(rows: readonly (readonly string[])[]): string[][] {
  const packOf = (row: readonly string[]): string => /^.*assets\/punchy_moves\//.exec(row.at(-1) ?? '')?.[0] ?? '';
  const packs = new Set(rows.map(packOf).filter(Boolean));
  return rows.map((row) => [...row.slice(0, -1), (row.at(-1) ?? '').slice(packs.size === 1 ? packOf(row).length : 0)]);
}

function situationNotes({ item, group, groupIsApproximate, leftOut, unread }: Situation): string[] {
  const notes = [
    ...leftOut.map(({ file, verdict }) => `${file} adds nothing: it is ${verdict}`),
    ...unread.map(({ file }) => `${file} is counted here, but Java Edition does not load it`),
  ].map((note) => `${note}; a check of its pack says why`);
  if (!groupIsApproximate) return notes;
  const guess = group === '_' ? 'to have no group' : `to be in the group ${group}`;
  return [`${item} is taken ${guess}. That is approximate, and --group overrides it`, ...notes];
}

const holding = ({ item, group }: Situation): string =>
  item ? ` with ${item}` : group ? ` with the group ${group}` : '';
const asLines = (lines: readonly string[]): string => lines.map((line) => `${printable(line)}\n`).join('');
const noted = (notes: readonly string[]): string[] =>
  notes.length ? ['', ...notes.map((note) => `note: ${note}`)] : [];
const indented = (rows: readonly (readonly string[])[]): string[] =>
  columns(withShortPlaces(rows)).map((line) => `  ${line}`);

export function formatExplanation(explanation: Explanation): string {
  const { action, summary, bound, sequence, notes } = explanation;
  const rows = actionRows(explanation);
  return asLines([
    `${action}${holding(explanation)}${sequence ? `, a phase of its ${sequence} sequence` : ''}: ${summary}`,
    ...(bound ? [] : ['Nothing is bound to it.']),
    ...(rows.length > 0 ? ['', ...indented(rows)] : []),
    ...noted([...notes, ...situationNotes(explanation)]),
  ]);
}

export function formatExplanationTable(table: ExplanationTable): string {
  const rows = table.actions.flatMap((action) =>
    actionRows(action)
      .filter((row) => action.bound && row[2] !== 'builtin')
      .map((row, index) => [index === 0 ? action.action : '', ...row]),
  );
  const unbound = table.actions.filter(({ bound }) => !bound).map(({ action }) => action);
  return asLines([
    `Every action${holding(table)}:`,
    ...(rows.length > 0 ? ['', ...indented([['action', 'key', 'value', 'level', 'from'], ...rows])] : []),
    '',
    'Nothing is bound to:',
    ...wrap(unbound.join(', '), 100).map((line) => `  ${line}`),
    ...noted(situationNotes(table)),
  ]);
}
