// What the core answers about Punchy! Moves packs.
import type { Diagnostic, Dialect, Inputs, SourceFile, Vector, Verdict } from './types.js';

export type Level = 'item' | 'group' | 'empty_hand' | 'defaults';
/** From sure to unsure: the mod's manual; its example pack; unofficial ports of it; nothing. */
export type Evidence = 'documented' | 'published' | 'reported' | 'guessed';
export type JsonValue = string | number | boolean | JsonValue[] | { [key: string]: JsonValue };

export interface ExplainOptions {
  item?: string | undefined;
  /** Takes the place of the item's group, which is approximate. */
  group?: string | undefined;
  emptyHand?: boolean | undefined;
  /** Default: right. */
  arm?: 'left' | 'right' | undefined;
  otherHandBusy?: boolean | undefined;
  /** Chooses among the riding rules. */
  vehicle?: string | undefined;
  /** Chooses among the biome rules. */
  biome?: string | undefined;
  /** The id of a Better Combat animation. */
  combatId?: string | undefined;
}

export interface Setting {
  /** As it takes effect: a percentage is a fraction, and a camera has its built-in numbers. */
  value: JsonValue;
  level: Level | 'builtin';
  file?: string;
  line?: number;
  /** Of a built-in value that the mod's manual does not state. */
  evidence?: Evidence;
  /** Of a clip's name: the clip that plays, given the arm and the other hand. */
  plays?: string;
  /** No animation file that loads defines that clip. */
  missing?: true;
  /** Of a camera that lacks a number. */
  off?: true;
  /** The members or items, each with its own level and place. */
  parts?: Record<string, Setting>;
}

export interface ActionExplanation {
  action: string;
  summary: string;
  /** Some file that loads says something about it. */
  bound: boolean;
  /** What `clip` or `variants` resolves to. */
  clips: string[];
  /** One for each of `clips`. Its `parts` are the settings that the step has of its own. */
  steps: Setting[];
  settings: Record<string, Setting>;
  /** The behavior, when the action is a phase of a sequence. */
  sequence?: string;
  /** The action whose clips play, since this one has none. */
  fallback?: string;
  notes: string[];
}

export interface Situation {
  item?: string;
  group?: string;
  groupIsApproximate?: boolean;
  /** The files that add nothing. */
  leftOut: Verdict[];
  /** The files that are counted here, though Java Edition does not get to them. */
  unread: Verdict[];
  /** The errors that the files have by themselves. */
  diagnostics: Diagnostic[];
}

export type Explanation = Situation & ActionExplanation;
export type ExplanationTable = Situation & { actions: ActionExplanation[] };

export interface MovesValue {
  value: number;
  /** Inputs that were given, and that the expression does not read. */
  unused: string[];
  diagnostics: Diagnostic[];
}

export interface MovesState {
  /** The id of the item; empty for none. */
  mainHand: string;
  offHand: string;
  /** The names that expressions read, and the variables, as of the last tick. */
  values: Record<string, number>;
}

export interface Migration {
  /** The file in format 2. */
  text: string;
  /** False when it was that already. */
  changed: boolean;
  /** What was left out. */
  diagnostics: Diagnostic[];
}

export interface MovesExportOptions {
  /** A compat file of either layout. Default: the bindings saved in a .bbmodel, unless `clips` is given. */
  compat?: SourceFile | undefined;
  /** Each as `[LEVEL:]KEY=CLIP`. They are added to `compat`. */
  bind?: readonly string[] | undefined;
  /** Default: all. */
  clips?: readonly string[] | undefined;
  inputs?: Inputs | undefined;
  /** In degrees or pixels; for scale, a twentieth of it. Default 0.1. */
  tolerance?: number | undefined;
  /** In seconds, for clips that have no length. */
  length?: number | undefined;
  /** Default: the newest. */
  minecraft?: string | undefined;
  /** The rig that the clips were made for. Default: found from their bones. */
  rig?: 'bedrock' | 'moves' | undefined;
  /** How to read animation files. Default: found from each. */
  dialect?: Dialect | undefined;
  /** Names the compat file, and the export in its folder's record. Default: from the first source file. */
  name?: string | undefined;
  seed?: number | undefined;
}

export interface MovesExportReport {
  minecraft: string;
  tolerance: number;
  seed: number;
  /** False when the compat file is empty, and so nothing plays yet. */
  binds: boolean;
  clips: {
    name: string;
    rig: 'bedrock' | 'moves';
    /** Tracks that are as they were written, and tracks that were baked. */
    kept: number;
    baked: number;
    keys: number;
    /** The largest difference from the source that was found, with scale counting twentyfold. */
    error: number;
    random: boolean;
  }[];
}

/** One row of the table of keys. Rows refer to one another by their keys in `MovesReference.keys`. */
export interface MovesKey {
  name: string;
  type:
    | 'clip'
    | 'text'
    | 'choice'
    | 'id'
    | 'keybind'
    | 'number'
    | 'switch'
    | 'formula'
    | 'condition'
    | 'object'
    | 'entry'
    | 'influence'
    | 'list'
    | 'map';
  summary: string;
  evidence: Evidence;
  /** The levels that read it. */
  levels: Level[];
  /** Of a list or a map, the one row that describes its items. */
  members: string[];
  aliases?: string[];
  /** What else its `clip` may be called. */
  clipAliases?: string[];
  choices?: string[];
  default?: JsonValue;
  defaultEvidence?: Evidence;
  min?: number;
  above?: number;
  max?: number;
  /** The sequences that play or read it. */
  behaviors?: string[];
  /** The row that has its members when it is a phase. */
  phase?: string;
  /** A row whose members it has too. */
  like?: string;
  /** An action's default `locomotion_influence`: walking, sprinting, jumping. */
  influence?: Vector;
  /** An unknown key in it drops the file. */
  closed?: true;
  /** A wrong type or value drops the file. */
  strict?: true;
  /** Some versions of the mod drop the file for it. */
  disputed?: true;
  /** A list of one may be written without brackets; with `onlyOne`, it must be. */
  single?: true;
  onlyOne?: true;
  /** The lists of several files are joined. */
  addsUp?: true;
  /** Above 1, it is a percentage. */
  percent?: true;
  /** An action of an arm. */
  held?: true;
  onlyPhase?: true;
  /** A setting that many objects take. */
  shared?: true;
}

export interface MovesReference {
  /** The file itself is `root`. */
  keys: Record<string, MovesKey>;
  /** In the order in which they are tried. `items` are patterns for an id without its namespace. */
  groups: { name: string; items: string[] }[];
  /** What expressions can read. */
  names: { name: string; fields: ('walking' | 'crawling' | 'timers')[]; evidence: Evidence; summary: string }[];
  /** What the player takes for the numbers that are not public. */
  numbers: { name: string; value: number; source: string; summary: string }[];
  /** Pivots are in pixels from the neck, with y down. */
  bones: { name: string; parent?: string; pivot: Vector }[];
  /** The versions that a pack can be exported for, the oldest first. */
  minecraft: string[];
}
