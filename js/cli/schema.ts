import type { Command } from 'commander';
import type { Engine } from '../node.js';
import { print } from './terminal.js';

export function addSchema(program: Command, engine: Engine): void {
  const schemas = program.command('schema').description('print a JSON Schema, for completion in an editor');
  const printSchema = (schema: object): void => print(`${JSON.stringify(schema, null, 2)}\n`);
  schemas
    .command('config')
    .description('of rigsmith.json')
    .addHelpText(
      'after',
      `
Example:
  rigsmith schema config > rigsmith.schema.json
  and then, in rigsmith.json: "$schema": "./rigsmith.schema.json"`,
    )
    .action(() => printSchema(engine.configurationSchema()));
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
    .action(() => printSchema(engine.movesSchema()));
}
