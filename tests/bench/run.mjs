// Measures Rigsmith on Mojang's sample resource pack, side by side with its peers. docs/speed.md has the method.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { readPaths } from 'rigsmith/node';
import { benchCheck } from './check.mjs';
import { benchDatapack } from './datapack.mjs';
import { benchMolang } from './molang.mjs';
import { benchMoves } from './moves.mjs';
import { benchSimulate } from './simulate.mjs';

// The default is where .ci/run looks.
const corpus = process.env.RIGSMITH_CORPUS ?? fileURLToPath(new URL('../../../shared/corpus', import.meta.url));
const vanilla = process.argv.slice(2).find((arg) => !arg.startsWith('--')) ?? path.join(corpus, 'bedrock/vanilla');
if (!fs.existsSync(vanilla)) {
  console.error(
    "Not measured: give Mojang's sample resource pack, as in: npm run bench -- path/to/bedrock-samples/resource_pack",
  );
  process.exit(2);
}

console.log(`${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, Node ${process.versions.node}`);
const files = await readPaths([vanilla]);
benchCheck(vanilla, files);
await benchMolang(files);
await benchSimulate(files);
await benchMoves();
await benchDatapack(path.join(corpus, 'rigs'));
