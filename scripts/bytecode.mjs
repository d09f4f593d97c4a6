// Writes the bytecode that js/cli/start.ts loads. V8 only takes bytecode that was made under the flags that it has
// itself, so this is a process of its own, and puts back the one that it changes.
import fs from 'node:fs';
import v8 from 'node:v8';
import { Script } from 'node:vm';

v8.setFlagsFromString('--no-lazy');
const script = new Script(fs.readFileSync('dist/command.js', 'utf8'));
v8.setFlagsFromString('--lazy');
fs.writeFileSync(`dist/command-${process.platform}-${process.arch}.bytecode`, script.createCachedData());
