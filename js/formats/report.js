// Findings for a person to read, with code frames.
import { bytesOf } from '../source-file.js';
import { plural, printable, width } from './text.js';
const same = (text) => text;
export const PLAIN = { error: same, warning: same, note: same, strong: same, gutter: same };
const WIDEST = 120;
function lineReader(files) {
    const byPath = new Map(files.map((file) => [file.path, file]));
    const cache = new Map();
    return (path) => {
        const file = byPath.get(path);
        const lines = cache.get(path) ?? (file ? new TextDecoder().decode(bytesOf(file)).split(/\r\n|\r|\n/) : []);
        cache.set(path, lines);
        return lines;
    };
}
/** A line in three parts, round the place, cut down to what fits. */
function excerpt(line, place) {
    const start = place.column - 1;
    const end = Math.min(place.endLine === place.line ? place.endColumn - 1 : line.length, start + WIDEST);
    const room = Math.max(WIDEST - (end - start), 20);
    const from = Math.max(0, Math.min(start - Math.floor(room / 2), line.length - (end - start) - room));
    const to = end + room - (start - from);
    const show = (first, last) => printable(line.slice(first, last).replaceAll('\t', '  '));
    return [
        (from > 0 ? '...' : '') + show(from, start),
        show(start, end),
        show(end, to) + (to < line.length ? '...' : ''),
    ];
}
const where = (place) => `${printable(place.file)}:${place.line}:${place.column}`;
function formatOne(diagnostic, lines, paint) {
    const colour = paint[diagnostic.severity];
    const margin = ' '.repeat(String(diagnostic.line).length);
    const out = [
        `${colour(`${diagnostic.severity}[${diagnostic.rule}]`)}: ${paint.strong(printable(diagnostic.message))}`,
        `${margin}${paint.gutter('-->')} ${where(diagnostic)}`,
    ];
    const line = lines(diagnostic.file)[diagnostic.line - 1];
    // A finding about the whole file has no width, and nothing to show.
    if (line && (diagnostic.endLine > diagnostic.line || diagnostic.endColumn > diagnostic.column)) {
        const [before, marked, after] = excerpt(line, diagnostic);
        const bar = paint.gutter(`${margin} |`);
        out.push(bar, `${paint.gutter(`${diagnostic.line} |`)} ${before}${marked}${after}`);
        out.push(`${bar} ${' '.repeat(width(before))}${colour('^'.repeat(Math.max(width(marked), 1)))}`);
    }
    const bullet = `${margin} ${paint.gutter('=')}`;
    for (const related of diagnostic.related ?? [])
        out.push(`${bullet} ${related.message}: ${where(related)}`);
    if (diagnostic.help)
        out.push(`${bullet} ${paint.strong('help')}: ${printable(diagnostic.help)}`);
    return `${out.join('\n')}\n\n`;
}
export function formatDiagnostics(diagnostics, { files = [], paint = PLAIN } = {}) {
    const lines = lineReader(files);
    return diagnostics.map((diagnostic) => formatOne(diagnostic, lines, paint)).join('');
}
const VERDICTS = {
    loads: ['strong', ''],
    dropped: ['error', ''],
    hidden: ['warning', ' (a higher pack has this path)'],
    unread: ['warning', ' (the game does not get to read it)'],
};
function formatVerdicts({ verdicts = [] }, paint) {
    const lines = verdicts.map(({ file, verdict }) => {
        const [colour, reason] = VERDICTS[verdict];
        return `  ${paint[colour](verdict.padEnd(7))}  ${printable(file)}${reason}\n`;
    });
    return lines.length > 0 ? `\nCompat files, in the order in which the game reads them:\n${lines.join('')}` : '';
}
/** The findings, a line that sums them up, and the verdict on each Moves compat file. */
export function formatReport(report, options = {}) {
    const paint = options.paint ?? PLAIN;
    const counts = ['error', 'warning', 'note'].flatMap((severity) => {
        const count = report.diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
        return count > 0 ? [paint[severity](plural(count, severity))] : [];
    });
    const none = report.accepted ? 'no new problems found' : 'no problems found';
    const accepted = report.accepted ? ` (the baseline accepts ${plural(report.accepted, 'finding')})` : '';
    return `${formatDiagnostics(report.diagnostics, options)}Checked ${plural(report.files, 'file')}: ${counts.join(', ') || none}${accepted}\n${formatVerdicts(report, paint)}`;
}
