// Does one of the growth cases once, so that its peak memory can be read.
import fs from 'node:fs';
import v8 from 'node:v8';
import { load } from 'rigsmith';
import { runCase } from '../growth-cases.mjs';

runCase(await load(), v8.deserialize(fs.readFileSync(process.argv[2])));
