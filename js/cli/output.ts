import fs from 'node:fs';

/**
 * Standard output or standard error. Loading Node's streams takes a tenth of a whole check, so a file or a pipe is
 * written directly for as long as it keeps up.
 */
export class Output {
  #stream: NodeJS.WriteStream | undefined;

  constructor(
    private readonly name: 'stdout' | 'stderr',
    private readonly onError: (error: NodeJS.ErrnoException) => void,
  ) {}

  get #descriptor(): number {
    return this.name === 'stdout' ? 1 : 2;
  }

  get isTTY(): boolean {
    return fs.fstatSync(this.#descriptor).isCharacterDevice() && Boolean(this.#open().isTTY);
  }

  #open(): NodeJS.WriteStream {
    this.#stream ??= process[this.name].on('error', this.onError);
    return this.#stream;
  }

  write(text: string): void {
    let rest = Buffer.from(text);
    try {
      while (rest.length > 0 && !this.isTTY && !this.#stream)
        rest = rest.subarray(fs.writeSync(this.#descriptor, rest));
    } catch {
      // The stream waits for a full pipe, and reports any other failure.
    }
    if (rest.length > 0) this.#open().write(rest);
  }
}
