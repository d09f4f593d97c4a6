import type { Command } from 'commander';
import { type Engine, printableJson, replaceFile } from '../node.js';
import { reportingContent } from './failure.js';
import { formatOption, readOneFile } from './options.js';
import { print, printJson, tell, tellDiagnostics } from './terminal.js';

interface Options {
  write?: boolean;
  format: 'text' | 'json';
}

function migrate(engine: Engine, path: string, { write, format }: Options): void {
  const file = readOneFile(engine, path);
  reportingContent(format, [file], () => {
    const migration = engine.migrate(file);
    tellDiagnostics(migration.diagnostics, [file]);
    if (!migration.changed) tell('note', `${file.path} is in format 2 already`);
    const backup = write && migration.changed ? replaceFile(file.path, migration.text) : undefined;
    if (format === 'json') printJson({ ...migration, backup });
    else if (!write) print(printableJson(migration.text));
    if (backup) tell('note', `${file.path} is now in format 2; the older file is kept as ${backup}`);
  });
}

export function addMigrate(program: Command, engine: Engine): void {
  program
    .command('migrate')
    .description('print a Punchy! Moves compat file of the older layout as format 2')
    .argument('<file>', 'a compat file without "format_version"')
    .option('--write', 'replace the file, and keep the older one as FILE.bak')
    .addOption(formatOption(engine, ['json']))
    .action((path: string, options: Options) => migrate(engine, path, options));
}
