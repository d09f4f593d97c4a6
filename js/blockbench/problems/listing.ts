// Turns the core's findings into what the Problems panel shows.
import { messageOf } from '../../embedded.js';
import type { Severity } from '../../index.js';
import { plural } from '../../index.js';
import type { Excerpt, Located } from '../source/located.js';
import { itemsOfProject, locatedAt, sectionOf } from '../source/spot.js';
import type { Announcement as Entry, OpenState, Target, WorkspaceState } from '../workspace.js';

export interface Problem extends Located {
  severity: Severity;
  message: string;
  help: string;
  /** Empty when the fault is not one that the core found. */
  rule: string;
}

export interface Listing {
  /** The first of them: the gravest, and otherwise in the order of the editor's list. */
  problems: Problem[];
  totals: Record<Severity, number>;
  /** Shown when there are none. */
  notice?: { icon: string; title: string; detail: string };
}

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];
/** More rows than this make the editor slow, and help nobody. */
const MOST_ROWS = 200;
/** How many characters of a long formula are shown on each side of the mistake. */
const CONTEXT = 20;

const notice = (icon: string, title: string, detail = ''): Listing => ({
  problems: [],
  totals: { error: 0, warning: 0, note: 0 },
  notice: { icon, title, detail },
});

const shortened = ({ before, marked, after }: Excerpt): Excerpt => ({
  before: before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before,
  marked: marked.length > 3 * CONTEXT ? `${marked.slice(0, 3 * CONTEXT)}…` : marked,
  after: after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after,
});

/** A smooth keyframe is written as both `pre` and `post`, and an export finds much of what a check does. */
function withoutTwins(entries: Entry[]): Entry[] {
  const identity = ({ finding, located }: Entry): string => JSON.stringify([located.trail, finding.message]);
  return [...new Map(entries.map((entry) => [identity(entry), entry])).values()];
}

/** Whoever animates for Bedrock or GeckoLib has to know that bindings take the place of that game's checks. */
function changeOfGame(target: Target): Entry[] {
  const game = /bedrock/.test(Format.id) ? 'Bedrock' : /geckolib/.test(Format.id) && 'GeckoLib';
  if (target !== 'moves' || !game) return [];
  const message = `This project has bindings, so it is checked and played as a Moves pack, and not for ${game}`;
  const help = `If it is for ${game}, choose Remove All Bindings in the menu of the Bindings panel`;
  return [{ finding: { severity: 'note', message, help, rule: '' }, located: { trail: ['Bindings'] } }];
}

function entriesOf({ sources, report, announced, target }: OpenState): Entry[] {
  const unread = sources.failures.map(({ spot, error }): Entry => {
    const message = 'Rigsmith cannot read this, so it is not checked';
    return { finding: { severity: 'warning', message, help: messageOf(error), rule: '' }, located: locatedAt(spot) };
  });
  const found = report.diagnostics.map((finding) => ({ finding, located: sources.locate(finding) }));
  const places = new Map(itemsOfProject().map(({ name }, index) => [name, index]));
  const rank = ({ finding, located }: Entry): number =>
    SEVERITIES.indexOf(finding.severity) * (places.size + 1) + (places.get(located.trail[0] ?? '') ?? places.size);
  return withoutTwins([...changeOfGame(target), ...unread, ...found, ...announced]).sort((a, b) => rank(a) - rank(b));
}

function problemOf({ finding: { severity, message, help, rule }, located }: Entry): Problem {
  const { trail, reveal, excerpt } = located;
  return { severity, message, help, rule, trail, reveal, excerpt: excerpt && shortened(excerpt) };
}

function checked(state: OpenState, packName: string | undefined): Listing {
  const items = itemsOfProject();
  if (items.length === 0 && !packName && state.target !== 'moves' && state.announced.length === 0)
    return notice('movie', 'No animations', 'Add or import one, and it is checked as you edit.');
  const entries = entriesOf(state);
  if (entries.length > 0) {
    const totals = { error: 0, warning: 0, note: 0 };
    for (const { finding } of entries) totals[finding.severity]++;
    return { problems: entries.slice(0, MOST_ROWS).map(problemOf), totals };
  }
  const clips = items.filter((item) => sectionOf(item) === 'animations').length;
  const controllers = items.length - clips;
  const subjects = [
    clips && plural(clips, 'animation'),
    controllers && plural(controllers, 'controller'),
    state.target === 'moves' && 'the bindings',
    state.target !== 'rig' && packName,
  ].filter(Boolean) as string[];
  return notice(
    'check_circle',
    'No problems',
    `Checked ${new Intl.ListFormat('en-GB').format(subjects) || 'the model'}.`,
  );
}

export function listingOf(state: WorkspaceState, packName: string | undefined): Listing {
  const failed = (error: unknown): Listing => notice('error', 'Rigsmith cannot check this project', messageOf(error));
  switch (state.kind) {
    case 'starting':
      return notice('hourglass_empty', 'Starting…');
    case 'checking':
      return notice('hourglass_empty', 'Checking…');
    case 'no-project':
      return notice('folder_open', 'No project is open');
    case 'failed':
      return failed(state.error);
    case 'open':
      try {
        return checked(state, packName);
      } catch (error) {
        return failed(error);
      }
  }
}
