// Reads the table of limits, for the bundler, the manual and the tests.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './shell.mjs';

/** @type {{ section: string, name: string, value: number, unit: string, what: string, outcome: string }[]} */
export const LIMIT_ROWS = [];

let section = '';
const table = fs.readFileSync(path.join(ROOT, 'native/base/limits.def'), 'utf8');
for (const [, title, name = '', fields] of table.matchAll(/^(?:SECTION\("(.*)"\)|LIMIT\((\w+), (.*)\))$/gm)) {
  section = title ?? section;
  if (title) continue;
  const [value, unit, what, outcome] = JSON.parse(`[${fields}]`);
  LIMIT_ROWS.push({ section, name, value, unit, what, outcome });
}

export const LIMITS = Object.fromEntries(LIMIT_ROWS.map(({ name, value }) => [name, value]));
