import type { Command } from 'commander';
import { type DatapackReport, type Engine, type ExportedRig, parseSettings, readImages } from '../node.js';
import { type ExportOptions, exportCommand, runExport } from './export.js';
import { seedOption, setOption } from './options.js';

interface Options extends ExportOptions {
  minecraft?: string;
  id?: string;
  standalone?: boolean;
  set?: string[];
  seed?: number;
}

function describeRig({ id, formerId, entities, idleCommands, animations }: ExportedRig): string[] {
  const width = animations.reduce((widest, { name }) => Math.max(widest, name.length), '(idle)'.length);
  const row = (name: string, commands: string): string => `  ${name.padEnd(width)}  ${commands}`;
  return [
    `${id}${formerId ? ` (also ${formerId})` : ''}: ${entities} ${entities === 1 ? 'entity' : 'entities'}`,
    row('(idle)', `${idleCommands} commands a tick`),
    ...animations.map(({ name, averageCommands, mostCommands }) =>
      row(name, `${averageCommands} on average, ${mostCommands} at most`),
    ),
  ];
}

const describe = ({ minecraft, rigs }: DatapackReport): string[] => [
  ...rigs.flatMap(describeRig),
  `The data pack and the resource pack are for Minecraft ${minecraft}.`,
];

function exportDatapack(engine: Engine, paths: string[], options: Options): Promise<void> {
  const inputs = parseSettings(options.set ?? []);
  return runExport(engine, paths, options, {
    make(project) {
      readImages(project);
      return project.exportDatapack({ ...options, inputs });
    },
    describe,
  });
}

export function addExportDatapack(group: Command, engine: Engine): void {
  const { minecraft } = engine.rigReference();
  exportCommand(group, engine, 'datapack', ['--out <folder>', 'gets the folders datapack and resourcepack'])
    .description('write rigs as a data pack and a resource pack of display entities')
    .argument('<source...>', '.ajblueprint and .bbmodel files, or folders of them')
    .option('--minecraft <version>', `from ${minecraft[0]} to ${minecraft.at(-1)} (default: the blueprint's)`)
    .option('--id <namespace:path>', "where one rig's functions go (default: the blueprint's)")
    .option('--standalone', 'also write animated_java:global/remove/everything, for a map with no Animated Java pack')
    .addOption(setOption())
    .addOption(seedOption())
    .addHelpText(
      'after',
      `
Examples:
  rigsmith export datapack golem.ajblueprint --out build
  rigsmith export datapack blueprints --out build --minecraft 1.21.11
  rigsmith export datapack door.bbmodel --out build --id my_map:door`,
    )
    .action((paths: string[], options: Options) => exportDatapack(engine, paths, options));
}
