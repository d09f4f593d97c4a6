// Writes JSON with one value on each line, so that the line of a finding tells where it is in the editor.
import type { Place } from '../../index.js';
import { excerptIn, type Located } from './located.js';
import { locatedAt, type Spot } from './spot.js';

type Scalar = string | number | boolean;

/** A member of an object, or without a key an item of a list. */
export interface Node {
  key: string | undefined;
  value: Scalar | { brackets: '{}' | '[]'; children: readonly Node[] };
  /** Default: that of its parent. */
  spot: Spot | undefined;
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

/** JSON that the editor has no field for, carried along as it was written. */
export function verbatim(key: string | undefined, json: unknown): Node {
  if (Array.isArray(json))
    return list(
      key,
      json.map((item) => verbatim(undefined, item)),
    );
  if (!json || typeof json !== 'object') return scalar(key, (json as Scalar | null) ?? '');
  return object(
    key,
    Object.entries(json).map(([name, value]) => verbatim(name, value)),
  );
}

export class MappedFile {
  readonly text: string;
  readonly #spot: Spot;
  readonly #lines: string[] = [];
  readonly #spots: Spot[] = [];

  constructor(members: readonly Node[], spot: Spot) {
    this.#spot = spot;
    this.#write(object(undefined, members), spot, '');
    this.text = this.#lines.join('\n');
  }

  locate(place: Place): Located {
    return locatedAt(this.#spots[place.line - 1] ?? this.#spot, excerptIn(this.#lines[place.line - 1] ?? '', place));
  }

  #write({ key, value, spot: own }: Node, outer: Spot, comma: string): void {
    const spot = own ?? outer;
    const lines = this.#lines;
    const head = key === undefined ? '' : `${JSON.stringify(key)}:`;
    this.#spots.push(spot);
    if (typeof value !== 'object') {
      lines.push(head + JSON.stringify(value) + comma);
      return;
    }
    lines.push(head + value.brackets[0]);
    for (const [index, child] of value.children.entries()) {
      this.#write(child, spot, index + 1 < value.children.length ? ',' : '');
    }
    lines[lines.length - 1] += value.brackets[1] + comma;
  }
}
