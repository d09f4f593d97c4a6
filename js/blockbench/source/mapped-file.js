import { excerptIn } from './located.js';
import { locatedAt } from './spot.js';
export const scalar = (key, value, spot) => ({ key, value, spot });
export const object = (key, children, spot) => ({
    key,
    value: { brackets: '{}', children },
    spot,
});
export const list = (key, children, spot) => ({
    key,
    value: { brackets: '[]', children },
    spot,
});
/** An empty section in the editor is one that the author has not used, and not an empty list in a file. */
export const withoutEmpty = (nodes) => nodes.filter(({ value }) => (typeof value === 'object' ? value.children.length > 0 : value !== ''));
/** JSON that the editor has no field for, carried along as it was written. */
export function verbatim(key, json) {
    if (Array.isArray(json))
        return list(key, json.map((item) => verbatim(undefined, item)));
    if (!json || typeof json !== 'object')
        return scalar(key, json ?? '');
    return object(key, Object.entries(json).map(([name, value]) => verbatim(name, value)));
}
export class MappedFile {
    text;
    #spot;
    #lines = [];
    #spots = [];
    constructor(members, spot) {
        this.#spot = spot;
        this.#write(object(undefined, members), spot, '');
        this.text = this.#lines.join('\n');
    }
    locate(place) {
        return locatedAt(this.#spots[place.line - 1] ?? this.#spot, excerptIn(this.#lines[place.line - 1] ?? '', place));
    }
    #write({ key, value, spot: own }, outer, comma) {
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
