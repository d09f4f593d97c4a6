import type { Diagnostic, Place, SourceFile } from '../../index.js';

/** The author's text round a finding. */
export interface Excerpt {
  before: string;
  marked: string;
  after: string;
}

/** Where a finding is, in the animator's terms. */
export interface Located {
  /** From the outside in, such as clip, bone, channel and time. */
  trail: readonly string[];
  /** Selects it. Left out for what the editor cannot show. */
  reveal?: (() => void) | undefined;
  excerpt?: Excerpt | undefined;
}

/** A file for the core that knows where its findings are in the editor. */
export interface PartFile extends SourceFile {
  locate?(diagnostic: Diagnostic): Located | undefined;
}

const STRING = /"(?:[^"\\]|\\.)*"/g;

/** A piece of a JSON string as it was meant, or as it is written when it was cut inside an escape. */
function unescaped(piece: string): string {
  try {
    return JSON.parse(`"${piece}"`);
  } catch {
    return piece;
  }
}

/** The string value in a line of JSON that a finding is in. There is none for a key, a number or a whole section. */
export function excerptIn(text: string, { line, column, endLine, endColumn }: Place): Excerpt | undefined {
  for (const { 0: string, index } of text.matchAll(STRING)) {
    const end = index + string.length;
    if (end < column) continue;
    if (index >= column || string.length === 2 || /^\s*:/.test(text.slice(end, end + 8))) return undefined;
    const from = Math.max(column - 1, index + 1);
    const to = endLine === line ? Math.max(from, Math.min(endColumn - 1, end - 1)) : end - 1;
    const [before, marked, after] = [text.slice(index + 1, from), text.slice(from, to), text.slice(to, end - 1)];
    return { before: unescaped(before), marked: unescaped(marked), after: unescaped(after) };
  }
  return undefined;
}

const textOf = (data: SourceFile['data']): string => (typeof data === 'string' ? data : new TextDecoder().decode(data));

/** Splits the text only when a line of it is first asked for. */
export function linesOf(data: SourceFile['data']): (line: number) => string {
  let lines: string[] | undefined;
  return (line) => {
    // In the editor, splitting at a pattern is far slower than at a text.
    lines ??= textOf(data).replaceAll('\r\n', '\n').replaceAll('\r', '\n').split('\n');
    return lines[line - 1] ?? '';
  };
}
