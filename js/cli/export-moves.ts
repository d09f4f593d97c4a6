import type { Command } from 'commander';
import { type Engine, type MovesExportOptions, type MovesExportReport, parseSettings } from '../node.js';
import { type ExportOptions, exportCommand, runExport } from './export.js';
import { choiceOption, DIALECTS, numberOption, readOneFile, repeatedOption, seedOption, setOption } from './options.js';

interface Options extends ExportOptions, Omit<MovesExportOptions, 'compat' | 'clips' | 'inputs'> {
  compat?: string;
  clip?: string[];
  set?: string[];
}

function describe({ clips, minecraft, binds }: MovesExportReport): string[] {
  const lines = clips.map(({ name, rig, kept, baked, keys, error }) => {
    const tracks = [kept && `${kept} kept`, baked && `${baked} baked, within ${Math.ceil(error * 1000) / 1000}`];
    const how = rig === 'bedrock' ? ", retargeted from Bedrock's rig" : '';
    return `${name}: keyframes ${keys}; tracks ${tracks.filter(Boolean).join(', ') || 'none'}${how}`;
  });
  const advice = binds ? [] : ['Nothing plays these clips yet: bind them with --bind or --compat.'];
  return [...lines, ...advice, `The pack is for Minecraft ${minecraft}; --minecraft chooses another.`];
}

function exportMoves(engine: Engine, sources: string[], options: Options): Promise<void> {
  const { bind, tolerance, length, minecraft, rig, dialect, name, seed } = options;
  const inputs = parseSettings(options.set ?? []);
  const compat = options.compat === undefined ? undefined : readOneFile(engine, options.compat);
  const settings = {
    compat,
    bind,
    clips: options.clip,
    inputs,
    tolerance,
    length,
    minecraft,
    rig,
    dialect,
    name,
    seed,
  };
  return runExport(engine, sources, options, {
    make: (project) => project.exportMoves(settings),
    describe,
    alsoRead: compat ? [compat] : [],
  });
}

export function addExportMoves(group: Command, engine: Engine): void {
  exportCommand(group, engine, 'moves', ['--out <path>', 'a folder, or a .zip, to put into resourcepacks'])
    .description('turn clips into a Punchy! Moves pack')
    .argument('<source...>', 'animation files, packs or Blockbench projects')
    .addOption(
      repeatedOption(
        '--bind <[level:]key=clip>',
        'play a clip for an action; the level is a group, an item or empty_hand',
      ),
    )
    .option('--compat <file>', "a compat file to put into the pack, which --bind adds to (default: a project's own)")
    .addOption(repeatedOption('--clip <name>', 'export only this clip (default: all)'))
    .addOption(setOption())
    .addOption(
      numberOption(
        '--tolerance <number>',
        'the most that baking may differ, in degrees or pixels (default: 0.1)',
        'positive',
      ),
    )
    .addOption(numberOption('--length <seconds>', 'for clips that have no length', 'positive'))
    .option('--minecraft <version>', 'from 1.20.1 on (default: the newest)')
    .addOption(
      choiceOption(
        engine,
        '--rig <rig>',
        'the player that the clips were made for; found from their bones by default',
        ['bedrock', 'moves'],
      ),
    )
    .addOption(
      choiceOption(engine, '--dialect <dialect>', 'how to read animation files; found from each by default', DIALECTS),
    )
    .option('--name <name>', "of the compat file (default: the first source's)")
    .addOption(seedOption())
    .addHelpText(
      'after',
      `
Examples:
  rigsmith export moves clips.animation.json --out my_pack.zip --minecraft 1.21.1 \\
    --bind walking.directions.forward=my_walk --bind emotes.wave=my_wave \\
    --bind SWORD:attack.variants=slash_1 --bind SWORD:attack.variants=slash_2
  rigsmith export moves player.bbmodel --compat bindings.json --out my_pack`,
    )
    .action((sources: string[], options: Options) => exportMoves(engine, sources, options));
}
