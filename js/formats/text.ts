// Text from the author's files must stay text, wherever it is shown.
import { eastAsianWidth } from 'get-east-asian-width';

/** Replaces what a terminal would obey, or what would reorder a line, one character for one. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');

/** The same for JSON, where an escape means the same as its character. */
export const printableJson = (json: string): string =>
  json.replace(
    /[^\t\n\r -~\xA0-\u2029\u202F-\u2065\u206A-\uFFFF]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Roughly how many cells of a terminal the text takes. */
export function width(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text.replace(/\p{Mn}/gu, '')].reduce((cells, one) => cells + eastAsianWidth(one.codePointAt(0) ?? 0), 0);
}

/** Also for HTML, and for an attribute in double quotes. */
export const escapeXml = (text: string): string =>
  printable(text)
    .replace(/[\uFFFE\uFFFF]/g, '\uFFFD')
    .replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

export const shorten = (text: string, most: number): string =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join('')}\u2026` : text;

/** Rows of cells as lines, with each column as wide as its widest cell. */
export function columns(cells: readonly (readonly string[])[]): string[] {
  const rows = cells.map((row) => row.map(printable));
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, width(row[column] ?? '')), 0),
  );
  return rows.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - width(cell)))
      .join('   ')
      .trimEnd(),
  );
}

/** Cuts a text into lines of at most `most` characters, at a space, a comma or a bracket where there is one. */
export const wrap = (text: string, most: number): string[] =>
  text.match(new RegExp(`\\S(.{0,${most - 1}}((?= |$)|(?<=[,(]))|.{${most - 1}})`, 'gsu')) ?? [];
