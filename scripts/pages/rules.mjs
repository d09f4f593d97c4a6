// The page of rules.
import { fail } from '../shell.mjs';

const HEAD = `# Rules

| Severity | Meaning |
|---|---|
| error | The game rejects it, or it cannot work. Nothing in Mojang's own pack is one. |
| warning | It loads, but almost surely does not do what was meant; or the verdict depends on a version, or on a pack that is not here. |
| note | Advice. |

[Checking](checking.md) says how files are found and linked, and [Assumptions](assumptions.md) what some rules rest on.
\`rigsmith rules NAME\` prints a rule's examples, and [rigsmith.json](configuration.md) changes its severity.
\`npm run docs\` writes this page from \`native/base/rules\`.
`;

/** @typedef {typeof import('../../js/index.js')} Library */

/**
 * @param {import('../../js/index.js').Rule[]} rules
 * @param {Pick<Library, 'ruleExamples' | 'formatExample'>} library
 */
export async function rulesPage(rules, { ruleExamples, formatExample }) {
  const examples = await ruleExamples();
  /** @type {(rule: import('../../js/index.js').Rule) => string} */
  const section = ({ name, severity, summary }) => {
    const { wrong, right, fixable } = examples[name] ?? fail(`${name} has no examples in native/base/rules/examples`);
    const [before, after] = [wrong, right].map((example) => `\`\`\`jsonc\n${formatExample(example)}\`\`\`\n`);
    return `\n### ${name}\n\n**${severity}**${fixable ? ', with a fix' : ''}. ${summary}\n\nWrong:\n\n${before}\nRight:\n\n${after}`;
  };
  const groups = [...new Set(rules.map(({ name }) => name.split('/')[0]))];
  const sections = groups.map((group) => {
    const own = rules.filter(({ name }) => name.startsWith(`${group}/`));
    const rows = own.map(
      ({ name, severity, summary }) => `| [\`${name}\`](#${name.replace('/', '')}) | ${severity} | ${summary} |\n`,
    );
    return `\n## ${group}\n\n| Rule | Severity | Reported when |\n|---|---|---|\n${rows.join('')}${own.map(section).join('')}`;
  });
  return `${HEAD}\n${groups.map((group) => `[${group}](#${group})`).join(' · ')}\n${sections.join('')}`;
}
