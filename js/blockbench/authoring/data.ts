// What a generic model holds of a rig. The keys are a blueprint's, since one reader in the core takes both.

export const KEY = 'rigsmith_rig';
export const VERSION = 1;

/** From a slot's uuid to a texture's. */
export type SlotChoices = Record<string, string>;

export interface Slot {
  uuid: string;
  name: string;
  /** The first is the default. The faces that have it are the slot's. */
  slot_textures: string[];
}

export interface Variant {
  uuid: string;
  name: string;
  slot_textures?: SlotChoices;
  excluded_nodes?: string[];
  on_apply_function?: string;
}

/** What belongs to the whole project. */
export interface Rig {
  settings: Record<string, string>;
  texture_slots: Slot[];
  variants: { default: Variant; list: Variant[] };
}

export interface AnimationData {
  excluded_nodes?: string[];
  preview_variants?: string[];
  preview_texture_slots?: SlotChoices;
}

/** An easing for a keyframe that moves something, and the rest for one that does not. */
export interface KeyData {
  easing?: string | undefined;
  easingArgs?: number[] | undefined;
  variants?: string[];
  texture_slots?: SlotChoices;
  function?: string;
  execute_condition?: string;
  repeat?: boolean;
  repeat_frequency?: number;
  repeat_duration?: number;
}

export interface LocatorData {
  interaction?: boolean;
  /** Of an interaction's box, in pixels. */
  scale?: number[] | undefined;
  config?: Record<string, string | boolean>;
}

export interface StoredKey {
  uuid: string;
  channel: string;
  time: number;
  color?: number | undefined;
  data_points: KeyData[];
}

export interface StoredAnimation extends AnimationData {
  easings?: Record<string, KeyData>;
  /** By a locator's uuid, or "effects". */
  animators?: Record<string, { keyframes: StoredKey[] }>;
}

/** The parts that are on the editor's own objects while the plugin runs. */
export interface Scattered {
  locators?: Record<string, LocatorData>;
  animations?: Record<string, StoredAnimation>;
}

export type Stored = Partial<Rig> & Scattered;

export const DEFAULT_VARIANT: Variant = { uuid: 'default', name: 'default' };

export const withDefaults = (stored: Partial<Rig> = {}): Rig => ({
  ...stored,
  settings: stored.settings ?? {},
  texture_slots: stored.texture_slots ?? [],
  variants: { default: stored.variants?.default ?? { ...DEFAULT_VARIANT }, list: stored.variants?.list ?? [] },
});

const isBlank = (value: unknown): boolean =>
  value === undefined || value === '' || value === false || (isObject(value) && Object.keys(value).length === 0);

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** A copy without the control characters, pasted into a text, that would make a file which the editor cannot open. */
export const savable = <T extends object>(value: T): T =>
  JSON.parse(JSON.stringify(value), (_, member) =>
    typeof member === 'string' ? member.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]/gu, '') : member,
  );

export const withoutBlanks = <T extends object>(value: T): T =>
  Object.fromEntries(Object.entries(value).filter(([, member]) => !isBlank(member))) as T;

/** A copy without the members that say nothing. */
export const trimmed = <T extends object>(value: T): T => savable(withoutBlanks(value));

export const isEmpty = (value: object): boolean => Object.keys(value).length === 0;

/** Whether the plugin can take it apart and put it together again. What a value means is for the core to judge. */
export function isWellFormed({ settings, texture_slots, variants, locators, animations }: Stored): boolean {
  const each = <T>(all: Record<string, T> | T[] | undefined, test: (one: T) => boolean = () => true): boolean =>
    all === undefined || (isObject(all) && Object.values(all).every((one) => isObject(one) && test(one)));
  const list = <T>(all: T[] | undefined, test?: (one: T) => boolean): boolean =>
    Array.isArray(all ?? []) && each(all, test);
  const isKey = (key: StoredKey): boolean =>
    Array.isArray(key.data_points) && typeof key.time === 'number' && isChannel(key.channel);
  return (
    [settings, variants].every((part) => part === undefined || isObject(part)) &&
    list(texture_slots, (slot) => Array.isArray(slot.slot_textures)) &&
    list(variants?.list) &&
    each(locators) &&
    each(animations, (one) => each(one.easings) && each(one.animators, ({ keyframes }) => list(keyframes, isKey)))
  );
}

// ---- On the editor's objects ----

/** In the editor, the channels and the property have names that no other plugin has. */
export const PROPERTY = 'rigsmith';
export const CHANNELS = { variant: 'Variant', texture_slot: 'Texture Slots', function: 'Function' } as const;
export type Channel = keyof typeof CHANNELS;

const isChannel = (name: string): name is Channel => Object.hasOwn(CHANNELS, name);
export const editorChannel = (channel: string): string => `${PROPERTY}_${channel}`;

/** The channel in the file, for one of ours in the editor. */
export function channelOf({ channel }: { channel: string }): Channel | undefined {
  const name = channel.slice(PROPERTY.length + 1);
  return isChannel(name) && channel === editorChannel(name) ? name : undefined;
}

/** A value is replaced and never changed, since copies and the undo history share it. */
export const dataOf = <T extends object>(holder: object | undefined): T =>
  (holder as { [PROPERTY]?: T } | undefined)?.[PROPERTY] ?? ({} as T);

export function setData<T extends object>(holder: object, value: T): void {
  Vue.set(holder, PROPERTY, Object.freeze(trimmed(value)));
}

/** An effect is on its data point, which Reset Keyframe replaces. */
export const holderOf = (keyframe: _Keyframe): object => (channelOf(keyframe) && keyframe.data_points[0]) || keyframe;

/** The editor cannot undo to a property that was not there, as on what is older than the plugin. */
export function editData<T extends object>(
  values: [holder: object, value: T][],
  aspects: UndoAspects,
  label: string,
): void {
  for (const [holder] of values) setData(holder, dataOf(holder));
  Undo.initEdit(aspects);
  for (const [holder, value] of values) setData(holder, value);
  Undo.finishEdit(label);
}

export const isSame = (a: object, b: object): boolean => JSON.stringify(trimmed(a)) === JSON.stringify(trimmed(b));
