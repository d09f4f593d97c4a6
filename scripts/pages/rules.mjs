// The page of rules.

const HEAD = `# Rules

| Severity | Meaning |
|---|---|
| error | The game rejects it, or it cannot work. Nothing in Mojang's own pack is one. |
| warning | It loads, but almost surely does not do what was meant; or the verdict depends on a version, or on a pack that is not here. |
| note | Advice. |

[Checking](checking.md) says how files are found and linked, and [Assumptions](assumptions.md) what some rules rest on.
\`npm run docs\` writes this page from \`native/base/rules\`.
`;

/** @param {import('../../js/index.js').Rule[]} rules */
export function rulesPage(rules) {
  const sections = [...new Set(rules.map(({ name }) => name.split('/')[0]))].map((group) => {
    const rows = rules
      .filter(({ name }) => name.startsWith(`${group}/`))
      .map((rule) => `| \`${rule.name}\` | ${rule.severity} | ${rule.summary} |\n`);
    return `\n## ${group}\n\n| Rule | Severity | Reported when |\n|---|---|---|\n${rows.join('')}`;
  });

  return HEAD + sections.join('');
}
