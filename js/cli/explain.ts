import type { Command } from 'commander';
import { type Engine, type ExplainOptions, formatExplanation, formatExplanationTable } from '../node.js';
import { choiceOption, formatOption, PATHS, readOrRefuse } from './options.js';
import { print, printJson, tellDiagnostics } from './terminal.js';

interface Options extends ExplainOptions {
  action?: string;
  format: 'text' | 'json';
}

/** A loose file with one of these does not show what kind it is. */
const UNPARSED = ['json/syntax', 'json/encoding', 'pack/unreadable'];

async function explain(engine: Engine, paths: string[], { action, format, ...situation }: Options): Promise<void> {
  const files = await readOrRefuse(engine, paths);
  const project = engine.open(files);
  // A file that the game skips may be why an action does not play what was meant.
  const causes = project.check().diagnostics.filter(({ dropsFile, rule }) => dropsFile || UNPARSED.includes(rule));
  tellDiagnostics(causes, files);
  if (format === 'json') printJson(action ? project.explain(action, situation) : project.explainAll(situation));
  else if (action) print(formatExplanation(project.explain(action, situation)));
  else print(formatExplanationTable(project.explainAll(situation)));
}

export function addExplain(program: Command, engine: Engine): void {
  program
    .command('explain')
    .description('show what a stack of Punchy! Moves packs plays for an action, and why')
    .argument('<path...>', PATHS)
    .option('--action <name>', 'an action, or better_combat, sequence, emotes, cameras, variables (default: all)')
    .option('--item <id>', 'the item in the hand')
    .option('--group <name>', "take this for the item's group")
    .option('--empty-hand', 'the hand holds nothing')
    .addOption(choiceOption(engine, '--arm <arm>', 'the arm that acts', ['left', 'right']).default('right'))
    .option('--other-hand-busy', 'the other hand holds something')
    .option('--vehicle <id>', 'choose among the riding rules')
    .option('--biome <id>', 'choose among the biome rules')
    .option('--combat-id <id>', "the id of the Better Combat animation, for better_combat's search")
    .addOption(formatOption(engine, ['json']))
    .addHelpText(
      'after',
      `
Examples:
  rigsmith explain my_pack --action attack --item minecraft:diamond_sword
  rigsmith explain base_pack my_pack --empty-hand
  rigsmith explain my_pack --action passenger_state --vehicle minecraft:oak_boat`,
    )
    .action((paths: string[], options: Options) => explain(engine, paths, options));
}
