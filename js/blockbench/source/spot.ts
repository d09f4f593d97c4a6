import type { Section } from '../pack/pack.js';
import type { Excerpt, Located } from './located.js';

export type Item = _Animation | AnimationController;

/** A place in the editor, in the animator's terms. */
export interface Spot {
  /** From the outside in: clip, bone, channel, time, axis; or controller, state, section. */
  trail: readonly string[];
  item: Item;
  animator?: GeneralAnimator;
  keyframe?: _Keyframe;
  state?: AnimationControllerState;
  section?: keyof AnimationControllerState['fold'] | undefined;
  /** It is edited in the item's properties dialog. */
  property?: boolean;
}

/** A clip's Molang fields, with their labels in its properties dialog. */
export const FORMULAS = {
  anim_time_update: 'Anim Time Update',
  blend_weight: 'Blend Weight',
  start_delay: 'Start Delay',
  loop_delay: 'Loop Delay',
} as const;

export const itemsOfProject = (): Item[] => [
  ...Animator.animations,
  ...(Format.animation_controllers ? Project.animation_controllers : []),
];

export const sectionOf = (item: Item): Section =>
  item instanceof AnimationController ? 'animation_controllers' : 'animations';

export const rounded = (seconds: number): number => Number(seconds.toFixed(4));

export const spotOf = (item: Item): Spot => ({ trail: [item.name], item });

export const within = (outer: Spot, label: string, more?: Partial<Spot>): Spot => ({
  ...outer,
  ...more,
  trail: [...outer.trail, label],
});

export const channelSpot = (outer: Spot, animator: GeneralAnimator, channel: string): Spot =>
  within(outer, channel, { animator });

export const keyframeSpot = (channel: Spot, keyframe: _Keyframe): Spot =>
  within(channel, `${rounded(keyframe.time)} s`, { keyframe });

export const locatedAt = (spot: Spot, excerpt?: Excerpt): Located => ({
  trail: spot.trail,
  reveal: () => reveal(spot),
  excerpt,
});

/** Selects what is at the spot, as far in as the editor can. */
export function reveal({ item, animator, keyframe, state, section, property }: Spot): void {
  if (!Modes.animate) Modes.options.animate?.select();
  item.select();
  if (keyframe) {
    keyframe.showInTimeline();
    keyframe.callPlayhead();
  } else if (animator) {
    animator.addToTimeline().select();
  } else if (state) {
    if (section) state.fold[section] = false;
    state.select();
    // The state has no element until the editor has drawn its controller.
    requestAnimationFrame(() => state.scrollTo());
  } else if (property) {
    item.propertiesDialog();
  }
}
