import { type Core, checked, replyTo } from './backends/core.js';
import { badCall } from './error.js';
import { zipFiles } from './files/zip.js';
import { Handle } from './handle.js';
import { putFile } from './source-file.js';
import type { Diagnostic, SourceFile } from './types.js';

export interface OutputFile {
  /** From the top of the output folder, with `/`. */
  path: string;
  data: Uint8Array;
}

/** What has to happen to a folder for it to hold an export. */
export interface Changes {
  written: OutputFile[];
  removed: string[];
  /** Files of the export that the folder has already. */
  unchanged: string[];
  /** About files of the author's that were met. */
  notices: string[];
}

export interface ChangeOptions {
  /** A file of the author's that is in the way is kept under another name, where it would refuse the export. */
  force?: boolean | undefined;
}

/** Gives the file at a path of the output folder, if there is one. Messages name it by the `path` that is returned. */
export type ReadFile = (path: string) => Pick<SourceFile, 'path' | 'data' | 'unreadable'> | undefined;

type Listed = { path: string; size: number }[];

/** The files that an export made, in memory. It is a snapshot, and outlives its project. */
export class Export<Report = unknown> extends Handle {
  /** What an empty folder would get. */
  readonly files: readonly OutputFile[];
  /** Warnings and notes. An error would have refused the export. */
  readonly diagnostics: Diagnostic[];
  readonly report: Report;

  /** @internal `status` is that of the call that made the export, whose reply is still there. */
  constructor(core: Core, status: number) {
    const reply = replyTo<{ files: Listed; diagnostics: Diagnostic[]; report: Report }>(core, status);
    super(core, status);
    this.files = this.#withBytes(reply.files);
    this.diagnostics = reply.diagnostics;
    this.report = reply.report;
  }

  #withBytes(files: Listed): OutputFile[] {
    const bytes = new Uint8Array(files.reduce((total, { size }) => total + size, 0));
    checked(this.core, this.core.readExport(this.handle, bytes));
    let end = 0;
    return files.map(({ path, size }) => {
      end += size;
      return { path, data: bytes.subarray(end - size, end) };
    });
  }

  /** A zip of all the files, or of those in one `folder`, such as "datapack". The same files give the same bytes. */
  async zip(folder = ''): Promise<Uint8Array> {
    const prefix = folder.replace(/(?<=[^/])$/, '/');
    const inside = this.files.filter(({ path }) => path.startsWith(prefix));
    if (inside.length === 0) badCall(`This export has no folder "${folder}"`);
    return zipFiles(inside.map(({ path, data }) => ({ path: path.slice(prefix.length), data })));
  }

  /**
   * Works out how to bring a folder up to date. It replaces and removes only what an earlier export of the same source
   * wrote, and merges shared files. Throws a RigsmithError when something of the author's would be lost.
   */
  changes(read: ReadFile, { force = false }: ChangeOptions = {}): Changes {
    const { core, handle } = this;
    const folder = checked(core, core.rs_project_open());
    try {
      for (let asked = new Set<string>(), known = -1; asked.size > known; ) {
        known = asked.size;
        for (const location of replyTo<string[]>(core, core.rs_export_reads(handle, folder))) {
          const file = asked.has(location) ? undefined : read(location);
          asked.add(location);
          if (file) putFile(core, folder, { ...file, location });
        }
      }
      const status = core.rs_export_changes(handle, folder, Number(force));
      const changes = replyTo<Omit<Changes, 'written'> & { written: Listed }>(core, status);
      return { ...changes, written: this.#withBytes(changes.written) };
    } finally {
      core.rs_release(folder);
    }
  }
}
