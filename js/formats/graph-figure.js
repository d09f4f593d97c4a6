import { groupBy, oneLine } from './events.js';
import { contentOf, partsOf } from './graph.js';
import { shorten, wrap } from './text.js';
const LABEL = { width: 34, lines: 5 };
const CONTENT = { width: 44, lines: 6 };
/** With more arrows than this, equal ones from several states are drawn as one. */
const CROWDED = 24;
const FEWEST_JOINED = 3;
const atMost = (lines, most) => lines.length > most ? [...lines.slice(0, most - 1), `\u2026 ${lines.length - most + 1} more lines`] : lines;
/** Without a run, everything counts as reached. */
function reachOf(graph, coverage) {
    const own = coverage?.filter(({ owner, count }) => owner === graph.controller && count > 0);
    const reached = new Set(own?.map(({ name, line }) => `${line} ${name}`));
    return (name, line) => !coverage || reached.has(`${line} ${name}`);
}
/** A transition to the same state is a line of its box: the layout leaves no room for its label. */
function shapeOf({ id, name, state }, graph, restarts, reached) {
    const ways = restarts.map(({ label }) => `\u21BB ${label}`);
    const content = [...atMost(contentOf(state), CONTENT.lines), ...atMost(ways, CONTENT.lines)];
    return {
        id,
        kind: !state ? 'missing' : name === graph.initial ? 'initial' : 'state',
        lines: [name, ...content].map((line) => shorten(line, CONTENT.width)),
        title: [name, ...contentOf(state), ...ways],
        reached: reached(name, state?.line),
    };
}
function arrowOf(edges, from, label, reached) {
    const nameOf = (edge) => `${edge.from.name} -> ${edge.to}`;
    return edges.slice(0, 1).map(({ target }) => ({
        from,
        to: target.id,
        lines: atMost(wrap(label, LABEL.width), LABEL.lines),
        title: edges.map((edge) => `${nameOf(edge)}, ${edge.label}`),
        reached: edges.some((edge) => reached(nameOf(edge), edge.line)),
    }));
}
/** Stands for the states that some equal transitions leave. */
function groupOf(edges, nodes) {
    const sources = new Set(edges.map(({ from }) => from));
    const names = (list) => list.map(({ name }) => name).join(', ');
    const others = nodes.filter((node) => node.state && !sources.has(node) && node !== edges[0]?.target);
    const text = others.length < sources.size
        ? `from any other state${others.length > 0 ? ` but ${names(others)}` : ''}`
        : `from ${names([...sources])}`;
    return { kind: 'group', lines: atMost(wrap(text, LABEL.width), LABEL.lines), title: [text], reached: true };
}
export function figureOf(graph, coverage) {
    const { nodes, edges: all } = partsOf(graph);
    const edges = all.filter(({ from, target }) => from !== target);
    const restarts = groupBy(all.filter(({ from, target }) => from === target), ({ from }) => from.id);
    const reached = reachOf(graph, coverage);
    const states = nodes.map((node) => shapeOf(node, graph, restarts.get(node.id) ?? [], reached));
    const groups = new Map();
    const arrows = [...groupBy(edges, ({ target, condition }) => `${target.id} ${condition}`).values()].flatMap((equal) => {
        if (edges.length <= CROWDED || equal.length < FEWEST_JOINED)
            return equal.flatMap((edge) => arrowOf([edge], edge.from.id, edge.label, reached));
        const made = groupOf(equal, nodes);
        const group = groups.get(made.title.join()) ?? { id: `g${groups.size}`, ...made };
        groups.set(made.title.join(), group);
        return arrowOf(equal, group.id, oneLine(equal[0]?.condition ?? ''), reached);
    });
    const initial = states.filter(({ kind }) => kind === 'initial');
    return { shapes: [...new Set([...initial, ...states, ...groups.values()])], arrows };
}
