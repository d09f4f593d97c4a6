import type { Command } from 'commander';
import type { Engine } from '../node.js';
import { print } from './terminal.js';

export function addSchema(program: Command, engine: Engine): void {
  const schemas = program.command('schema').description('print a JSON Schema, for completion in an editor');
  schemas
    .command('moves')
    .description('of a Punchy! Moves compat file')
    .addHelpText(
      'after',
      `
Example:
  rigsmith schema moves > my_pack/compat.schema.json
  and then, in each compat file: "$schema": "../../../compat.schema.json"`,
    )
    .action(() => print(`${JSON.stringify(engine.movesSchema(), null, 2)}\n`));
}
