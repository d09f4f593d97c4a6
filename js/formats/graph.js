import { oneLine, placeOf } from './events.js';
import { plural, printable, wrap } from './text.js';
const LABEL_WIDTH = 44;
const MERMAID_MARKUP = /[^\p{L}\p{N} .,:!?=+/'()&_-]|(?<![\p{L}\p{N}])_|&(?=#?\w+;)/gu;
/** Ids are made up, since a state may have any name. */
export function partsOf({ states }) {
    const nodes = new Map(states.map((state, i) => [state.name, { id: `s${i}`, name: state.name, state }]));
    const nodeOf = (name) => {
        const node = nodes.get(name) ?? { id: `s${nodes.size}`, name };
        nodes.set(name, node);
        return node;
    };
    const edges = states.flatMap(({ name, transitions }) => transitions.map((transition, index) => ({
        ...transition,
        from: nodeOf(name),
        target: nodeOf(transition.to),
        label: printable((transitions.length > 1 ? `${index + 1}: ` : '') + oneLine(transition.condition)),
    })));
    return { nodes: [...nodes.values()], edges };
}
/** What a state plays and runs. */
export function contentOf(state) {
    if (!state)
        return ['no such state'];
    return [
        ...state.animations.map(({ name, weight }) => `plays ${name}${weight === undefined ? '' : ` at weight ${weight}`}`),
        ...state.onEntry.map((text) => `on entry ${text}`),
        ...state.onExit.map((text) => `on exit ${text}`),
    ].map((line) => printable(oneLine(line)));
}
export function formatGraphText(graph) {
    const names = new Set(graph.states.map(({ name }) => name));
    const count = graph.states.reduce((sum, { transitions }) => sum + transitions.length, 0);
    const states = graph.states.flatMap((state) => [
        '',
        `${state.name}${state.name === graph.initial ? ' (initial)' : ''}`,
        ...contentOf(state).map((line) => `  ${line}`),
        ...state.transitions.map(({ to, condition }) => `  -> ${to}${names.has(to) ? '' : ' (no such state)'} when ${oneLine(condition)}`),
        ...(state.transitions.length === 0 ? ['  is never left'] : []),
    ]);
    const title = `${graph.controller}: ${plural(graph.states.length, 'state')}, ${plural(count, 'transition')}`;
    return `${[title, placeOf(graph), ...states].map(printable).join('\n')}\n`;
}
/** Mermaid reads HTML, Markdown and its own directives in a label, so all but the plainest characters are entities. */
const mermaidLabel = (lines) => `"${lines.map((line) => line.replace(MERMAID_MARKUP, (c) => `#${c.codePointAt(0)};`)).join('<br>') || ' '}"`;
export function formatGraphMermaid(graph) {
    const { nodes, edges } = partsOf(graph);
    const initial = nodes.find(({ name }) => name === graph.initial);
    const lines = [
        ...nodes.map(({ id, name, state }) => `${id}(${mermaidLabel([printable(name), ...(state ? [] : contentOf(state))])})`),
        ...(initial ? [`start(( )) --> ${initial.id}`] : []),
        ...edges.map(({ from, target, label }) => `${from.id} -->|${mermaidLabel(wrap(label, LABEL_WIDTH))}| ${target.id}`),
    ];
    return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
const dotLabel = (lines) => `"${lines
    .map((line) => printable(line)
    .replace(/["\\]/g, '\\$&')
    .replace(/&(?=#?\w+;)/g, '&amp;'))
    .join('\\n')}"`;
export function formatGraphDot(graph) {
    const { nodes, edges } = partsOf(graph);
    const initial = nodes.find(({ name }) => name === graph.initial);
    const lines = [
        'node [shape=box, style=rounded];',
        ...nodes.map(({ id, name, state }) => {
            const label = dotLabel([name, ...contentOf(state).flatMap((line) => wrap(line, LABEL_WIDTH))]);
            return `${id} [label=${label}${state ? '' : ', style="rounded,dashed"'}];`;
        }),
        ...(initial ? ['start [shape=point];', `start -> ${initial.id};`] : []),
        ...edges.map(({ from, target, label }) => `${from.id} -> ${target.id} [label=${dotLabel(wrap(label, LABEL_WIDTH))}];`),
    ];
    return `digraph ${dotLabel([graph.controller])} {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
}
