import { rounded } from './samples.js';
const TICKS_PER_SECOND = 20;
/** A regular event is folded once it has happened this often. */
const FEWEST_FOLDED = 4;
export const seconds = (ticks) => `${rounded(ticks / TICKS_PER_SECOND)} s`;
export const placeOf = ({ file, line }) => (file ? `${file}:${line}` : '');
export const oneLine = (text) => text.replace(/\s*[\r\n\t]\s*/g, ' ');
const assignments = (values) => Object.entries(values).map(([name, value]) => `${name} = ${typeof value === 'string' ? `'${value}'` : value}`);
export const titleOf = ({ entity, side, ticks }) => `${entity}${side ? `, ${side} side` : ''}: ${ticks} ${ticks === 1 ? 'tick' : 'ticks'} (${seconds(ticks)})`;
export function wordingOf(event) {
    const { tick, kind, text, why, condition, values, file, line, ...fields } = event;
    const parts = Object.entries(fields).map(([name, value]) => 
    // "animation animation.moth.fly" would say it twice.
    String(value).startsWith(`${name}.`) || (name === 'state' && text === undefined) ? `${value}` : `${name} ${value}`);
    const read = values && `${condition ? 'with' : 'now'} ${assignments(values).join(', ')}`;
    return {
        what: oneLine(text ?? parts.shift() ?? ''),
        where: parts.join(', '),
        why: oneLine([why, condition && `when ${condition}`, read].filter(Boolean).join(', ')),
    };
}
export function repeatsOf({ repeats }) {
    if (!repeats)
        return '';
    const period = repeats.period === 1 ? 'every tick' : `every ${repeats.period} ticks`;
    return `again ${period} up to tick ${repeats.last}: ${repeats.count} times in all`;
}
function entriesOfStep({ tick, set = {}, do: actions = [] }) {
    return [
        ...assignments(set).map((text) => ({ event: { tick, kind: 'set', text }, given: true })),
        ...actions.map((text) => ({ event: { tick, kind: 'do', text }, given: true })),
    ];
}
/** Marks the first entry of each regular run in a list of equal events, and returns the others of those runs. */
function foldRuns(equal) {
    const tickAt = (index) => equal[index]?.event.tick ?? Number.NaN;
    const folded = [];
    for (let first = 0; first < equal.length; first++) {
        const period = tickAt(first + 1) - tickAt(first);
        let last = first;
        while (period > 0 && tickAt(last + 1) - tickAt(last) === period)
            last++;
        const head = equal[first];
        if (!head || last - first + 1 < FEWEST_FOLDED)
            continue;
        head.repeats = { period, last: tickAt(last), count: last - first + 1 };
        folded.push(equal.slice(first + 1, last + 1));
        first = last;
    }
    return folded.flat();
}
export function groupBy(items, keyOf) {
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        const group = groups.get(key);
        if (group)
            group.push(item);
        else
            groups.set(key, [item]);
    }
    return groups;
}
/** An entity may have dozens of controllers, and their starts would bury what it does. */
function foldStarts(events) {
    const isStart = ({ tick, kind, from }) => tick === 1 && kind === 'enter' && from === undefined;
    const count = events.filter(isStart).length;
    if (count < FEWEST_FOLDED)
        return events;
    const text = `the initial states of ${count} controllers`;
    const first = events.find(isStart);
    return events.flatMap((event) => (event === first ? { tick: 1, kind: 'enter', text } : isStart(event) ? [] : event));
}
/** A rig gives a frame on every tick. Those that follow one another are given as one. */
function foldFrames(events) {
    const runs = new Map();
    return events.flatMap((event) => {
        if (event.kind !== 'frame')
            return event;
        const { animation, frame, ...others } = event;
        const key = `${event.instance} ${animation}`;
        const run = runs.get(key);
        if (run && event.tick === run.first.tick + run.length && frame === Number(run.first.frame) + run.length) {
            run.length++;
            run.shown.text = `${animation} ${run.first.frame} to ${frame}, one a tick`;
            return [];
        }
        const shown = { ...others, text: `${animation} ${frame}` };
        runs.set(key, { shown, first: event, length: 1 });
        return shown;
    });
}
/** The steps and the events in order. With `fold`, what repeats at a steady pace is given once. */
export function logOf({ steps, events }, fold) {
    const entries = (fold ? foldFrames(foldStarts(events)) : events).map((event) => ({ event, given: false }));
    const equals = groupBy(fold ? entries : [], ({ event: { tick, values, ...same } }) => JSON.stringify(same));
    const folded = new Set([...equals.values()].flatMap(foldRuns));
    return [...steps.flatMap(entriesOfStep), ...entries.filter((entry) => !folded.has(entry))].sort((a, b) => a.event.tick - b.event.tick);
}
