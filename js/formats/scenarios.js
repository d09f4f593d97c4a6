import { groupBy, placeOf } from './events.js';
import { formatDiagnostics, PLAIN } from './report.js';
import { columns, plural, printable } from './text.js';
const MOST_UNREACHED = 20;
/** One change to a pack may make a saved run miss thousands of expectations. */
const MOST_MISSES = 20;
function inline(value) {
    if (Array.isArray(value))
        return `[${value.map(inline).join(', ')}]`;
    if (typeof value !== 'object' || value === null)
        return JSON.stringify(value);
    const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${inline(member)}`);
    return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
}
/** JSON with one step or expectation on each line. */
export function formatScenario(scenario) {
    const members = Object.entries(scenario).map(([key, value]) => {
        const spread = Array.isArray(value) && typeof value[0] === 'object';
        return `  "${key}": ${spread ? `[\n${value.map((item) => `    ${inline(item)}`).join(',\n')}\n  ]` : inline(value)}`;
    });
    return `{\n${members.join(',\n')}\n}\n`;
}
/** An event is shown with the fields that were expected, so that the two lines can be compared. */
function formatDifference({ expected, seen, matches }, paint) {
    const keys = new Set(['tick', 'kind', ...Object.keys(expected).filter((key) => key !== 'count'), 'text']);
    const shown = (event) => printable(inline(Object.fromEntries([...keys].filter((key) => key in event).map((key) => [key, event[key]]))));
    const label = matches > 0 ? 'seen    ' : 'nearest ';
    return [
        `${paint.strong('expected')}  ${shown(expected)}${expected.count === undefined ? '' : ` ${plural(expected.count, 'time')}`}`,
        ...seen.map((event) => `${paint.error(label)}  ${shown(event)}  ${paint.gutter(printable(placeOf(event)))}`.trimEnd()),
        ...(matches > seen.length ? [`${paint.error(label)}  and ${matches - seen.length} more`] : []),
        ...(seen.length === 0 ? [`${paint.error('seen    ')}  no event of this kind`] : []),
    ];
}
function formatResult(result, options, paint) {
    const { passed, file, expectations, misses, errorEvents, packErrors, diagnostics } = result;
    const held = misses.length > 0
        ? `${misses.length} of ${plural(expectations, 'expectation')} missed`
        : plural(expectations, 'expectation');
    const tally = [
        !passed && misses.length === 0 ? 'it cannot be played' : held,
        ...(errorEvents > 0 ? [paint.warning(`${plural(errorEvents, 'error event')} in the run`)] : []),
        ...(packErrors.length > 0 ? [paint.warning(`${plural(packErrors.length, 'error')} in the packs`)] : []),
    ];
    const missed = misses.slice(0, MOST_MISSES).map((miss) => {
        const frame = formatDiagnostics([{ ...miss, help: '' }], options).trimEnd();
        return `${[frame, ...formatDifference(miss, paint).map((line) => `  ${line}`)].join('\n')}\n\n`;
    });
    if (missed.length < misses.length)
        missed.push(`and ${misses.length - missed.length} more; --format json lists all\n\n`);
    const details = formatDiagnostics([...diagnostics, ...(passed ? [] : packErrors)], options) + missed.join('');
    const verdict = passed ? paint.note('pass') : paint.error('FAIL');
    return `${verdict}  ${printable(file)}: ${tally.join(', ')}\n${details && `\n${details}`}`;
}
export const describeCoverage = (coverage) => [...groupBy(coverage, ({ kind }) => kind)]
    .map(([kind, goals]) => `${goals.filter(({ count }) => count > 0).length} of ${plural(goals.length, kind)}`)
    .join(', ');
function formatCoverage(coverage, whole, paint) {
    if (coverage.length === 0)
        return [];
    const unreached = coverage.filter(({ count }) => count === 0);
    const listed = whole ? unreached : unreached.slice(0, MOST_UNREACHED);
    const lines = [...groupBy(listed, ({ owner }) => owner)].flatMap(([owner, goals]) => [
        `  ${printable(owner)}`,
        ...columns(goals.map((goal) => [goal.kind, goal.name, placeOf(goal)])).map((line) => `    ${line}`),
    ]);
    if (listed.length < unreached.length)
        lines.push(`  and ${unreached.length - listed.length} more; --coverage lists all`);
    return [
        `${paint.strong('Coverage')}: ${describeCoverage(coverage)}${lines.length > 0 ? '. Never reached:' : ''}`,
        ...lines,
        '',
    ];
}
export function formatTestReport(report, options = {}) {
    const { paint = PLAIN, coverage = false } = options;
    const verdict = report.failed > 0 ? `${paint.error(`${report.failed} failed`)}, ${report.passed} passed` : 'all passed';
    const hint = report.scenarios.find(({ misses }) => misses.length > 0);
    return [
        `${report.scenarios
            .map((result) => formatResult(result, options, paint))
            .join('')
            .trimEnd()}\n`,
        ...formatCoverage(report.coverage, coverage, paint),
        `Ran ${plural(report.scenarios.length, 'scenario')}: ${verdict}`,
        ...(hint ? [`To see a whole run: rigsmith simulate ${printable(hint.file)}`] : []),
        '',
    ].join('\n');
}
