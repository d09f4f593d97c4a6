// A Moves compat file as a form, and the edits that a form makes.
import type { Evidence, JsonValue, Level } from './moves.js';
import type { Diagnostic, Verdict } from './types.js';

/**
 * Names and indexes that lead to a field, as if nothing were written in a short form: the clip of `"attack": "slash"`
 * ends in `'attack', 'clip'`. The index -1 is a new item at the end of a list.
 */
export type FieldPath = readonly (string | number)[];

/** What takes effect for a field that is not written. */
export interface Inherited {
  /** As it is written where it comes from. Left out for an object, whose fields each have their own. */
  value?: JsonValue;
  level: Level | 'builtin';
  /** It is a setting of that level's sequence. */
  fromSequence?: true;
  file?: string;
  line?: number;
  /** Of a built-in value. */
  evidence?: Evidence;
}

export interface CompatField {
  /** The last step of its path. In a map, -1 is the member that could be added, and wants a name in its place. */
  step: string | number;
  /** Its row in `MovesReference.keys`. Left out for a member that Moves does not know. */
  key?: string;
  written?: true;
  /** What is written, unless that is a list or an object with `fields`. */
  value?: JsonValue;
  inherited?: Inherited;
  /** Those that are written, and those that the game would read here. */
  fields?: CompatField[];
  /** The step to the one of `fields` that says most about it, such as an action's clip. */
  main?: string | number;
  /** Its fields are given when it is asked for as the page. */
  isPage?: true;
  /** An action that is a phase of a sequence. */
  isPhase?: true;
  /** A clip of an arm, which may also be one of `armClips`. */
  onArm?: true;
  /** Why an action that is written does not play as usual. */
  note?: string;
}

export interface CompatFormOptions {
  /** A level, such as `['item_groups', 'SWORD']`, or the emotes, cameras or variables. Default: the whole file. */
  page?: FieldPath | undefined;
}

export interface CompatForm {
  /** From `assets` on. The bindings of a Blockbench project have the one that an export gives them. */
  packPath: string;
  verdict: Verdict['verdict'];
  /** It is in the older layout. The fields show what it means, and cannot be edited. */
  older: boolean;
  /** Those of this file. `field` is empty for one about the whole file. */
  diagnostics: (Diagnostic & { field: FieldPath })[];
  /** The whole file, down to its pages. This and the rest are left out when it is not a JSON object. */
  file?: CompatField;
  /** Left out when there is no such page. */
  page?: CompatField;
  /** The clips of the project's Moves packs. */
  clips?: string[];
  /** The names that stand for a clip NAME_left or NAME_right, and are no clip themselves. */
  armClips?: string[];
}

export type CompatEdit =
  | { kind: 'set'; path: FieldPath; value: JsonValue }
  | { kind: 'remove' | 'moveUp' | 'moveDown'; path: FieldPath }
  | { kind: 'rename'; path: FieldPath; to: string }
  /** With `clips`, all the names afterwards, a name that stands for a left and a right clip follows the last of them. */
  | { kind: 'renameClip'; from: string; to: string; clips?: readonly string[] };

/** @internal */
export type FormReply = Omit<CompatForm, 'diagnostics'> & {
  diagnostics: Diagnostic[];
  fieldsByPath: Record<string, FieldPath>;
};

/** @internal */
export function formOf({ diagnostics, fieldsByPath, ...form }: FormReply): CompatForm {
  const fields = new Map(Object.entries(fieldsByPath));
  return { ...form, diagnostics: diagnostics.map((found) => ({ ...found, field: fields.get(found.path) ?? [] })) };
}
