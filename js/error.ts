import type { Diagnostic } from './types.js';

export interface Failure {
  message: string;
  help?: string;
  diagnostics?: Diagnostic[];
  content?: boolean;
}

/** Everything that the library throws on purpose. */
export class RigsmithError extends Error {
  override readonly name = 'RigsmithError';
  /** `content` when a file or an expression is at fault, and `call` when the way it was asked for is. */
  readonly fault: 'content' | 'call';
  /** The message without its remedy. */
  readonly reason: string;
  readonly help: string;
  readonly diagnostics: Diagnostic[];

  constructor({ message, help = '', diagnostics = [], content = false }: Failure) {
    super(help ? `${message}. ${help}` : message);
    this.fault = content ? 'content' : 'call';
    this.reason = message;
    this.help = help;
    this.diagnostics = diagnostics;
  }
}

export function badCall(message: string, help = ''): never {
  throw new RigsmithError({ message, help });
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
