// Writes JSON with one value on each line, so that the line of a finding tells where it is in the editor.
import type { Place } from '../../index.js';
import type { Spot } from './spot.js';

type Scalar = string | number | boolean;

/** A member of an object, or without a key an item of a list. */
export interface Node {
  key: string | undefined;
  value: Scalar | { brackets: '{}' | '[]'; children: readonly Node[] };
  /** Default: that of its parent. */
  spot: Spot | undefined;
}

/** The author's text round a finding. */
export interface Excerpt {
  before: string;
  marked: string;
  after: string;
}

export const scalar = (key: string | undefined, value: Scalar, spot?: Spot): Node => ({ key, value, spot });

export const object = (key: string | undefined, children: readonly Node[], spot?: Spot): Node => ({
  key,
  value: { brackets: '{}', children },
  spot,
});

export const list = (key: string | undefined, children: readonly Node[], spot?: Spot): Node => ({
  key,
  value: { brackets: '[]', children },
  spot,
});

/** An empty section in the editor is one that the author has not used, and not an empty list in a file. */
export const withoutEmpty = (nodes: readonly Node[]): Node[] =>
  nodes.filter(({ value }) => (typeof value === 'object' ? value.children.length > 0 : value !== ''));

interface Line {
  spot: Spot;
  /** Its string, if it has one, and the index in the line of the opening quote. */
  string?: { value: string; start: number };
}

/** The index in `value` of the character that is `offset` units into its JSON form, counted after the quote. */
function indexIn(value: string, offset: number): number {
  let index = 0;
  let passed = 0;
  for (const character of value) {
    if (passed >= offset) break;
    passed += JSON.stringify(character).length - 2;
    index += character.length;
  }
  return index;
}

export class MappedFile {
  readonly text: string;
  readonly #spot: Spot;
  readonly #lines: Line[] = [];

  constructor(members: readonly Node[], spot: Spot) {
    const output: string[] = [];
    this.#spot = spot;
    this.#write(output, object(undefined, members), spot, '');
    this.text = output.join('\n');
  }

  spotAt(place: Place): Spot {
    return this.#lines[place.line - 1]?.spot ?? this.#spot;
  }

  /** There is none for a finding about a name, a time or a whole section. */
  excerptAt({ line, column, endLine, endColumn }: Place): Excerpt | undefined {
    const string = this.#lines[line - 1]?.string;
    if (!string?.value || column <= string.start) return undefined;
    const { value, start } = string;
    const from = indexIn(value, column - start - 2);
    const to = endLine === line ? indexIn(value, endColumn - start - 2) : value.length;
    return { before: value.slice(0, from), marked: value.slice(from, to), after: value.slice(to) };
  }

  #write(output: string[], node: Node, outer: Spot, comma: string): void {
    const { key, value, spot = outer } = node;
    const head = key === undefined ? '' : `${JSON.stringify(key)}:`;
    if (typeof value !== 'object') {
      output.push(head + JSON.stringify(value) + comma);
      this.#lines.push(typeof value === 'string' ? { spot, string: { value, start: head.length } } : { spot });
      return;
    }
    output.push(head + value.brackets[0]);
    this.#lines.push({ spot });
    for (const [index, child] of value.children.entries()) {
      this.#write(output, child, spot, index + 1 < value.children.length ? ',' : '');
    }
    output[output.length - 1] += value.brackets[1] + comma;
  }
}
