import {
  type Diagnostic,
  formatDiagnostics,
  type Notice,
  type Paint,
  printable,
  printableJson,
  type SourceFile,
} from '../node.js';
import { Output } from './output.js';

/** Exit statuses. */
export const DONE = 0;
export const CONTENT_AT_FAULT = 1;
export const CALL_AT_FAULT = 2;

let ending: AbortController | undefined;
let statusShown = false;
let untold: readonly Diagnostic[] = [];

export const stderr = new Output('stderr', () => {});
export const stdout = new Output('stdout', (error) => {
  ending?.abort();
  // A reader such as `head` may close the pipe early, which is no failure.
  if (error.code === 'EPIPE') return;
  tell('error', `The output could not be written: ${error.message}`);
  process.exitCode = CALL_AT_FAULT;
});

/** Aborts once nothing more can be printed. */
export function outputEnd(): AbortSignal {
  ending ??= new AbortController();
  return ending.signal;
}

export const obeysCodes = (output: Output): boolean => output.isTTY && process.env.TERM !== 'dumb';

/** Puts a passing line on a terminal, in place of the last. An empty one erases it. */
export function showStatus(text: string): void {
  if (text === '' ? !statusShown : !obeysCodes(stderr)) return;
  statusShown = text !== '';
  stderr.write(`\r${printable(text)}\x1b[K`);
}

export function clearScreen(): void {
  if (obeysCodes(stdout)) print('\x1b[H\x1b[2J');
}

export function paintFor(output: Output): Paint | undefined {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== '0' : obeysCodes(output);
  if (!wanted || NO_COLOR) return undefined;
  // Loading it opens Node's streams.
  const picocolors: typeof import('picocolors') = require('picocolors');
  const { bold, red, yellow, cyan, blue } = picocolors.createColors(true);
  return {
    error: (text) => bold(red(text)),
    warning: (text) => bold(yellow(text)),
    note: (text) => bold(cyan(text)),
    strong: bold,
    gutter: blue,
  };
}

export function print(text: string): void {
  showStatus('');
  stdout.write(text);
}

export const printJson = (value: unknown): void =>
  print(`${printableJson(JSON.stringify(value, null, stdout.isTTY ? 2 : 0))}\n`);

/** Writes a line such as "note: ..." to stderr. */
export function tell(kind: 'error' | 'note' | 'help', message: string): void {
  const paint = paintFor(stderr);
  showStatus('');
  stderr.write(`${paint?.[kind === 'help' ? 'strong' : kind](kind) ?? kind}: ${printable(message)}\n`);
}

export function tellDiagnostics(diagnostics: readonly Diagnostic[], files: readonly SourceFile[]): void {
  if (diagnostics.length === 0) return;
  const told = new Set(diagnostics.map(({ file }) => file));
  untold = untold.filter(({ file }) => !told.has(file));
  showStatus('');
  stderr.write(formatDiagnostics(diagnostics, { files, paint: paintFor(stderr) }));
}

export function tellNotices(notices: readonly Pick<Notice, 'message'>[]): void {
  for (const { message } of notices) tell('note', message);
}

/** The findings of files that cannot be read. Those that bear on the answer are shown with it, and the rest at the end. */
export function rememberBroken(diagnostics: readonly Diagnostic[]): void {
  untold = diagnostics;
}

export function tellBroken(): void {
  for (const { file, line, message } of untold) tell('note', `Passed over ${file}:${line}. ${message}`);
}
