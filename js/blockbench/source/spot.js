/** A clip's Molang fields, with their labels in its properties dialog. */
export const FORMULAS = {
    anim_time_update: 'Anim Time Update',
    blend_weight: 'Blend Weight',
    start_delay: 'Start Delay',
    loop_delay: 'Loop Delay',
};
export const itemsOfProject = () => [
    ...Animator.animations,
    ...(Format.animation_controllers ? Project.animation_controllers : []),
];
export const sectionOf = (item) => item instanceof AnimationController ? 'animation_controllers' : 'animations';
export const rounded = (seconds) => Number(seconds.toFixed(4));
export const spotOf = (item) => ({ trail: [item.name], item });
export const within = (outer, label, more) => ({
    ...outer,
    ...more,
    trail: [...outer.trail, label],
});
export const channelSpot = (outer, animator, channel) => within(outer, channel, { animator });
export const keyframeSpot = (channel, keyframe) => within(channel, `${rounded(keyframe.time)} s`, { keyframe });
export const locatedAt = (spot, excerpt) => ({
    trail: spot.trail,
    reveal: () => reveal(spot),
    excerpt,
});
/** Selects what is at the spot, as far in as the editor can. */
export function reveal({ item, animator, keyframe, state, section, property }) {
    if (!Modes.animate)
        Modes.options.animate?.select();
    item.select();
    if (keyframe) {
        keyframe.showInTimeline();
        keyframe.callPlayhead();
    }
    else if (animator) {
        animator.addToTimeline().select();
    }
    else if (state) {
        if (section)
            state.fold[section] = false;
        state.select();
        // The state has no element until the editor has drawn its controller.
        requestAnimationFrame(() => state.scrollTo());
    }
    else if (property) {
        item.propertiesDialog();
    }
}
