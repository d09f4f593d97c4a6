import type { Command } from 'commander';
import {
  type Engine,
  formatGraphDot,
  formatGraphMermaid,
  formatGraphSvg,
  formatGraphText,
  type Side,
} from '../node.js';
import { reportingContent } from './failure.js';
import { choiceOption, formatOption, openProject, PATHS, readOrRefuse } from './options.js';
import { print, printJson } from './terminal.js';

const FORMATS = { text: formatGraphText, svg: formatGraphSvg, mermaid: formatGraphMermaid, dot: formatGraphDot };

interface Options {
  controller?: string;
  side?: Side;
  format: keyof typeof FORMATS | 'json';
}

async function draw(engine: Engine, paths: string[], { controller, side, format }: Options): Promise<void> {
  const files = await readOrRefuse(engine, paths);
  const graph = reportingContent(format, files, () => openProject(engine, files).graph(controller, { side }));
  if (!graph) return;
  if (format === 'json') printJson(graph);
  else print(await FORMATS[format](graph));
}

export function addGraph(program: Command, engine: Engine): void {
  program
    .command('graph')
    .description("show an animation controller's states and conditions")
    .argument('<path...>', PATHS)
    .option('--controller <id>', 'the id of the controller (default: the only one)')
    .addOption(
      choiceOption(engine, '--side <side>', 'where both packs have that id (default: server)', ['server', 'client']),
    )
    .addOption(formatOption(engine, ['json', 'svg', 'mermaid', 'dot']))
    .addHelpText(
      'after',
      `
Examples:
  rigsmith graph my_addon --controller controller.animation.moth.move
  rigsmith graph my_addon --controller controller.animation.moth.move --format svg > move.svg`,
    )
    .action((paths: string[], options: Options) => draw(engine, paths, options));
}
