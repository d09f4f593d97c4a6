// A run for a person to read.
import type { Activity, Control, Graph, Trace } from '../trace.js';
import type { BonePose } from '../types.js';
import { type Entry, groupBy, logOf, oneLine, placeOf, repeatsOf, titleOf, wordingOf } from './events.js';
import { type Paint, PLAIN } from './report.js';
import { CHANNELS, rounded } from './samples.js';
import { columns, printable, wrap } from './text.js';

export interface TraceOptions {
  /** Gives an event that repeats at a steady pace once, with its pace. Default true. */
  fold?: boolean | undefined;
  /** Adds colour. */
  paint?: Paint | undefined;
}

const MOST_CHOICES = 12;
const LINE_WIDTH = 100;

function colourOf({ event, given }: Entry, paint: Paint): Paint['strong'] {
  if (given) return paint.note;
  return event.kind === 'error'
    ? paint.error
    : ['skipped', 'conflict'].includes(event.kind)
      ? paint.warning
      : paint.strong;
}

/** What happened, and below it why. The place ends whichever comes last. */
function linesOf(entry: Entry, paint: Paint): string[] {
  const { what, where, why } = wordingOf(entry.event);
  const lines = [what + (where && `  (${where})`), ...(why ? [why] : [])].map(printable);
  if (entry.event.file) lines.push(`${lines.pop()}  ${paint.gutter(printable(placeOf(entry.event)))}`);
  return entry.repeats ? [...lines, repeatsOf(entry)] : lines;
}

function formatLog(log: Entry[], paint: Paint): string[] {
  const tickWidth = Math.max(String(log.at(-1)?.event.tick).length, 'tick'.length);
  const kindWidth = log.reduce((widest, { event }) => Math.max(widest, event.kind.length), 'event'.length);
  const lines = log.flatMap((entry, index) => {
    const { tick, kind } = entry.event;
    const shownTick = tick === log[index - 1]?.event.tick ? '' : String(tick);
    const head = `${shownTick.padStart(tickWidth)}  ${colourOf(entry, paint)(kind.padEnd(kindWidth))}  `;
    return linesOf(entry, paint).map((line, row) => (row === 0 ? head : ' '.repeat(tickWidth + kindWidth + 6)) + line);
  });
  return log.length > 0 ? [`${'tick'.padStart(tickWidth)}  event`, ...lines] : ['Nothing happened.'];
}

/** A state is followed by its ways out, which tell what to set to make something happen. */
function formatLane(activities: Activity[], graph: Graph | undefined): string[] {
  return activities.flatMap(({ kind, name, time, weight }) => {
    if (kind === 'clip')
      return [`  plays ${name} at ${rounded(time)} s${weight === 1 ? '' : `, weight ${rounded(weight)}`}`];
    const transitions = graph?.states.find((state) => state.name === name)?.transitions ?? [];
    const ways = transitions.map(({ to, condition }) => `    -> ${to} when ${oneLine(condition)}`);
    // The stance and the camera of a Moves player have no clock.
    return [`  in ${name}${time === 0 ? '' : ` for ${rounded(time)} s`}`, ...ways];
  });
}

function formatPlaying({ playing, graphs }: Trace): string[] {
  const byId = new Map(graphs.map((graph) => [graph.controller, graph]));
  return [...groupBy(playing, ({ lane }) => lane)].flatMap(([lane, activities]) => [
    lane,
    ...formatLane(activities, byId.get(lane)),
  ]);
}

const isMoved = (pose: BonePose): boolean =>
  CHANNELS.some((channel) => pose[channel].some((value) => value !== (channel === 'scale' ? 1 : 0)));

/** A row for each bone that is not at rest. */
export const poseRows = ({ pose }: Trace): string[][] =>
  Object.entries(pose)
    .filter(([, bone]) => isMoved(bone))
    .map(([name, bone]) => [name, ...CHANNELS.map((channel) => bone[channel].map(rounded).join(', '))]);

export function helpOf({ help, choices = [] }: Control): string {
  const more = choices.length > MOST_CHOICES ? ` and ${choices.length - MOST_CHOICES} more` : '';
  const listed = choices.length > 0 ? `one of ${choices.slice(0, MOST_CHOICES).join(', ')}${more}` : '';
  return [help, listed].filter(Boolean).join('; ');
}

export function formatControls(controls: readonly Control[]): string[] {
  // A long name, such as a query with its arguments, gets a line of its own, so that it does not push every help aside.
  const isLong = ({ name }: Control): boolean => name.length > LINE_WIDTH / 2;
  const rows = columns(controls.map((control) => [isLong(control) ? '' : control.name, helpOf(control)]));
  return controls.flatMap((control, i) => [...(isLong(control) ? [printable(control.name)] : []), rows[i] ?? '']);
}

const namesOf = (controls: readonly Control[]): string[] =>
  wrap(controls.map(({ name }) => name).join(', '), LINE_WIDTH);

export function formatTrace(trace: Trace, { fold = true, paint = PLAIN }: TraceOptions = {}): string {
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', paint.strong(title), ...lines.map((line) => `  ${printable(line)}`)] : [];
  const moved = poseRows(trace);
  // Every Moves pack has the same long list, which the command's help explains.
  const [list, more] = trace.player === 'moves' ? [namesOf, ' (simulate --help explains them)'] : [formatControls, ''];
  return [
    paint.strong(printable(titleOf(trace))),
    '',
    ...formatLog(logOf(trace, fold), paint),
    ...section('At the end', formatPlaying(trace)),
    ...section('Pose', moved.length > 0 ? columns([['bone', ...CHANNELS], ...moved]) : []),
    ...section(`Inputs, for --set NAME=VALUE@TICK${more}`, list(trace.inputs)),
    ...section('Actions, for --do "ACTION@TICK"', list(trace.actions)),
    '',
  ].join('\n');
}
