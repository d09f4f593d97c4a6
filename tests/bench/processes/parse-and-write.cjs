// The least that an export could do: parse the blueprint, and write the bytes of a finished pack.
const fs = require('node:fs');
const path = require('node:path');

const [blueprint, finished, out] = process.argv.slice(2);
JSON.parse(fs.readFileSync(blueprint, 'utf8'));
const bytes = fs.readFileSync(`${finished}.bytes`);
const made = new Set();
let end = 0;
for (const [name, size] of JSON.parse(fs.readFileSync(`${finished}.json`, 'utf8'))) {
  const file = `${out}/${name}`;
  if (!made.has(path.dirname(file))) fs.mkdirSync(path.dirname(file), { recursive: true });
  made.add(path.dirname(file));
  fs.writeFileSync(file, bytes.subarray(end, end + size));
  end += size;
}
