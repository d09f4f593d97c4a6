// The `export` command group, and what its subcommands share.
import type { Command } from 'commander';
import { type Engine, type Export, type Project, plural, printable, type SourceFile, writeExport } from '../node.js';
import { reportContent } from './failure.js';
import { formatOption, openProject, readOrRefuse } from './options.js';
import { announce } from './progress.js';
import { print, printJson, tell, tellDiagnostics } from './terminal.js';

export interface ExportOptions {
  out: string;
  force?: boolean;
  format: 'text' | 'json';
}

export interface Exporter<Report> {
  make(project: Project): Export<Report>;
  /** Lines for a person to read, without line breaks. */
  describe(report: Report): string[];
  /** The folder to write into, where `--out` names one file in it. */
  folder?: string;
  /** Files besides the sources that findings may point into. */
  alsoRead?: readonly SourceFile[];
}

/** Adds a subcommand with the options that every export takes. */
export function exportCommand(
  group: Command,
  engine: Engine,
  name: string,
  out: [flags: string, description: string],
): Command {
  return group
    .command(name)
    .requiredOption(...out)
    .option('--force', 'replace files that no earlier export wrote, keeping a copy of each')
    .addOption(formatOption(engine, ['json']));
}

/** Writing is brief, and is better finished than cut short. */
async function withoutInterruption<T>(work: () => Promise<T>): Promise<T> {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  const ignore = (): void => {};
  for (const signal of signals) process.on(signal, ignore);
  try {
    return await work();
  } finally {
    for (const signal of signals) process.off(signal, ignore);
  }
}

const sizeOf = (bytes: number): string =>
  bytes < 1000 ? `${bytes} bytes` : bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

export async function runExport<Report extends object>(
  engine: Engine,
  paths: readonly string[],
  { out, force, format }: ExportOptions,
  { make, describe, folder, alsoRead = [] }: Exporter<Report>,
): Promise<void> {
  const sources = await readOrRefuse(engine, paths);
  try {
    announce('Exporting');
    const exported = make(openProject(engine, sources));
    const { files, diagnostics, report } = exported;
    announce(`Writing ${plural(files.length, 'file')}`);
    const { written, removed, unchanged, notices } = await withoutInterruption(() =>
      writeExport(exported, folder ?? out, { force, zip: folder === undefined ? undefined : false }),
    );
    const bytes = files.reduce((total, { data }) => total + data.length, 0);
    tellDiagnostics(diagnostics, [...sources, ...alsoRead]);
    for (const notice of notices) tell('note', notice);
    if (format === 'json') {
      const counts = { written: written.length, removed: removed.length, unchanged: unchanged.length };
      return printJson({ out, files: files.length, bytes, ...counts, ...report, notices, diagnostics });
    }
    const counts = `${written.length} written, ${unchanged.length} unchanged, ${removed.length} removed`;
    const total = `Exported ${files.length} files (${sizeOf(bytes)}) to ${out}: ${counts}`;
    print([...describe(report), total].map((line) => `${printable(line)}\n`).join(''));
  } catch (error) {
    reportContent(error, format, [...sources, ...alsoRead]);
  }
}

/** Each of `kinds` adds its subcommand. */
export function addExport(program: Command, engine: Engine, kinds: ((group: Command, engine: Engine) => void)[]): void {
  const group = program.command('export').description('write packs and animation files');
  for (const add of kinds) add(group, engine);
}
