import type { Command } from 'commander';
import { type Engine, type ExplainOptions, formatExplanation, formatExplanationTable } from '../node.js';
import { reportingContent } from './failure.js';
import { choiceOption, formatOption, openProject, PATHS, readOrRefuse } from './options.js';
import { CONTENT_AT_FAULT, print, printJson, tell, tellDiagnostics } from './terminal.js';

interface Options extends ExplainOptions {
  action?: string;
  format: 'text' | 'json';
}

async function explain(engine: Engine, paths: string[], { action, format, ...situation }: Options): Promise<void> {
  const files = await readOrRefuse(engine, paths);
  reportingContent(format, files, () => {
    const project = openProject(engine, files);
    const answer = action ? project.explain(action, situation) : project.explainAll(situation);
    if (format === 'json') printJson(answer);
    else print('actions' in answer ? formatExplanationTable(answer) : formatExplanation(answer));
    if (answer.diagnostics.length === 0) return;
    tellDiagnostics(answer.diagnostics, files);
    tell('error', 'These files have errors, so the game may not play what was meant');
    process.exitCode = CONTENT_AT_FAULT;
  });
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
