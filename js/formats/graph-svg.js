// A controller as a picture, laid out by dagre.
import { badCall } from '../error.js';
import { figureOf } from './graph-figure.js';
import { escapeXml, width } from './text.js';
/** The font is monospaced, so that a text can be measured without drawing it. */
const CELL = { width: 6.7, height: 14 };
const PADDING = 9;
const LABEL_PADDING = 3;
const ARROWHEAD = 9;
const HEADER = 44;
/** Beyond this many shapes and arrows the layout takes minutes, and the picture cannot be read. */
const MOST_DRAWN = 400;
const COLOURS = {
    line: '#44506b',
    faint: '#aab0bc',
    text: '#1c2333',
    soft: '#6b7280',
    fill: '#e6eefc',
    wrong: '#c62828',
};
const DASHED = ' stroke-dasharray="5 3"';
export function canDraw(graph) {
    const { shapes, arrows } = figureOf(graph);
    return shapes.length + arrows.length <= MOST_DRAWN;
}
const measure = (lines, padding) => ({
    width: Math.ceil(Math.max(0, ...lines.map(width)) * CELL.width + 2 * padding),
    height: lines.length * CELL.height + 2 * padding,
});
const at = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const corner = (box) => at({ x: box.x - box.width / 2, y: box.y - box.height / 2 });
function drawBox({ lines, title, reached }, box, padding, look, first = '') {
    const texts = lines.map((line, i) => `<text x="${padding}" y="${padding + 11 + i * CELL.height}"${i === 0 ? first : ''}>${escapeXml(line)}</text>`);
    return [
        `<g transform="translate(${corner(box)})" fill="${reached ? COLOURS.text : COLOURS.soft}">`,
        `<title>${title.map(escapeXml).join('\n')}</title>`,
        `<rect width="${box.width}" height="${box.height}" ${look}/>`,
        ...texts,
        '</g>',
    ].join('');
}
function drawShape(shape, box) {
    if (shape.kind === 'group')
        return drawBox(shape, box, PADDING, `fill="#f1f2f5" stroke="${COLOURS.faint}"`);
    const solid = shape.reached && shape.kind !== 'missing';
    const stroke = shape.kind === 'missing' ? COLOURS.wrong : solid ? COLOURS.line : COLOURS.faint;
    const look = `rx="7" fill="${solid ? COLOURS.fill : '#fff'}" stroke="${stroke}" stroke-width="${shape.kind === 'initial' ? 3 : 1.2}"`;
    return drawBox(shape, box, PADDING, look + (solid ? '' : DASHED), ' font-weight="bold"');
}
/** Where a line meets the side of a box that faces `other`. Lines from further up or down meet it further out. */
const sideOf = (box, other) => ({
    x: box.x + (Math.sign(other.x - box.x) * box.width) / 2,
    y: box.y + Math.tanh((other.y - box.y) / 120) * (box.height / 2 - 4),
});
/** The layout's own ends cut through neighbouring boxes, so a line leaves and enters by the sides, and so its label. */
function pointsOf(route, from, to) {
    const half = (Math.sign(to.x - from.x) * route.width) / 2;
    const bends = route.points
        .slice(1, -1)
        .flatMap((point) => (point.x === route.x ? [-half, half].map((dx) => ({ x: point.x + dx, y: point.y })) : point));
    return [sideOf(from, bends[0] ?? to), ...bends, sideOf(to, bends.at(-1) ?? from)];
}
/** A curve that is level at each point, since the layout runs from left to right, and an arrowhead. */
function drawLine(points, reached) {
    const colour = reached ? COLOURS.line : COLOURS.faint;
    const [first] = points;
    const [before, tip] = points.slice(-2);
    if (!first || !before || !tip)
        return '';
    const head = tip.x < before.x ? -ARROWHEAD : ARROWHEAD;
    const curve = [...points.slice(1, -1), { x: tip.x - head, y: tip.y }].map((point, i) => {
        const from = points[i] ?? first;
        const x = (from.x + point.x) / 2;
        return `C${at({ x, y: from.y })} ${at({ x, y: point.y })} ${at(point)}`;
    });
    return (`<path d="M${at(first)}${curve.join('')}" fill="none" stroke="${colour}" stroke-width="1.3"${reached ? '' : DASHED}/>` +
        `<path d="M${at(tip)}l${-head} -4v8z" fill="${colour}"/>`);
}
async function draw({ shapes, arrows }) {
    if (shapes.length === 0)
        return { elements: [], size: {} };
    const { graphlib, layout } = await import('@dagrejs/dagre');
    const drawing = new graphlib.Graph({ multigraph: true });
    drawing.setGraph({ rankdir: 'LR', nodesep: 24, edgesep: 12, ranksep: 96, marginx: 16, marginy: 16 });
    for (const { id, lines } of shapes)
        drawing.setNode(id, measure(lines, PADDING));
    for (const [index, { from, to, lines }] of arrows.entries())
        drawing.setEdge(from, to, { ...measure(lines, LABEL_PADDING), labelpos: 'c' }, String(index));
    layout(drawing);
    const boxOf = (id) => drawing.node(id);
    const routes = arrows.map((arrow, index) => [arrow, drawing.edge(arrow.from, arrow.to, String(index))]);
    const elements = [
        ...routes.map(([{ from, to, reached }, route]) => drawLine(pointsOf(route, boxOf(from), boxOf(to)), reached)),
        ...routes.map(([arrow, box]) => drawBox(arrow, box, LABEL_PADDING, 'rx="3" fill="#fff" stroke="#dde1e8"')),
        ...shapes.map((shape) => drawShape(shape, boxOf(shape.id))),
    ];
    return { elements, size: drawing.graph() };
}
export async function formatGraphSvg(graph, { coverage } = {}) {
    if (!canDraw(graph))
        badCall(`${graph.controller} has too many states and transitions to draw`, 'Ask for text, Mermaid or DOT');
    const { elements, size } = await draw(figureOf(graph, coverage));
    const across = Math.ceil(Math.max(size.width ?? 0, width(graph.controller) * 8.5 + 32, 520));
    const down = Math.ceil(size.height ?? 0) + HEADER;
    const legend = `Starts in the bold state; tests transitions by number${coverage ? '; dashed: not reached' : ''}`;
    return [
        `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" viewBox="0 0 ${across} ${down}" role="img" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="11">`,
        `<rect width="100%" height="100%" fill="#fff"><title>${escapeXml(graph.controller)}</title></rect>`,
        `<text x="16" y="24" font-size="14" font-weight="bold" fill="${COLOURS.text}">${escapeXml(graph.controller)}</text>`,
        `<text x="16" y="40" font-size="10" fill="${COLOURS.soft}">${legend}</text>`,
        `<g transform="translate(0 ${HEADER})">`,
        ...elements,
        '</g>',
        '</svg>\n',
    ].join('\n');
}
