// What the panel tells of a run: its states, its values and its log.
import { logOf, repeatsOf, wordingOf } from '../../embedded.js';
const MOST_LOG_ROWS = 100;
const TONES = { error: 'error', skipped: 'warning', conflict: 'warning' };
/** In a narrow panel, these starts would push out what tells two ids apart. */
const shortened = (text) => text.replace(/(?<![\w.])(?:controller\.)?animation\.(?=\w)/g, '').replace(/\b(q)uery\.|\b(v)ariable\./g, '$1$2.');
export function statesOf({ simulation, graphs }) {
    return simulation.playing().map(({ kind, lane, name, time, weight }) => {
        const state = graphs.find(({ controller }) => controller === lane)?.states.find((each) => each.name === name);
        const isTimed = kind === 'clip' || simulation.player === 'bedrock';
        const detail = [isTimed && `${time.toFixed(2)} s`, weight !== 1 && `${Math.round(weight * 100)}%`];
        return {
            kind,
            name: shortened(name),
            lane: kind === 'state' || simulation.player === 'moves' ? shortened(lane) : '',
            detail: detail.filter(Boolean).join(', '),
            exits: state?.transitions.map(({ to, condition }) => `${to} when ${shortened(condition)}`) ?? [],
        };
    });
}
/** The values that the subject itself can change: of its inputs, and of its variables. */
export function valuesOf({ simulation }) {
    if (simulation.player === 'rig')
        return { inputs: {}, variables: [] };
    const moves = simulation.player === 'moves' ? simulation.movesState() : undefined;
    const { values } = moves ?? simulation.entityState();
    const inputs = moves ? { main_hand: moves.mainHand || 'none', off_hand: moves.offHand || 'none' } : values;
    const settable = new Set(simulation.inputs.map(({ name }) => name));
    const variables = Object.entries(values)
        .filter(([name]) => !settable.has(name) && !name.startsWith('query.'))
        .map(([name, value]) => [
        shortened(name),
        typeof value === 'string' ? `'${value}'` : String(Number(value.toFixed(3))),
    ]);
    return { inputs, variables };
}
function logRowOf(entry) {
    const { tick, kind } = entry.event;
    const { what, where, why } = wordingOf(entry.event);
    const detail = shortened([where, why, repeatsOf(entry)].filter(Boolean).join('; '));
    // A command is shown as it was written.
    const shown = entry.given ? shortened(what) : what;
    return {
        tick,
        kind: kind.replace('_', ' '),
        what: shown,
        detail,
        tone: entry.given ? 'given' : (TONES[kind] ?? 'plain'),
    };
}
/** An `enter` tells which state was left. */
export function logRowsOf({ steps, events }) {
    const entries = logOf({ steps, events: events.filter(({ kind }) => kind !== 'exit') }, true);
    return entries.slice(-MOST_LOG_ROWS).map(logRowOf);
}
