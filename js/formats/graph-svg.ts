// A controller as a picture, laid out by dagre.
import { badCall } from '../error.js';
import type { Coverage, Graph } from '../trace.js';
import { contentOf, type GraphEdge, type GraphNode, partsOf } from './graph.js';
import { escapeXml, shorten, width, wrap } from './text.js';

export interface GraphSvgOptions {
  /** Of a run. What that never reached is drawn faint. */
  coverage?: readonly Coverage[] | undefined;
}

interface Point {
  x: number;
  y: number;
}

interface Box extends Point {
  width: number;
  height: number;
}

/** The font is monospaced, so that a text can be measured without drawing it. */
const CELL = { width: 6.7, height: 14 };
const PADDING = 9;
const HEADER = 40;
const LABEL = { width: 30, lines: 5 };
const CONTENT = { width: 44, lines: 6 };
/** Beyond this the layout takes minutes, and the picture cannot be read. */
export const MOST_DRAWN = 400;
const COLOURS = { line: '#44506b', faint: '#aab0bc', text: '#1c2333', fill: '#e6eefc', wrong: '#c62828' };

export const sizeOf = ({ states }: Graph): number =>
  states.reduce((sum, { transitions }) => sum + transitions.length, states.length);

const atMost = (lines: string[], most: number): string[] =>
  lines.length > most ? [...lines.slice(0, most - 1), `\u2026 ${lines.length - most + 1} more lines`] : lines;
const nodeLines = ({ name, state }: GraphNode): string[] =>
  [name, ...atMost(contentOf(state), CONTENT.lines)].map((line) => shorten(line, CONTENT.width));
const edgeLines = ({ label }: GraphEdge): string[] => atMost(wrap(label, LABEL.width), LABEL.lines);

const measure = (lines: string[], padding: number): Omit<Box, keyof Point> => ({
  width: Math.ceil(Math.max(0, ...lines.map(width)) * CELL.width + 2 * padding),
  height: lines.length * CELL.height + 2 * padding,
});

const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
const corner = (box: Box): string => at({ x: box.x - box.width / 2, y: box.y - box.height / 2 });

const drawLines = (lines: string[], padding: number, first = ''): string[] =>
  lines.map(
    (line, i) =>
      `<text x="${padding}" y="${padding + 11 + i * CELL.height}"${i === 0 ? first : ''}>${escapeXml(line)}</text>`,
  );

function drawNode(node: GraphNode, box: Box, initial: boolean, reached: boolean): string {
  const stroke = !node.state ? COLOURS.wrong : reached ? COLOURS.line : COLOURS.faint;
  const outline = `stroke="${stroke}" stroke-width="${initial ? 3 : 1.2}"${node.state && reached ? '' : ' stroke-dasharray="5 3"'}`;
  return [
    `<g transform="translate(${corner(box)})" fill="${reached ? COLOURS.text : '#6b7280'}">`,
    `<title>${[node.name, ...contentOf(node.state)].map(escapeXml).join('\n')}</title>`,
    `<rect width="${box.width}" height="${box.height}" rx="7" fill="${node.state && reached ? COLOURS.fill : '#fff'}" ${outline}/>`,
    ...drawLines(nodeLines(node), PADDING, ' font-weight="bold"'),
    '</g>',
  ].join('');
}

/** A curve through the middles of the segments, ending in an arrowhead. */
function drawArrow(points: Point[], colour: string, dashed: boolean): string {
  const [first, ...rest] = points;
  const [before, last] = points.slice(-2);
  if (!first || !before || !last) return '';
  const curve = rest.map((point, i) => {
    const next = rest[i + 1];
    return next ? `Q${at(point)} ${at({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}` : `L${at(point)}`;
  });
  const angle = (Math.atan2(last.y - before.y, last.x - before.x) * 180) / Math.PI;
  return (
    `<path d="M${at(first)}${curve.join('')}" fill="none" stroke="${colour}" stroke-width="1.3"${dashed ? ' stroke-dasharray="5 3"' : ''}/>` +
    `<path d="M0 0l-10 -4v8z" fill="${colour}" transform="translate(${at(last)}) rotate(${angle.toFixed(1)})"/>`
  );
}

