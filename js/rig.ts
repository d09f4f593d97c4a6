import type { LoopMode } from './clip.js';
import type { Diagnostic, Inputs } from './types.js';

/** A `bone` is a group with cubes to show. Groups and null objects only move other nodes, and are not baked. */
export type RigNodeKind =
  | 'bone'
  | 'text_display'
  | 'item_display'
  | 'block_display'
  | 'locator'
  | 'interaction'
  | 'camera'
  | 'group'
  | 'null_object';

export interface RigNode {
  name: string;
  kind: RigNodeKind;
  parent?: string;
}

/** What a rig holds. Names are as in function paths. */
export interface RigSummary {
  file: string;
  /** `namespace:path` */
  id: string;
  /** The version that its data pack is for, unless the export says otherwise. */
  minecraft: string;
  /** A parent comes before its children. */
  nodes: RigNode[];
  animations: string[];
  /** The first is the default. */
  variants: string[];
  /** The textures of each slot, of which the first is its default. */
  textureSlots: Record<string, string[]>;
  /** From a name to the uuid that an editor knows. A slot's is the one that its faces have for their texture. */
  uuids: Record<'nodes' | 'animations' | 'textures' | 'slots', Record<string, string>>;
}

/** By the name of a node. The `nodes` of a RigState are one. */
export type Look = Record<string, Pick<NodeState, 'textures'>>;

export interface RigEasing {
  name: string;
  /** The number that shapes the curve, if it has one, with the range that an editor should offer. */
  argument?: { name: string; default: number; min: number; max: number; step: number };
}

export interface RigReference {
  easings: RigEasing[];
  /** Oldest first. */
  minecraft: string[];
}

export interface BakeOptions {
  /** The path of the rig. Needed when the project has several. */
  file?: string | undefined;
  /** Default: all of them. */
  animation?: string | undefined;
  /** Values for queries and variables. They come before the rig's placeholders. */
  inputs?: Inputs | undefined;
  /** Of the random functions. Default 0. */
  seed?: number | undefined;
}

export interface BakedAnimation {
  loop: LoopMode;
  /** In ticks. */
  loopDelay: number;
  /** One for each tick from 0 to the last. A node's `transformation` is 16 numbers, row-major, in blocks. */
  frames: Record<string, number[]>[];
  /** The frames that a node jumps to, without interpolation. A node that never does is left out. */
  snaps: Record<string, number[]>;
}

export interface Bake {
  file: string;
  animations: Record<string, BakedAnimation>;
  /** What a check finds, without what matters only to a data pack. */
  diagnostics: Diagnostic[];
  /** About inputs that nothing reads. */
  notices: string[];
}

export interface BedrockExportOptions extends Pick<BakeOptions, 'inputs' | 'seed'> {
  /** The most that a baked curve may differ, in degrees or pixels; for scale, a twentieth of it. Default 0.1. */
  tolerance?: number | undefined;
}

export interface BedrockExportReport {
  clips: {
    /** In the file that was made. */
    id: string;
    /** What it was made from. */
    name: string;
    file: string;
    /** Channels that are written as they were, and those that had to become linear keyframes. */
    kept: number;
    baked: number;
    keyframes: number;
    /** The largest difference that was measured, with scale counting twentyfold. */
    difference: number;
  }[];
}

/** One instance of a rig that is played. Names are as in function paths. */
export interface RigState {
  removed: boolean;
  /** The ticks that are left of a tween. */
  tween: number;
  /** `frame` is the score `aj.NAME.frame`: the one that comes next. */
  animations: Record<string, { playing: boolean; frame: number }>;
  nodes: Record<string, NodeState>;
}

export interface NodeState {
  /** Its place in the model: 16 numbers, row-major, in the editor's axes and pixels. */
  matrix: number[];
  /** It jumps to this frame, without interpolation. */
  snaps: boolean;
  /** The frame of a bake that it shows. It has neither in the default pose. */
  animation?: string;
  frame?: number;
  /** Of a display: the variant whose config it has. */
  config?: string;
  /** Of a bone: the texture in each slot that it shows. */
  textures?: Record<string, string>;
}
