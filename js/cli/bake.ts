import type { Command } from 'commander';
import { type Engine, formatBake, formatBakeCsv, parseSettings } from '../node.js';
import { reportingContent } from './failure.js';
import { formatOption, openProject, readOrRefuse, seedOption, setOption } from './options.js';
import { announce } from './progress.js';
import { CONTENT_AT_FAULT, print, printJson, tell, tellDiagnostics } from './terminal.js';

interface Options {
  animation?: string;
  set?: string[];
  seed?: number;
  format: 'text' | 'json' | 'csv';
}

async function bake(engine: Engine, path: string, { animation, set = [], seed, format }: Options): Promise<void> {
  const inputs = parseSettings(set);
  const files = await readOrRefuse(engine, [path]);
  announce('Baking');
  reportingContent(format, files, () => {
    const baked = openProject(engine, files).bake({ animation, inputs, seed });
    if (format === 'json') printJson(baked);
    else print({ text: formatBake, csv: formatBakeCsv }[format](baked));

    tellDiagnostics(
      baked.diagnostics.filter(({ severity }) => severity !== 'note'),
      files,
    );
    for (const notice of baked.notices) tell('note', notice);
    if (!baked.diagnostics.some(({ severity }) => severity === 'error')) return;
    tell('error', 'The rig has errors, so these frames may not be what was meant');
    process.exitCode = CONTENT_AT_FAULT;
  });
}

export function addBake(program: Command, engine: Engine): void {
  program
    .command('bake')
    .description("print the transformations of a rig's display entities, tick by tick")
    .argument('<file>', 'an .ajblueprint or a .bbmodel')
    .option('--animation <name>', 'bake only this one')
    .addOption(setOption())
    .addOption(seedOption())
    .addOption(formatOption(engine, ['json', 'csv']))
    .addHelpText(
      'after',
      `
Examples:
  rigsmith bake door.ajblueprint --animation open
  rigsmith bake door.ajblueprint --set v.swing=120 --format json > frames.json`,
    )
    .action((path: string, options: Options) => bake(engine, path, options));
}