function drawLabel(edge: GraphEdge, box: Box, reached: boolean): string {
  return [
    `<g transform="translate(${corner(box)})" fill="${reached ? COLOURS.text : '#6b7280'}">`,
    `<title>${escapeXml(`${edge.from.name} -> ${edge.to}`)}\n${escapeXml(edge.label)}</title>`,
    `<rect width="${box.width}" height="${box.height}" rx="3" fill="#fff" stroke="#dde1e8"/>`,
    ...drawLines(edgeLines(edge), 3),
    '</g>',
  ].join('');
}

/** Tells whether a run reached a state or a transition. Without a run, everything counts as reached. */
function reachOf(graph: Graph, coverage: readonly Coverage[] | undefined): (name: string, line?: number) => boolean {
  const own = coverage?.filter(({ owner, count }) => owner === graph.controller && count > 0);
  const reached = new Set(own?.map(({ name, line }) => `${line} ${name}`));
  return (name, line) => !coverage || reached.has(`${line} ${name}`);
}

export async function formatGraphSvg(graph: Graph, { coverage }: GraphSvgOptions = {}): Promise<string> {
  if (sizeOf(graph) > MOST_DRAWN) {
    badCall(
      `${graph.controller} has more than ${MOST_DRAWN} states and transitions, which is too many to draw`,
      'Ask for text, Mermaid or DOT',
    );
  }
  const { graphlib, layout } = await import('@dagrejs/dagre');
  const { nodes, edges } = partsOf(graph);
  const drawing = new graphlib.Graph({ multigraph: true });
  drawing.setGraph({ rankdir: 'LR', nodesep: 24, edgesep: 12, ranksep: 56, marginx: 16, marginy: 16 });
  // The layout starts at the first node, and the picture should start at the initial state.
  const isInitial = (node: GraphNode): boolean => node.name === graph.initial;
  for (const node of [...nodes.filter(isInitial), ...nodes])
    drawing.setNode(node.id, measure(nodeLines(node), PADDING));
  for (const [index, edge] of edges.entries())
    drawing.setEdge(edge.from.id, edge.target.id, { ...measure(edgeLines(edge), 3), labelpos: 'c' }, String(index));
  if (nodes.length > 0) layout(drawing);

  const reached = reachOf(graph, coverage);
  const routes = edges.map((edge, index) => ({
    edge,
    route: drawing.edge(edge.from.id, edge.target.id, String(index)) as Box & { points: Point[] },
    taken: reached(`${edge.from.name} -> ${edge.to}`, edge.line),
  }));
  const whole = drawing.graph() as Partial<Box>;
  const across = Math.ceil(Math.max(whole.width ?? 0, width(graph.controller) * 8.5 + 32, 480));
  const down = Math.ceil(whole.height ?? 0) + HEADER;
  const legend = `Starts in the bold state; tests transitions by number${coverage ? '; dashed: not reached' : ''}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" viewBox="0 0 ${across} ${down}" role="img" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="11">`,
    `<rect width="100%" height="100%" fill="#fff"><title>${escapeXml(graph.controller)}</title></rect>`,
    `<text x="16" y="24" font-size="14" font-weight="bold" fill="${COLOURS.text}">${escapeXml(graph.controller)}</text>`,
    `<text x="16" y="40" font-size="10" fill="#6b7280">${legend}</text>`,
    `<g transform="translate(0 ${HEADER})">`,
    ...routes.map(({ route, taken }) => drawArrow(route.points, taken ? COLOURS.line : COLOURS.faint, !taken)),
    ...routes.map(({ edge, route, taken }) => drawLabel(edge, route, taken)),
    ...nodes.map((node) =>
      drawNode(node, drawing.node(node.id) as Box, isInitial(node), reached(node.name, node.state?.line)),
    ),
    '</g>',
    '</svg>\n',
  ].join('\n');
}
