import { columns, plural, printable } from './text.js';
function rowsOf({ frames, snaps }) {
    const snapping = new Map(Object.entries(snaps).map(([node, list]) => [node, new Set(list)]));
    return frames.flatMap((nodes, frame) => Object.entries(nodes).map(([node, matrix]) => ({
        frame,
        node,
        matrix,
        snaps: snapping.get(node)?.has(frame) ?? false,
    })));
}
function formatAnimation(name, animation) {
    const { frames, loop, loopDelay } = animation;
    const mode = loopDelay > 0 ? `${loop} with a delay of ${plural(loopDelay, 'tick')}` : loop;
    const title = `${name}: ${mode}, ${plural(frames.length, 'frame')}, ${plural(Object.keys(frames[0] ?? {}).length, 'node')}\n`;
    const rows = rowsOf(animation)
        .filter(({ frame, node, matrix }) => matrix.some((value, i) => value !== frames[frame - 1]?.[node]?.[i]))
        .map(({ frame, node, matrix, snaps }) => [
        String(frame),
        node,
        ...[3, 0, 1, 2].map((column) => [0, 4, 8].map((row) => matrix[row + column]).join(', ')),
        snaps ? 'snaps' : '',
    ]);
    if (rows.length === 0)
        return title;
    return `${title}\n${columns([['frame', 'node', 'translation', 'x axis', 'y axis', 'z axis', ''], ...rows]).join('\n')}\n`;
}
/** For a person: every node on frame 0, and after that each node where it has changed. */
export function formatBake({ file, animations }) {
    const tables = Object.entries(animations).map(([name, animation]) => formatAnimation(name, animation));
    return tables.length > 0 ? tables.join('\n') : `${printable(file)} has no animations\n`;
}
/** One row for each node on each frame, with the matrix row by row. */
export function formatBakeCsv({ animations }) {
    const cells = Array.from({ length: 16 }, (_, i) => `m${Math.floor(i / 4)}${i % 4}`);
    const rows = Object.entries(animations).flatMap(([name, animation]) => rowsOf(animation).map(({ frame, node, matrix, snaps }) => [name, frame, node, Number(snaps), ...matrix]));
    return `${[['animation', 'frame', 'node', 'snaps', ...cells], ...rows].map((row) => row.join(',')).join('\n')}\n`;
}
