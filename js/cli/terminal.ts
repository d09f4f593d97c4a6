import { type Diagnostic, formatDiagnostics, type Notice, type Paint, printable, type SourceFile } from '../node.js';
import { Output } from './output.js';

/** Exit statuses. */
export const DONE = 0;
export const CONTENT_AT_FAULT = 1;
export const CALL_AT_FAULT = 2;

export const stderr = new Output('stderr', () => {});
export const stdout = new Output('stdout', (error) => {
  // A reader such as `head` may close the pipe early, which is no failure.
  if (error.code === 'EPIPE') return;
  tell('error', `The output could not be written: ${error.message}`);
  process.exitCode = CALL_AT_FAULT;
});

export function paintFor(output: Output): Paint | undefined {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== '0' : output.isTTY && TERM !== 'dumb';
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
  stdout.write(text);
}

export const printJson = (value: unknown): void => print(`${JSON.stringify(value, null, stdout.isTTY ? 2 : 0)}\n`);

/** Writes a line such as "note: ..." to stderr. */
export function tell(kind: 'error' | 'note' | 'help', message: string): void {
  const paint = paintFor(stderr);
  stderr.write(`${paint?.[kind === 'help' ? 'strong' : kind](kind) ?? kind}: ${printable(message)}\n`);
}

export function tellDiagnostics(diagnostics: readonly Diagnostic[], files: readonly SourceFile[]): void {
  stderr.write(formatDiagnostics(diagnostics, { files, paint: paintFor(stderr) }));
}

export function tellNotices(notices: readonly Pick<Notice, 'message'>[]): void {
  for (const { message } of notices) tell('note', message);
}
