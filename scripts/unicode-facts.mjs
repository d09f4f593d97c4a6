// Rewrites the table of letters that Unicode can also write as a letter and a mark, from what this Node knows.
import fs from 'node:fs';

const hex = (/** @type {string} */ letter) => `0x${letter.charCodeAt(0).toString(16).toUpperCase()}`;

const rows = [];
for (let point = 0xc0; point < 0xac00; point++) {
  const letter = String.fromCharCode(point);
  const parts = letter.normalize('NFD');
  const base = parts.slice(0, -1).normalize('NFC');
  if (letter.normalize('NFC') === letter && base.length === 1)
    rows.push(`{${[letter, base, parts.slice(-1)].map(hex).join(', ')}},`);
}
const lines = [
  `/* A letter, its base and its mark, in Unicode ${process.versions.unicode}. Written by scripts/unicode-facts.mjs. */`,
];
for (let i = 0; i < rows.length; i += 4) lines.push(rows.slice(i, i + 4).join(' '));
fs.writeFileSync(new URL('../native/base/accents.def', import.meta.url), `${lines.join('\n')}\n`);
