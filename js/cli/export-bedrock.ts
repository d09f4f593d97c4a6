import fs from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { type BedrockExportReport, type Engine, parseSettings, RigsmithError } from '../node.js';
import { type ExportOptions, exportCommand, runExport } from './export.js';
import { numberOption, seedOption, setOption } from './options.js';

interface Options extends ExportOptions {
  tolerance?: number;
  set?: string[];
  seed?: number;
}

function describe({ clips }: BedrockExportReport): string[] {
  return clips.map(({ id, kept, baked, keyframes, difference }) => {
    const changed = baked > 0 ? `, baked ${baked} (to within ${Number(difference.toPrecision(2))})` : '';
    return `${id}: channels kept ${kept}${changed}; keyframes ${keyframes}`;
  });
}

function exportBedrock(engine: Engine, paths: string[], options: Options): Promise<void> {
  const { out, tolerance, set = [], seed } = options;
  if (/[/\\]$/.test(out) || fs.statSync(out, { throwIfNoEntry: false })?.isDirectory()) {
    throw new RigsmithError({
      message: `"${out}" is a folder, and --out names the file to write`,
      help: `Write it as in ${path.join(out, 'door.animation.json')}`,
    });
  }
  const inputs = parseSettings(set);
  return runExport(engine, paths, options, {
    make: (project) => project.exportBedrock(path.basename(out), { tolerance, inputs, seed }),
    describe,
    folder: path.dirname(out),
  });
}

export function addExportBedrock(group: Command, engine: Engine): void {
  exportCommand(group, engine, 'bedrock', ['--out <file>', 'the animation file to write'])
    .description("write a rig's animations as a Bedrock animation file")
    .argument('<source...>', '.ajblueprint and .bbmodel files or folders of them, or GeckoLib animation files')
    .addOption(
      numberOption(
        '--tolerance <number>',
        'the most that a baked curve may differ, in degrees or pixels (default: 0.1)',
        'positive',
      ),
    )
    .addOption(setOption())
    .addOption(seedOption())
    .addHelpText(
      'after',
      `
Examples:
  rigsmith export bedrock door.ajblueprint --out resource_pack/animations/door.animation.json
  rigsmith export bedrock models --out all.animation.json --tolerance 0.5`,
    )
    .action((paths: string[], options: Options) => exportBedrock(engine, paths, options));
}
