import { type Command, Option } from 'commander';
import {
  type Engine,
  type FixReport,
  fixFiles,
  formatGithub,
  formatReport,
  formatSarif,
  plural,
  type ReadOptions,
  type Report,
  readPaths,
  type SourceFile,
  updateBaselines,
  watchPaths,
} from '../node.js';
import { reportContent, reportFailure } from './failure.js';
import { formatOption, numberOption, PATHS, refuseEmpty } from './options.js';
import { announce, counter } from './progress.js';
import { CONTENT_AT_FAULT, clearScreen, outputEnd, paintFor, print, printJson, stdout, tell } from './terminal.js';

interface Options {
  format: 'text' | 'json' | 'github' | 'sarif';
  maxWarnings?: number;
  fix?: boolean;
  watch?: boolean;
  updateBaseline?: boolean;
  config: boolean;
  baseline: boolean;
}

const readOptions = ({ config, baseline }: Options): ReadOptions => ({
  config,
  baseline: config && baseline,
  onProgress: counter('Reading', 'files'),
});

function show(engine: Engine, report: Report, files: readonly SourceFile[], options: Options): void {
  const { format, maxWarnings = Number.POSITIVE_INFINITY } = options;
  if (format === 'json') printJson(report);
  else if (format === 'github') print(formatGithub(report));
  else if (format === 'sarif') print(formatSarif(report, engine.rules()));
  else print(formatReport(report, { files, paint: paintFor(stdout) }));

  const warnings = report.diagnostics.filter(({ severity }) => severity === 'warning').length;
  if (warnings > maxWarnings) tell('error', `Too many warnings: ${warnings}, and --max-warnings is ${maxWarnings}`);
  if (warnings > maxWarnings || report.diagnostics.some(({ severity }) => severity === 'error'))
    process.exitCode = CONTENT_AT_FAULT;
}

function tellFixes({ fixed, unfixed }: FixReport): void {
  const rules = new Map<string, string[]>();
  for (const { file, rule } of fixed) if (!rules.get(file)?.push(rule)) rules.set(file, [rule]);
  for (const [file, names] of rules)
    tell('note', `Fixed ${plural(names.length, 'finding')} in ${file}: ${[...new Set(names)].join(', ')}`);
  for (const { file, reason } of unfixed) tell('error', `${file} was not fixed, because ${reason}`);
  if (unfixed.length > 0) process.exitCode = CONTENT_AT_FAULT;
}

async function check(engine: Engine, paths: string[], options: Options): Promise<void> {
  const read = await readPaths(paths, engine, readOptions(options));
  announce(`Checking ${plural(read.length, 'file')}`);
  const fixing = options.fix ? fixFiles(engine, read) : undefined;
  const { files, report } = fixing ?? { files: read, report: engine.open(read).check() };
  if (report.files === 0 && report.diagnostics.length === 0) refuseEmpty(paths);
  show(engine, report, files, options);
  if (fixing) tellFixes(fixing.report);
  else if (options.format === 'text') {
    const fixable = report.diagnostics.filter(({ fix, file }) => fix && !/\.\w+!\//.test(file)).length;
    if (fixable > 0) print(`--fix mends ${plural(fixable, 'finding')}\n`);
  }
}

async function accept(engine: Engine, paths: string[], options: Options): Promise<void> {
  try {
    for (const { file, accepted } of await updateBaselines(engine, paths, readOptions(options)))
      tell('note', `${file} now accepts ${plural(accepted, 'finding')}`);
  } catch (error) {
    return reportContent(error, options.format, []);
  }
  await check(engine, paths, options);
}

async function watch(engine: Engine, paths: string[], options: Options): Promise<void> {
  for await (const event of watchPaths(engine, paths, { ...readOptions(options), signal: outputEnd() })) {
    if (options.format === 'text') clearScreen();
    if ('error' in event) reportFailure(event.error);
    else show(engine, event.report, event.files, options);
    tell('note', `That was at ${new Date().toTimeString().slice(0, 8)}. Watching for changes, until Ctrl+C`);
  }
}

export function addCheck(program: Command, engine: Engine): void {
  program
    .command('check')
    .description('find the mistakes in Bedrock packs, Moves packs and rigs')
    .argument('<path...>', PATHS)
    .addOption(formatOption(engine, ['json', 'github', 'sarif']))
    .option('--fix', 'apply the safe remedies, and change no other byte')
    .addOption(new Option('--watch', 'check again whenever a file is saved').conflicts(['fix', 'updateBaseline']))
    .addOption(numberOption('--max-warnings <count>', 'exit with 1 when there are more warnings than this', 'whole'))
    .addOption(
      new Option('--update-baseline', "accept today's findings, so that later checks report only new ones").conflicts([
        'fix',
        'baseline',
        'config',
      ]),
    )
    .option('--no-baseline', 'also report the findings that have been accepted')
    .option('--no-config', 'heed neither rigsmith.json nor a baseline')
    .addHelpText(
      'after',
      `
Examples:
  rigsmith check my_addon
  rigsmith check my_addon --fix
  rigsmith check my_addon.mcaddon --format json
  rigsmith check base_pack my_pack                    my_pack leans on base_pack
  rigsmith check old_addon --update-baseline          from now on, only new findings
  rigsmith check . --format github --max-warnings 0   in GitHub Actions

"rigsmith rules NAME" explains a finding. A rigsmith.json in or above the paths chooses severities and ignored paths.`,
    )
    .action((paths: string[], options: Options) =>
      (options.watch ? watch : options.updateBaseline ? accept : check)(engine, paths, options),
    );
}
