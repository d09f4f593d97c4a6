// Turns the core's findings into what the Problems panel shows.
import type { Diagnostic, Severity } from '../../index.js';
import type { Excerpt, MappedFile } from '../source/mapped-file.js';
import type { Snapshot } from '../source/snapshot.js';
import type { Spot } from '../source/spot.js';
import type { WorkspaceState } from '../workspace.js';

export interface Problem {
  severity: Severity;
  message: string;
  help: string;
  /** Empty when the fault is not one that the core found. */
  rule: string;
  spot: Spot;
  excerpt?: Excerpt | undefined;
}

export interface Listing {
  problems: Problem[];
  /** Shown when there are none. */
  notice?: { icon: string; title: string; detail: string };
}

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];
/** How many characters of a long formula are shown on each side of the mistake. */
const CONTEXT = 24;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
const notice = (icon: string, title: string, detail = ''): Listing => ({
  problems: [],
  notice: { icon, title, detail },
});
const failed = (error: unknown): Listing => notice('error', 'Rigsmith cannot check this project', causeOf(error));

const shortened = ({ before, marked, after }: Excerpt): Excerpt => ({
  before: before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before,
  marked: marked.length > 3 * CONTEXT ? `${marked.slice(0, 3 * CONTEXT)}…` : marked,
  after: after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after,
});

function problemOf(diagnostic: Diagnostic, file: MappedFile): Problem {
  const { severity, message, help, rule } = diagnostic;
  const excerpt = file.excerptAt(diagnostic);
  return { severity, message, help, rule, spot: file.spotAt(diagnostic), excerpt: excerpt && shortened(excerpt) };
}

/** A smooth keyframe is written as both `pre` and `post`, so the core finds its mistakes twice. */
function withoutTwins(problems: Problem[]): Problem[] {
  const identity = ({ spot, message, excerpt }: Problem, index: number): string =>
    JSON.stringify([spot.keyframe?.uuid ?? index, spot.trail, message, excerpt]);
  return [...new Map(problems.map((problem, index) => [identity(problem, index), problem])).values()];
}

/** The gravest first, and otherwise in the order of the editor's list. */
function problemsOf({ files, failures }: Snapshot, diagnostics: Diagnostic[]): Problem[] {
  const found = new Map([...files.keys()].map((path): [string, Problem[]] => [path, []]));
  for (const diagnostic of diagnostics) {
    const file = files.get(diagnostic.file);
    if (file) found.get(diagnostic.file)?.push(problemOf(diagnostic, file));
  }
  const unread = failures.map(
    ({ spot, error }): Problem => ({
      severity: 'warning',
      message: 'Rigsmith cannot read this, so it is not checked',
      help: causeOf(error),
      rule: '',
      spot,
    }),
  );
  const all = [...unread, ...[...found.values()].flatMap(withoutTwins)];
  return SEVERITIES.flatMap((severity) => all.filter((problem) => problem.severity === severity));
}

function checked(snapshot: Snapshot, diagnostics: Diagnostic[]): Listing {
  const { clips, controllers } = snapshot;
  if (clips + controllers === 0)
    return notice('movie', 'No animations', 'Add or import one, and it is checked as you edit.');
  const problems = problemsOf(snapshot, diagnostics);
  if (problems.length > 0) return { problems };
  const subjects = [clips && counted(clips, 'animation'), controllers && counted(controllers, 'controller')];
  return notice('check_circle', 'No problems', `Checked ${subjects.filter(Boolean).join(' and ')}.`);
}

export function listingOf(state: WorkspaceState): Listing {
  switch (state.kind) {
    case 'starting':
      return notice('hourglass_empty', 'Starting…');
    case 'no-project':
      return notice('folder_open', 'No project is open');
    case 'failed':
      return failed(state.error);
    case 'open':
      try {
        return checked(state.snapshot, state.project.check().diagnostics);
      } catch (error) {
        return failed(error);
      }
  }
}
