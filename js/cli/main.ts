import { Command, CommanderError } from 'commander';
import { type Engine, load, RigsmithError, version } from '../node.js';
import { addBake } from './bake.js';
import { addCheck } from './check.js';
import { addEval, markExpression } from './eval.js';
import { addExplain } from './explain.js';
import { addExport } from './export.js';
import { addExportBedrock } from './export-bedrock.js';
import { addExportDatapack } from './export-datapack.js';
import { addExportMoves } from './export-moves.js';
import { reportFailure } from './failure.js';
import { addGraph } from './graph.js';
import { addMigrate } from './migrate.js';
import { addRules } from './rules.js';
import { addSample } from './sample.js';
import { addSchema } from './schema.js';
import { addSimulate } from './simulate.js';
import { CALL_AT_FAULT, DONE, print, stderr, tell, tellBroken } from './terminal.js';
import { addTest } from './test.js';

const COMMANDS = new Map<string, (program: Command, engine: Engine) => void>([
  ['check', addCheck],
  ['sample', addSample],
  ['bake', addBake],
  ['simulate', addSimulate],
  ['test', addTest],
  ['graph', addGraph],
  ['explain', addExplain],
  ['migrate', addMigrate],
  ['rules', addRules],
  ['schema', addSchema],
  ['eval', addEval],
  ['export', (program, engine) => addExport(program, engine, [addExportMoves, addExportDatapack, addExportBedrock])],
]);

async function main(args: string[]): Promise<void> {
  const engine = await load();
  const program = new Command('rigsmith')
    .description('Checks, plays and exports Minecraft animations, without launching the game.')
    .version(`${version} (${engine.backend})`, '--version')
    .exitOverride()
    .configureOutput({ writeOut: print, writeErr: (text) => stderr.write(text) })
    .addHelpText(
      'after',
      `
Examples:
  rigsmith check my_addon
  rigsmith sample my_addon --clip animation.moth.fly --time 0.25
  rigsmith simulate my_addon --entity demo:moth --ticks 100 --set q.is_in_water=1@40
  rigsmith bake door.ajblueprint --animation open
  rigsmith eval "math.sin(q.anim_time * 90)" --set q.anim_time=1

Exit status: 0 done, 1 the content is at fault, 2 the call is.`,
    );
  // Setting up every command takes milliseconds, which only the help and a misspelt name need.
  const named = COMMANDS.get(args[0] ?? '');
  for (const add of named ? [named] : COMMANDS.values()) add(program, engine);
  await program.parseAsync(markExpression(args), { from: 'user' });
}

// Once nothing is left to do, this spares Node the freeing of what the system takes back anyway.
process.once('beforeExit', () => process.exit());

main(process.argv.slice(2))
  .catch((error: unknown) => {
    if (error instanceof RigsmithError) return reportFailure(error);
    // Commander has already printed its own.
    if (!(error instanceof CommanderError)) tell('error', `Rigsmith failed, which is a fault of its own: ${error}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? DONE : CALL_AT_FAULT;
  })
  .then(() => tellBroken());
