import { groupBy, logOf, seconds, wordingOf } from './events.js';
import { escapeXml } from './text.js';
/** A row is cut into this many cells at most, and what falls into one cell is drawn once. */
const CELLS = 1200;
const HUES = [215, 150, 35, 285, 5, 185, 80, 325];
const MOST_IN_TOOLTIP = 8;
const percent = (share) => `${Number((share * 100).toFixed(3))}%`;
const placed = (first, last, ticks) => `left:${percent((first - 1) / ticks)};width:${percent((last - first + 1) / ticks)}`;
const row = (kind, label, content) => `<div class="row ${kind}"><div class="label" title="${escapeXml(label)}">${escapeXml(label)}</div><div class="track">${content.join('')}</div></div>`;
/** "controller.animation.moth.fly" is known well enough as "moth.fly". */
const brief = (id) => id.replace(/^(controller\.)?animation\./, '');
function axis(ticks) {
    const power = 10 ** Math.floor(Math.log10(Math.max(ticks / 12, 1)));
    const step = ([1, 2, 5].find((factor) => factor * power * 12 >= ticks) ?? 10) * power;
    const marks = Array.from({ length: Math.floor(ticks / step) + 1 }, (_, i) => Math.max(i * step, 1));
    return row('axis', 'tick', [...new Set(marks)].map((tick) => `<span style="left:${percent((tick - 0.5) / ticks)}">${tick}<small>${seconds(tick)}</small></span>`));
}
function bars(stretches, ticks) {
    const names = [...new Set(stretches.map(({ name }) => name))];
    const cells = groupBy(stretches, ({ first, last }) => [first, last].map((tick) => Math.floor((tick * CELLS) / ticks)).join());
    return [...cells.values()].flatMap((same) => same.slice(0, 1).map(({ kind, name, first, last }) => {
        const hue = HUES[names.indexOf(name) % HUES.length];
        const title = escapeXml(`${name}: ticks ${first} to ${last}`);
        return `<span class="bar" style="${placed(first, last, ticks)};--hue:${hue}" title="${title}">${kind === 'state' ? escapeXml(name) : ''}</span>`;
    }));
}
const isBusy = (stretches, ticks) => stretches.some(({ first, last }) => first > 1 || last < ticks);
export const busyFirst = (items, busy) => [
    ...items.filter(busy),
    ...items.filter((item) => !busy(item)),
];
function lane(name, stretches, ticks) {
    const ofKind = (wanted) => stretches.filter(({ kind }) => kind === wanted);
    const clips = groupBy(ofKind('clip'), (stretch) => stretch.name);
    return [
        row(isBusy(stretches, ticks) ? 'lane' : 'lane steady', brief(name), bars(ofKind('state'), ticks)),
        ...[...clips].map(([clip, plays]) => row('clip', brief(clip), bars(plays, ticks))),
    ];
}
/** A mark leads to the table's row for its tick, or to the last row before it if its event is folded. */
function marks(entries, ticks, anchorOf) {
    const cells = groupBy(entries, ({ event }) => String(Math.floor((event.tick * CELLS) / ticks)));
    return [...cells.values()].map((same) => {
        const tick = same[0]?.event.tick ?? 1;
        const lines = same.slice(0, MOST_IN_TOOLTIP).map(({ event }) => `tick ${event.tick}: ${wordingOf(event).what}`);
        if (same.length > lines.length)
            lines.push(`and ${same.length - lines.length} more`);
        return `<a class="mark" href="#tick-${anchorOf(tick)}" style="left:${percent((tick - 0.5) / ticks)}" title="${lines.map(escapeXml).join('&#10;')}"></a>`;
    });
}
/** `listed` are the entries of the page's table. */
export function formatLanes(trace, listed) {
    const ticks = Math.max(trace.ticks, 1);
    const anchors = [...new Set(listed.map(({ event }) => event.tick))].reverse();
    const anchorOf = (tick) => anchors.find((anchor) => anchor <= tick) ?? 1;
    const lanes = groupBy(trace.stretches.filter(({ instance }) => !instance), (stretch) => stretch.lane);
    // The lanes already show these two.
    const entries = logOf(trace, false).filter(({ event }) => event.kind !== 'enter' && event.kind !== 'exit');
    const kinds = [...groupBy(entries, ({ event }) => event.kind)];
    return [
        '<div class="lanes">',
        axis(ticks),
        ...kinds.map(([kind, same]) => row(`events kind-${escapeXml(kind)}`, kind, marks(same, ticks, anchorOf))),
        ...busyFirst([...lanes], ([, stretches]) => isBusy(stretches, ticks)).flatMap(([name, stretches]) => lane(name, stretches, ticks)),
        '</div>',
    ].join('\n');
}
