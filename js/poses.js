import { shortest } from './numbers.js';
export const FLOATS_PER_BONE = 9;
/** Each call of the result gives the next pose of `floats`, by bone. */
export function poseReader(floats, bones) {
    let at = 0;
    const next = () => shortest(floats[at++] ?? 0);
    const vector = () => [next(), next(), next()];
    return () => Object.fromEntries(bones.map((bone) => [bone, { position: vector(), rotation: vector(), scale: vector() }]));
}
