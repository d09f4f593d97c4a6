import { RigsmithError, type SourceFile } from '../node.js';
import { CALL_AT_FAULT, CONTENT_AT_FAULT, printJson, tell, tellDiagnostics } from './terminal.js';

export function reportFailure(error: RigsmithError, files: readonly SourceFile[] = []): void {
  tellDiagnostics(error.diagnostics, files);
  if (!error.diagnostics.some(({ message }) => message === error.reason)) {
    tell('error', error.reason);
    if (error.help) tell('help', error.help);
  }
  process.exitCode = error.fault === 'content' ? CONTENT_AT_FAULT : CALL_AT_FAULT;
}

/** When the content is at fault, that is shown with code frames, and JSON output still is one document. */
export function reportContent(error: unknown, format: string, files: readonly SourceFile[]): void {
  if (!(error instanceof RigsmithError) || error.fault !== 'content') throw error;
  reportFailure(error, files);
  if (format === 'json') printJson({ error: error.reason, diagnostics: error.diagnostics });
}

/** Undefined when the content was at fault. */
export function reportingContent<T>(format: string, files: readonly SourceFile[], work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    reportContent(error, format, files);
    return undefined;
  }
}
