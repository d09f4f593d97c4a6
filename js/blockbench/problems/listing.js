// Turns the core's findings into what the Problems panel shows.
import { messageOf } from '../../embedded.js';
import { counted } from '../host.js';
import { itemsOfProject, locatedAt, sectionOf } from '../source/spot.js';
export const SEVERITIES = ['error', 'warning', 'note'];
/** More rows than this make the editor slow, and help nobody. */
const MOST_ROWS = 200;
/** How many characters of a long formula are shown on each side of the mistake. */
const CONTEXT = 20;
const notice = (icon, title, detail = '') => ({
    problems: [],
    totals: { error: 0, warning: 0, note: 0 },
    notice: { icon, title, detail },
});
const shortened = ({ before, marked, after }) => ({
    before: before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before,
    marked: marked.length > 3 * CONTEXT ? `${marked.slice(0, 3 * CONTEXT)}…` : marked,
    after: after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after,
});
/** A smooth keyframe is written as both `pre` and `post`, and an export finds much of what a check does. */
function withoutTwins(entries) {
    const identity = ({ finding, located }) => JSON.stringify([located.trail, finding.message]);
    return [...new Map(entries.map((entry) => [identity(entry), entry])).values()];
}
function entriesOf({ sources, report, announced }) {
    const unread = sources.failures.map(({ spot, error }) => {
        const message = 'Rigsmith cannot read this, so it is not checked';
        return { finding: { severity: 'warning', message, help: messageOf(error), rule: '' }, located: locatedAt(spot) };
    });
    const found = report.diagnostics.map((finding) => ({ finding, located: sources.locate(finding) }));
    const places = new Map(itemsOfProject().map(({ name }, index) => [name, index]));
    const rank = ({ finding, located }) => SEVERITIES.indexOf(finding.severity) * (places.size + 1) + (places.get(located.trail[0] ?? '') ?? places.size);
    return withoutTwins([...unread, ...found, ...announced]).sort((a, b) => rank(a) - rank(b));
}
function problemOf({ finding: { severity, message, help, rule }, located }) {
    const { trail, reveal, excerpt } = located;
    return { severity, message, help, rule, trail, reveal, excerpt: excerpt && shortened(excerpt) };
}
function checked(state, packName) {
    const items = itemsOfProject();
    if (items.length === 0 && !packName && state.target !== 'moves' && state.announced.length === 0)
        return notice('movie', 'No animations', 'Add or import one, and it is checked as you edit.');
    const entries = entriesOf(state);
    if (entries.length > 0) {
        const totals = { error: 0, warning: 0, note: 0 };
        for (const { finding } of entries)
            totals[finding.severity]++;
        return { problems: entries.slice(0, MOST_ROWS).map(problemOf), totals };
    }
    const clips = items.filter((item) => sectionOf(item) === 'animations').length;
    const controllers = items.length - clips;
    const subjects = [
        clips && counted(clips, 'animation'),
        controllers && counted(controllers, 'controller'),
        state.target === 'moves' && 'the bindings',
        state.target !== 'rig' && packName,
    ].filter(Boolean);
    return notice('check_circle', 'No problems', `Checked ${new Intl.ListFormat('en-GB').format(subjects) || 'the model'}.`);
}
export function listingOf(state, packName) {
    const failed = (error) => notice('error', 'Rigsmith cannot check this project', messageOf(error));
    switch (state.kind) {
        case 'starting':
            return notice('hourglass_empty', 'Starting…');
        case 'no-project':
            return notice('folder_open', 'No project is open');
        case 'failed':
            return failed(state.error);
        case 'open':
            try {
                return checked(state, packName);
            }
            catch (error) {
                return failed(error);
            }
    }
}
