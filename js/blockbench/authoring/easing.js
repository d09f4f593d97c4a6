import { on, together } from '../host.js';
import { dataOf, setData } from './data.js';
import { editorClass, wrap } from './override.js';
/** An easing that the core refuses is linear, as in a bake. */
export function eased(engine, { easing, easingArgs }, progress) {
    try {
        return easing ? engine.ease(easing, progress, easingArgs?.[0]) : progress;
    }
    catch {
        return progress;
    }
}
/** "easeInOutSine" is of the curve "Sine", at the ends "InOut". Others are a curve alone. */
export function partsOf(easing) {
    const [, ends = '', curve = easing] = /^ease(InOut|In|Out)(\w+)$/.exec(easing) ?? [];
    return { curve, ends };
}
/** An easing belongs to the later keyframe of its segment, which is the other one once time runs backwards. */
function reverseEasings(keyframes) {
    const turned = ({ easing = '', ...rest }) => ({
        easing: easing.replace(/^ease(InOut|In|Out)/, (all, ends) => ({ In: 'easeOut', Out: 'easeIn' })[ends] ?? all),
        ...rest,
    });
    const rows = new Map();
    for (const keyframe of keyframes.filter(({ transform }) => transform).sort((a, b) => a.time - b.time)) {
        const id = `${keyframe.animator.uuid} ${keyframe.channel}`;
        rows.set(id, [...(rows.get(id) ?? []), keyframe]);
    }
    for (const row of rows.values()) {
        const before = row.map((keyframe) => dataOf(keyframe));
        for (const [i, keyframe] of row.entries())
            setData(keyframe, i > 0 ? turned(before[i - 1] ?? {}) : (before.at(-1) ?? {}));
    }
}
export function addEasing(engine) {
    return together(wrap(editorClass('Keyframe').prototype, 'getLerp', (getLerp) => {
        return function (other, axis, amount, ...rest) {
            return getLerp.call(this, other, axis, eased(engine, dataOf(other), amount), ...rest);
        };
    }), 
    // Quaternions do not pass through getLerp.
    on('interpolate_keyframes', ({ t, use_quaternions, keyframe_after }) => {
        const data = dataOf(keyframe_after);
        return use_quaternions && data.easing ? { t: eased(engine, data, t) } : undefined;
    }), wrap(BarItems.reverse_keyframes, 'click', (click) => {
        return function (...values) {
            for (const keyframe of Timeline.selected)
                if (keyframe.transform)
                    setData(keyframe, dataOf(keyframe));
            const joined = on('finish_edit', () => reverseEasings([...Timeline.selected]));
            try {
                return click.apply(this, values);
            }
            finally {
                joined.delete();
            }
        };
    }));
}
