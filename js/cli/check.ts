import type { Command } from 'commander';
import { type Engine, formatGithub, formatReport, formatSarif } from '../node.js';
import { formatOption, numberOption, PATHS, readOrRefuse, refuseEmpty } from './options.js';
import { CONTENT_AT_FAULT, paintFor, print, printJson, stdout, tell } from './terminal.js';

interface Options {
  format: 'text' | 'json' | 'github' | 'sarif';
  maxWarnings?: number;
}

async function check(
  engine: Engine,
  paths: string[],
  { format, maxWarnings = Number.POSITIVE_INFINITY }: Options,
): Promise<void> {
  const files = await readOrRefuse(engine, paths);
  const report = engine.open(files).check();
  if (report.files === 0) refuseEmpty(paths);

  if (format === 'json') printJson(report);
  else if (format === 'github') print(formatGithub(report));
  else if (format === 'sarif') print(formatSarif(report, engine.rules()));
  else print(formatReport(report, { files, paint: paintFor(stdout) }));

  const warnings = report.diagnostics.filter(({ severity }) => severity === 'warning').length;
  if (warnings > maxWarnings) tell('error', `Too many warnings: ${warnings}, and --max-warnings is ${maxWarnings}`);
  if (warnings > maxWarnings || report.diagnostics.some(({ severity }) => severity === 'error'))
    process.exitCode = CONTENT_AT_FAULT;
}

export function addCheck(program: Command, engine: Engine): void {
  program
    .command('check')
    .description('find the mistakes in animations, controllers and entities')
    .argument('<path...>', PATHS)
    .addOption(formatOption(engine, ['json', 'github', 'sarif']))
    .addOption(numberOption('--max-warnings <count>', 'exit with 1 when there are more warnings than this', 'whole'))
    .addHelpText(
      'after',
      `
Examples:
  rigsmith check my_addon
  rigsmith check my_addon.mcaddon --format json
  rigsmith check base_pack my_pack                    my_pack leans on base_pack
  rigsmith check . --format github --max-warnings 0   in GitHub Actions`,
    )
    .action((paths: string[], options: Options) => check(engine, paths, options));
}
