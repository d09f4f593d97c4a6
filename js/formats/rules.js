import { PLAIN } from './report.js';
/** An example as JSON with comments, which say where each part stands and what command shows it. */
export function formatExample({ excerpts, command }) {
    const parts = excerpts.map(({ place, text }) => `// In ${place}\n${text}\n`);
    const isPlainCheck = command.join(' ') === 'check .';
    return parts.join('') + (isPlainCheck ? '' : `// rigsmith ${command.join(' ')}\n`);
}
/** A line for each rule. */
export function formatRules(rules, { paint = PLAIN } = {}) {
    const widest = Math.max(...rules.map(({ name }) => name.length));
    const lines = rules.map(({ name, severity, summary }) => `${paint.strong(name.padEnd(widest))}  ${paint[severity](severity.padEnd('warning'.length))}  ${summary}\n`);
    return lines.join('');
}
export function formatRule(rule, { paint = PLAIN } = {}) {
    const shown = (example) => formatExample(example).replace(/^.+/gm, (line) => `  ${line.startsWith('// ') ? paint.gutter(line) : line}`);
    return [
        `${paint[rule.severity](`${rule.severity}[${rule.name}]`)}: ${paint.strong(rule.summary)}\n`,
        `${paint.strong('Wrong:')}\n${shown(rule.wrong)}`,
        `${paint.strong('Right:')}\n${shown(rule.right)}`,
        ...(rule.fixable ? ['"rigsmith check --fix" mends this where only one thing can have been meant.\n'] : []),
    ].join('\n');
}
