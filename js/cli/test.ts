import type { Command } from 'commander';
import {
  type Engine,
  formatGithub,
  formatTestReport,
  RigsmithError,
  readScenarios,
  summarizeTests,
  testScenarios,
} from '../node.js';
import { formatOption } from './options.js';
import { counter } from './progress.js';
import { CONTENT_AT_FAULT, paintFor, print, printJson, stdout, tellNotices } from './terminal.js';

interface Options {
  format: 'text' | 'json' | 'github';
  coverage?: boolean;
}

async function test(engine: Engine, paths: string[], { format, coverage }: Options): Promise<void> {
  const files = readScenarios(paths, engine);
  if (files.length === 0) {
    throw new RigsmithError({
      message: `There is no *.scenario.json in ${paths.map((path) => `"${path}"`).join(', ')}`,
      help: 'Save a run as one: rigsmith simulate my_addon --ticks 60 --scenario first.scenario.json',
    });
  }
  const report = summarizeTests(await testScenarios(engine, files, { onProgress: counter('Testing', 'scenarios') }));
  const diagnostics = report.scenarios.flatMap((result) => [...result.diagnostics, ...result.misses]);

  if (format === 'json') printJson({ ...report, diagnostics });
  else if (format === 'github') print(formatGithub({ files: files.length, diagnostics }));
  else print(formatTestReport(report, { files, coverage, paint: paintFor(stdout) }));

  // What holds for every run would be said on every run, so a scenario that passes only tells of a needless input.
  const notices = report.scenarios.flatMap(({ notices, passed }) =>
    notices.filter(({ kind }) => !passed || kind === 'unused'),
  );
  tellNotices([...new Map(notices.map((notice) => [notice.message, notice])).values()]);
  if (report.failed > 0) process.exitCode = CONTENT_AT_FAULT;
}

export function addTest(program: Command, engine: Engine): void {
  program
    .command('test')
    .description('play scenario files, and compare what happens with what they expect')
    .argument('<path...>', '*.scenario.json files, or folders that hold them at any depth')
    .option('--coverage', 'list every state and transition that no scenario reaches')
    .addOption(formatOption(engine, ['json', 'github']))
    .addHelpText(
      'after',
      `
Examples:
  rigsmith test tests
  rigsmith test . --format github   in GitHub Actions

A scenario, which "rigsmith simulate --scenario FILE" can write for you:
  { "version": 1, "packs": ["../behavior_pack"], "entity": "demo:moth", "ticks": 60,
    "steps": [{ "tick": 40, "set": { "q.is_in_water": 1 } }],
    "expect": [{ "tick": 40, "kind": "enter", "state": "wet" }, { "kind": "error", "count": 0 }] }`,
    )
    .action((paths: string[], options: Options) => test(engine, paths, options));
}
