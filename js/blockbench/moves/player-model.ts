// The Moves Player as a Blockbench project. The bones are the core's; the cubes are laid out like a player's skin.
import type { MovesReference, Vector } from '../../index.js';

type Bone = MovesReference['bones'][number];

export interface Box {
  name: string;
  /** The lowest corner, from the bone's pivot, along the editor's axes. */
  from: Vector;
  size: Vector;
  /** Where its net begins in the skin. */
  uv: [number, number];
}

export const SKIN_SIZE = 64;
/** The feet stand on the editor's floor, this far below the neck. */
const NECK_HEIGHT = 24;

/** The sword only shows how an item is held. Its nets lie in corners that a skin leaves empty. */
export const BOXES = {
  head: [{ name: 'head', from: [-4, 0, -4], size: [8, 8, 8], uv: [0, 0] }],
  body: [{ name: 'body', from: [-4, -12, -2], size: [8, 12, 4], uv: [16, 16] }],
  right_arm: [{ name: 'right_arm', from: [-1, -10, -2], size: [4, 12, 4], uv: [40, 16] }],
  left_arm: [{ name: 'left_arm', from: [-3, -10, -2], size: [4, 12, 4], uv: [32, 48] }],
  right_leg: [{ name: 'right_leg', from: [-2, -12, -2], size: [4, 12, 4], uv: [0, 16] }],
  left_leg: [{ name: 'left_leg', from: [-2, -12, -2], size: [4, 12, 4], uv: [16, 48] }],
  right_item: [
    { name: 'hilt', from: [-0.5, 1, -1], size: [1, 1, 6], uv: [57, 17] },
    { name: 'guard', from: [-0.5, -1, -2], size: [1, 5, 1], uv: [57, 17] },
    { name: 'blade', from: [-0.5, 0.5, -13], size: [1, 2, 11], uv: [57, 25] },
  ],
} satisfies Record<string, Box[]>;

/** Java Edition counts from the neck, with x to the player's left and y down. The editor has both the other way. */
export const originOf = ([x, y, z]: Vector): Vector => [0 - x, NECK_HEIGHT - y, z];
const plus = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const tidy = (vector: Vector): Vector => vector.map((value) => Number(value.toFixed(4))) as Vector;

function cubeOf(box: Box, bone: Bone, uuid: string) {
  const origin = originOf(bone.pivot);
  const [u, v] = box.uv;
  // The sword's sides all show one patch of colour.
  const isPatch = bone.name === 'right_item';
  const face = isPatch ? { texture: 0, uv: [u, v, u + 2, v + 2] } : { texture: 0 };
  return {
    type: 'cube',
    name: box.name,
    uuid,
    origin,
    from: tidy(plus(origin, box.from)),
    to: tidy(plus(plus(origin, box.from), box.size)),
    box_uv: !isPatch,
    uv_offset: box.uv,
    faces: Object.fromEntries(['north', 'east', 'south', 'west', 'up', 'down'].map((side) => [side, { ...face }])),
  };
}

/** In the layout of Blockbench 4, which 5 reads too. It is a generic model, so that it opens without the plugin. */
export function playerModel(bones: readonly Bone[], skin: string, newId: () => string) {
  const elements: ReturnType<typeof cubeOf>[] = [];
  const groupOf = (bone: Bone): object => {
    const boxes = (BOXES as Record<string, Box[]>)[bone.name] ?? [];
    const cubes = boxes.map((box) => cubeOf(box, bone, newId()));
    elements.push(...cubes);
    const children = [...cubes.map(({ uuid }) => uuid), ...childrenOf(bone.name)];
    return {
      name: bone.name,
      uuid: newId(),
      origin: originOf(bone.pivot),
      isOpen: children.length > cubes.length,
      children,
    };
  };
  const childrenOf = (parent?: string): object[] => bones.filter((bone) => bone.parent === parent).map(groupOf);
  const outliner = childrenOf();
  return {
    meta: { format_version: '4.10', model_format: 'free', box_uv: true },
    name: 'moves_player',
    resolution: { width: SKIN_SIZE, height: SKIN_SIZE },
    elements,
    outliner,
    textures: [{ name: 'skin.png', uuid: newId(), source: skin, uv_width: SKIN_SIZE, uv_height: SKIN_SIZE }],
  };
}
