// Makes the editor's preview and its graph follow a keyframe's easing, with the core's curves.
import type { Engine } from '../../index.js';
import { on, together } from '../host.js';
import { dataOf, type KeyData, setData } from './data.js';
import { editorClass, wrap } from './override.js';

interface Interpolation {
  t: number;
  use_quaternions: boolean;
  keyframe_after: _Keyframe;
}

/** An easing that the core refuses is linear, as in a bake. */
export function eased(engine: Engine, { easing, easingArgs }: KeyData, progress: number): number {
  try {
    return easing ? engine.ease(easing, progress, easingArgs?.[0]) : progress;
  } catch {
    return progress;
  }
}

/** "easeInOutSine" is of the curve "Sine", at the ends "InOut". Others are a curve alone. */
export function partsOf(easing: string): { curve: string; ends: string } {
  const [, ends = '', curve = easing] = /^ease(InOut|In|Out)(\w+)$/.exec(easing) ?? [];
  return { curve, ends };
}

/** An easing belongs to the later keyframe of its segment, which is the other one once time runs backwards. */
function reverseEasings(keyframes: _Keyframe[]): void {
  const turned = ({ easing = '', ...rest }: KeyData): KeyData => ({
    easing: easing.replace(
      /^ease(InOut|In|Out)/,
      (all, ends) => ({ In: 'easeOut', Out: 'easeIn' })[ends as 'In'] ?? all,
    ),
    ...rest,
  });
  const rows = new Map<string, _Keyframe[]>();
  for (const keyframe of keyframes.filter(({ transform }) => transform).sort((a, b) => a.time - b.time)) {
    const id = `${keyframe.animator.uuid} ${keyframe.channel}`;
    rows.set(id, [...(rows.get(id) ?? []), keyframe]);
  }
  for (const row of rows.values()) {
    const before = row.map((keyframe) => dataOf<KeyData>(keyframe));
    for (const [i, keyframe] of row.entries())
      setData(keyframe, i > 0 ? turned(before[i - 1] ?? {}) : (before.at(-1) ?? {}));
  }
}

export function addEasing(engine: Engine): Deletable {
  return together(
    wrap(editorClass('Keyframe').prototype, 'getLerp', (getLerp) => {
      return function (other: _Keyframe, axis, amount: number, ...rest) {
        return getLerp.call(this, other, axis, eased(engine, dataOf(other), amount), ...rest);
      };
    }),
    // Quaternions do not pass through getLerp.
    on<Interpolation>('interpolate_keyframes', ({ t, use_quaternions, keyframe_after }) => {
      const data = dataOf<KeyData>(keyframe_after);
      return use_quaternions && data.easing ? { t: eased(engine, data, t) } : undefined;
    }),
    wrap(BarItems.reverse_keyframes as Action, 'click', (click) => {
      return function (...values) {
        for (const keyframe of Timeline.selected) if (keyframe.transform) setData(keyframe, dataOf(keyframe));
        const joined = on('finish_edit', () => reverseEasings([...Timeline.selected]));
        try {
          return click.apply(this, values);
        } finally {
          joined.delete();
        }
      };
    }),
  );
}
