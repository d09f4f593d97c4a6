import { AXES, CHANNELS, rounded } from './samples.js';
import { escapeXml, shorten } from './text.js';
const UNITS = { position: 'pixels', rotation: 'degrees', scale: 'factor' };
// The editors' red, green and blue, in shades and dashes that can be told apart without seeing colour.
const STROKES = [
    'stroke="#d55e00"',
    'stroke="#009e73" stroke-dasharray="7 3"',
    'stroke="#0072b2" stroke-dasharray="2 3"',
];
const PLOT = { width: 320, height: 110 };
const CELL = { width: PLOT.width + 80, height: PLOT.height + 62 };
const ORIGIN = { x: 64, y: 92 };
const label = (x, y, text, attributes = '') => `<text x="${x}" y="${y}" ${attributes}>${escapeXml(text)}</text>`;
const tenths = (value) => Math.round(value * 10) / 10;
const restOf = (channel) => (channel === 'scale' ? 1 : 0);
/** A round step that cuts `range` into about `parts`. */
function roundStep(range, parts) {
    const power = 10 ** Math.floor(Math.log10(range / parts));
    return ([1, 2, 5].find((factor) => factor * power >= range / parts) ?? 10) * power;
}
function multiples(step, low, high) {
    const first = Math.ceil(low / step - 1e-6);
    return Array.from({ length: Math.floor(high / step + 1e-6) - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(6)));
}
function plot(times, values, rest) {
    const flat = values.flat();
    const least = flat.reduce((a, b) => Math.min(a, b), rest);
    const most = flat.reduce((a, b) => Math.max(a, b), rest);
    const step = roundStep(Math.max(most - least, 1e-4), 4);
    const low = Math.floor(least / step) * step;
    const high = Math.max(Math.ceil(most / step) * step, low + step);
    const start = times.reduce((a, b) => Math.min(a, b));
    const end = times.reduce((a, b) => Math.max(a, b));
    const x = (time) => tenths(end > start ? ((time - start) / (end - start)) * PLOT.width : PLOT.width / 2);
    const y = (value) => tenths(((high - value) / (high - low)) * PLOT.height);
    const grid = multiples(step, low, high).flatMap((value) => [
        `<path d="M0 ${y(value)}H${PLOT.width}" stroke="${value === rest ? '#999' : '#e4e4e4'}"/>`,
        label(-6, y(value) + 4, String(value), 'text-anchor="end" fill="#555"'),
    ]);
    const ticks = end > start ? multiples(roundStep(end - start, 6), start, end) : [start];
    const curves = AXES.map((_, axis) => {
        const points = times.map((time, i) => [x(time), y(values[i]?.[axis] ?? rest)]);
        // A single frame is drawn as a level line.
        const path = end > start ? points.map(([px, py]) => `${px} ${py}`).join('L') : `0 ${points[0]?.[1]}H${PLOT.width}`;
        return `<path d="M${path}" fill="none" stroke-width="1.8" stroke-linejoin="round" ${STROKES[axis]}/>`;
    });
    return [
        ...grid,
        ...ticks.map((time) => label(x(time), PLOT.height + 16, `${time} s`, 'text-anchor="middle" fill="#555"')),
        ...curves,
    ];
}
export function formatSvg({ clip, length, frames }) {
    const times = frames.map((frame) => frame.time);
    const curve = (bone, channel) => frames.flatMap(({ bones }) => (bones[bone] ? [bones[bone][channel]] : []));
    const used = (bone, channel) => curve(bone, channel).some((vector) => vector.some((value) => value !== restOf(channel)));
    const all = Object.keys(frames[0]?.bones ?? {});
    const bones = all.filter((bone) => CHANNELS.some((channel) => used(bone, channel)));
    const channels = CHANNELS.filter((channel) => bones.some((bone) => used(bone, channel)));
    const cells = bones.flatMap((bone, row) => channels.flatMap((channel, column) => [
        `<g transform="translate(${ORIGIN.x + column * CELL.width} ${ORIGIN.y + row * CELL.height})">`,
        label(0, -12, `${shorten(bone, 28)}: ${channel} (${used(bone, channel) ? UNITS[channel] : 'at rest'})`, used(bone, channel) ? 'font-weight="bold"' : 'fill="#777"'),
        ...(used(bone, channel) ? plot(times, curve(bone, channel), restOf(channel)) : []),
        '</g>',
    ]));
    const width = ORIGIN.x + Math.max(channels.length * CELL.width - 50, 420);
    const bottom = ORIGIN.y + bones.length * CELL.height - 20;
    const resting = all.filter((bone) => !bones.includes(bone));
    const legend = AXES.flatMap((axis, i) => [
        `<path d="M${ORIGIN.x + i * 60} 48h28" stroke-width="1.8" ${STROKES[i]}/>`,
        label(ORIGIN.x + i * 60 + 34, 52, axis),
    ]);
    return [
        `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${bottom + 20}" viewBox="0 0 ${width} ${bottom + 20}" role="img" font-family="sans-serif" font-size="12">`,
        `<title>${escapeXml(clip)}</title>`,
        '<rect width="100%" height="100%" fill="#fff"/>',
        label(ORIGIN.x, 28, shorten(clip, Math.floor(width / 12)) + (length > 0 ? ` (${rounded(length)} s)` : ''), 'font-size="15" font-weight="bold"'),
        ...legend,
        ...cells,
        ...(resting.length > 0
            ? [
                label(ORIGIN.x, bottom + 4, shorten(`At rest throughout: ${resting.join(', ')}`, Math.floor(width / 8)), 'fill="#777"'),
            ]
            : []),
        '</svg>\n',
    ].join('\n');
}
