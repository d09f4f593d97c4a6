// Text from the author's files must stay text, wherever it is shown.

/** Replaces what a terminal would obey, or what would reorder a line, one character for one. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Roughly how many cells of a terminal the text takes. */
export function width(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const wide = text.match(
    /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF00-\uFF60\u{1F300}-\u{1FAFF}\u{20000}-\u{3FFFD}]/gu,
  );
  return [...text.replace(/\p{Mn}/gu, '')].length + (wide?.length ?? 0);
}
