// Writes docs/rules.md from the core's rule table. With --check, it fails if the page is out of date.
import fs from 'node:fs';
import path from 'node:path';
import { fail, ROOT } from './shell.mjs';

const HEAD = `# Rules

| Severity | Meaning |
|---|---|
| error | The game rejects it, or it cannot work. Nothing in Mojang's own pack is one. |
| warning | It loads, but almost surely does not do what was meant; or the verdict depends on a version, or on a pack that is not here. |
| note | Advice. |

[Checking](checking.md) says how files are found and linked, and [Assumptions](assumptions.md) what some rules rest on.
\`npm run docs\` writes this page from \`native/base/rules\`.
`;

/** @type {typeof import('../js/index.js')} */
const { load } = await import(new URL('../dist/index.js', import.meta.url).href);
const rules = (await load()).rules();
const sections = [...new Set(rules.map(({ name }) => name.split('/')[0]))].map((group) => {
  const rows = rules
    .filter(({ name }) => name.startsWith(`${group}/`))
    .map((rule) => `| \`${rule.name}\` | ${rule.severity} | ${rule.summary} |\n`);
  return `\n## ${group}\n\n| Rule | Severity | Reported when |\n|---|---|---|\n${rows.join('')}`;
});

const page = HEAD + sections.join('');
const file = path.join(ROOT, 'docs/rules.md');
if (!process.argv.includes('--check')) fs.writeFileSync(file, page);
else if (fs.readFileSync(file, 'utf8') !== page) fail('docs/rules.md is out of date; run "npm run docs"');
