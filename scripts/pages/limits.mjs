// The page of limits.
import { LIMIT_ROWS } from '../limits.mjs';

const HEAD = `# Limits

Past a limit comes a refusal that names it. A finding is an error like any other, and the other files are still checked.
\`npm run docs\` writes this page from \`native/base/limits.def\`. [Safety](safety.md) says what else holds for any input.
`;

const TAIL = `
Hundreds of copies of a Molang struct with hundreds of members count as too much memory. The limits bound each step of
the work and not their product: a million Molang steps on each of a million frames are allowed, and take hours.

## What is only shortened

| What | Is cut to |
|---|---|
| "Did you mean" among a pack's own names | 4 million comparisons for each file, and for the link. Later findings get no such suggestion |
| The page of a simulation | The first 5,000 entries, after folding repeats |
| The picture of a controller | 400 boxes and arrows. In a crowded one, equal transitions from several states are drawn as one |
`;

export function limitsPage() {
  const sections = [...new Set(LIMIT_ROWS.map(({ section }) => section))].map((title) => {
    const rows = LIMIT_ROWS.filter(({ section }) => section === title).map(
      ({ what, value, unit, outcome }) =>
        `| ${what} | ${`${value.toLocaleString('en')} ${unit}`.trim()} | ${outcome} |\n`,
    );
    return `\n## ${title}\n\n| What | At most | Past it |\n|---|---|---|\n${rows.join('')}`;
  });
  return HEAD + sections.join('') + TAIL;
}
