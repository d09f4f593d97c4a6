import type { Command } from 'commander';
import { type Dialect, type Engine, formatCsv, formatSvg, formatTable, parseSettings, RigsmithError } from '../node.js';
import { reportingContent } from './failure.js';
import {
  choiceOption,
  DIALECTS,
  formatOption,
  numberOption,
  openProject,
  PATHS,
  readOrRefuse,
  seedOption,
  setOption,
} from './options.js';
import { CONTENT_AT_FAULT, print, printJson, tell, tellDiagnostics, tellNotices } from './terminal.js';

interface Options {
  clip: string;
  time?: number;
  fps?: number;
  length?: number;
  set?: string[];
  dialect?: Dialect;
  seed?: number;
  format: 'text' | 'json' | 'csv' | 'svg';
}

async function sample(engine: Engine, paths: string[], options: Options): Promise<void> {
  const { time, fps, length, format } = options;
  if (time === undefined && fps === undefined) {
    throw new RigsmithError({
      message: 'Say when to sample',
      help: 'Add --time 0.25 for one pose, or --fps 20 for the whole clip',
    });
  }
  const inputs = parseSettings(options.set ?? []);
  const files = await readOrRefuse(engine, paths);
  reportingContent(format, files, () => {
    const clip = openProject(engine, files).clip(options.clip, options);
    const samples = clip.frames(fps === undefined ? [time ?? 0] : clip.times(fps), inputs);
    const errors = clip.diagnostics.filter(({ severity }) => severity === 'error');

    if (format === 'json') printJson(errors.length > 0 ? { ...samples, diagnostics: errors } : samples);
    else print({ text: formatTable, csv: formatCsv, svg: formatSvg }[format](samples));

    tellDiagnostics(
      clip.diagnostics.filter(({ severity }) => severity !== 'note'),
      files,
    );
    tellNotices(clip.notices());
    if (length !== undefined && Math.fround(length) !== Math.fround(clip.length))
      tell('note', `--length is ignored, because the clip has a length of ${clip.length} s`);
    if (errors.length === 0) return;
    tell('error', 'The clip has errors, so the game may not play it like this');
    process.exitCode = CONTENT_AT_FAULT;
  });
}

export function addSample(program: Command, engine: Engine): void {
  program
    .command('sample')
    .description("print a clip's pose at one time, or its curves")
    .argument('<path...>', PATHS)
    .requiredOption('--clip <name>', 'the id of the animation')
    .addOption(numberOption('--time <seconds>', 'sample this one time', 'time').conflicts('fps'))
    .addOption(numberOption('--fps <number>', 'sample this many frames a second, from 0 to the length', 'positive'))
    .addOption(numberOption('--length <seconds>', 'the length of a clip that has none', 'positive'))
    .addOption(setOption())
    .addOption(
      choiceOption(engine, '--dialect <dialect>', 'how to read the clip; found from its file by default', DIALECTS),
    )
    .addOption(seedOption())
    .addOption(formatOption(engine, ['json', 'csv', 'svg']))
    .addHelpText(
      'after',
      `
Examples:
  rigsmith sample my_addon --clip animation.moth.fly --time 0.25
  rigsmith sample my_addon --clip animation.moth.fly --fps 20 --set q.is_baby=1 --format csv
  rigsmith sample moth.animation.json --clip animation.moth.fly --fps 60 --format svg > fly.svg`,
    )
    .action((paths: string[], options: Options) => sample(engine, paths, options));
}
