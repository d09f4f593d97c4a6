import { columns, plural, printable } from './text.js';
export const CHANNELS = ['position', 'rotation', 'scale'];
export const AXES = ['x', 'y', 'z'];
export const rounded = (value) => String(Number(value.toFixed(4)));
/** For a person: one row for each bone at each time, to four decimals. */
export function formatTable({ clip, length, frames }) {
    const rows = frames.flatMap(({ time, bones }) => Object.entries(bones).map(([bone, pose]) => [
        rounded(time),
        bone,
        ...CHANNELS.map((channel) => pose[channel].map(rounded).join(', ')),
    ]));
    const title = `${printable(clip)}: ${length > 0 ? `${rounded(length)} s` : 'no length'}, ${plural(Object.keys(frames[0]?.bones ?? {}).length, 'bone')}\n`;
    if (rows.length === 0)
        return title;
    return `${title}\n${columns([['time', 'bone', ...CHANNELS], ...rows]).join('\n')}\n`;
}
function csvText(text) {
    // A spreadsheet would run a cell that begins like a formula. In many countries, a semicolon begins a cell too.
    const safe = printable(text).replace(/(?<=^|;)(?=[\s"]*[=+\-@\uFF1D\uFF0B\uFF0D\uFF20])/g, "'");
    return /[",]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
/** One row for each bone at each time. */
export function formatCsv({ frames }) {
    const head = ['time', 'bone', ...CHANNELS.flatMap((channel) => AXES.map((axis) => `${channel}_${axis}`))];
    const rows = frames.flatMap(({ time, bones }) => Object.entries(bones).map(([bone, pose]) => [time, csvText(bone), ...CHANNELS.flatMap((channel) => pose[channel])]));
    return `${[head, ...rows].map((row) => row.join(',')).join('\n')}\n`;
}
