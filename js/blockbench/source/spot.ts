/** A place in the editor, in the animator's terms. */
export interface Spot {
  /** From the outside in: clip, bone, channel, time, axis; or controller, state, section. */
  trail: readonly string[];
  item: _Animation | AnimationController;
  animator?: GeneralAnimator;
  keyframe?: _Keyframe;
  state?: AnimationControllerState;
  section?: keyof AnimationControllerState['fold'];
  /** It is edited in the item's properties dialog. */
  property?: boolean;
}

export const spotOf = (item: Spot['item']): Spot => ({ trail: [item.name], item });

export const within = (outer: Spot, label: string, more?: Partial<Spot>): Spot => ({
  ...outer,
  ...more,
  trail: [...outer.trail, label],
});

/** Selects what is at the spot, as far in as the editor can. */
export function reveal({ item, animator, keyframe, state, section, property }: Spot): void {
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
