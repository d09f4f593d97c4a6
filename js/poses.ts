import { shortest } from './numbers.js';
import type { BonePose, Vector } from './types.js';

export const FLOATS_PER_BONE = 9;

/** Each call of the result gives the next pose of `floats`, by bone. */
export function poseReader(floats: Float32Array, bones: readonly string[]): () => Record<string, BonePose> {
  let at = 0;
  const next = (): number => shortest(floats[at++] ?? 0);
  const vector = (): Vector => [next(), next(), next()];
  return () =>
    Object.fromEntries(bones.map((bone) => [bone, { position: vector(), rotation: vector(), scale: vector() }]));
}
