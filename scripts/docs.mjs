// Writes the pages of docs/ that come from the core's tables. With --check, it fails if one is out of date.
import fs from 'node:fs';
import path from 'node:path';
import { limitsPage } from './pages/limits.mjs';
import { movesKeysPage } from './pages/moves-keys.mjs';
import { rulesPage } from './pages/rules.mjs';
import { fail, ROOT } from './shell.mjs';

/** @type {typeof import('../js/index.js')} */
const library = await import(new URL('../dist/index.js', import.meta.url).href);
const engine = await library.load();

const pages = {
  'limits.md': limitsPage(),
  'rules.md': await rulesPage(engine.rules(), library),
  'rigsmith.schema.json': `${JSON.stringify(engine.configurationSchema(), null, 2)}\n`,
  'moves-keys.md': movesKeysPage(engine.movesReference()),
  'moves-compat.schema.json': `${JSON.stringify(engine.movesSchema(), null, 2)}\n`,
};
for (const [name, text] of Object.entries(pages)) {
  const file = path.join(ROOT, 'docs', name);
  if (!process.argv.includes('--check')) fs.writeFileSync(file, text);
  else if (fs.readFileSync(file, 'utf8') !== text) fail(`docs/${name} is out of date; run "npm run docs"`);
}
