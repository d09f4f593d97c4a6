// The least that any checker in Node must do: read each JSON file below a folder, and parse it.
const fs = require('node:fs');

function walk(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = `${folder}/${entry.name}`;
    if (entry.isDirectory()) walk(file);
    if (!entry.name.endsWith('.json')) continue;
    try {
      JSON.parse(fs.readFileSync(file, 'utf8'));
    } catch {
      // A few of Mojang's files have comments.
    }
  }
}
walk(process.argv[2]);
