import picocolors from 'picocolors';
import { type Diagnostic, formatDiagnostics, type Notice, type Paint, printable, type SourceFile } from '../node.js';

/** Exit statuses. */
export const DONE = 0;
export const CONTENT_AT_FAULT = 1;
export const CALL_AT_FAULT = 2;

export function paintFor(stream: NodeJS.WriteStream): Paint {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== '0' : Boolean(stream.isTTY) && TERM !== 'dumb';
  const { bold, red, yellow, cyan, blue } = picocolors.createColors(wanted && !NO_COLOR);
  return {
    error: (text) => bold(red(text)),
    warning: (text) => bold(yellow(text)),
    note: (text) => bold(cyan(text)),
    strong: bold,
    gutter: blue,
  };
}

export function print(text: string): void {
  process.stdout.write(text);
}

export const printJson = (value: unknown): void =>
  print(`${JSON.stringify(value, null, process.stdout.isTTY ? 2 : 0)}\n`);

/** Writes a line such as "note: ..." to stderr. */
export function tell(kind: 'error' | 'note' | 'help', message: string): void {
  const paint = paintFor(process.stderr);
  process.stderr.write(`${(kind === 'help' ? paint.strong : paint[kind])(kind)}: ${printable(message)}\n`);
}

export function tellDiagnostics(diagnostics: readonly Diagnostic[], files: readonly SourceFile[]): void {
  process.stderr.write(formatDiagnostics(diagnostics, { files, paint: paintFor(process.stderr) }));
}

export function tellNotices(notices: readonly Pick<Notice, 'message'>[]): void {
  for (const { message } of notices) tell('note', message);
}
