// The rules and their examples, for a person to read.
import type { Example, RuleExamples } from '../examples/examples.js';
import type { Rule } from '../types.js';
import { PLAIN, type TextOptions } from './report.js';

/** An example as JSON with comments, which say where each part stands and what command shows it. */
export function formatExample({ excerpts, command }: Example): string {
  const parts = excerpts.map(({ place, text }) => `// In ${place}\n${text}\n`);
  const isPlainCheck = command.join(' ') === 'check .';
  return parts.join('') + (isPlainCheck ? '' : `// rigsmith ${command.join(' ')}\n`);
}

/** A line for each rule. */
export function formatRules(rules: readonly Rule[], { paint = PLAIN }: Pick<TextOptions, 'paint'> = {}): string {
  const widest = Math.max(...rules.map(({ name }) => name.length));
  const lines = rules.map(
    ({ name, severity, summary }) =>
      `${paint.strong(name.padEnd(widest))}  ${paint[severity](severity.padEnd('warning'.length))}  ${summary}\n`,
  );
  return lines.join('');
}

export function formatRule(rule: Rule & RuleExamples, { paint = PLAIN }: Pick<TextOptions, 'paint'> = {}): string {
  const shown = (example: Example): string =>
    formatExample(example).replace(/^.+/gm, (line) => `  ${line.startsWith('// ') ? paint.gutter(line) : line}`);
  return [
    `${paint[rule.severity](`${rule.severity}[${rule.name}]`)}: ${paint.strong(rule.summary)}\n`,
    `${paint.strong('Wrong:')}\n${shown(rule.wrong)}`,
    `${paint.strong('Right:')}\n${shown(rule.right)}`,
    ...(rule.fixable ? ['"rigsmith check --fix" mends this where only one thing can have been meant.\n'] : []),
  ].join('\n');
}
