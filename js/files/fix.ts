// Writes the safe remedies into files on disk.
import fs from 'node:fs';
import path from 'node:path';
import type { Engine } from '../engine.js';
import { applyFixes, type FixedFile } from '../fix.js';
import { bytesOf } from '../source-file.js';
import type { Diagnostic, Report, SourceFile } from '../types.js';
import { causeOf } from './causes.js';
import { isInArchive } from './names.js';
import { replaceBytes } from './replace.js';
import { writablePath } from './spelling.js';
import { applyChanges } from './stage.js';

export interface FixReport extends Report {
  /** The findings that were mended. */
  fixed: Diagnostic[];
  /** The files that have fixes and were left as they are. Their findings are still in `diagnostics`. */
  unfixed: { file: string; reason: string }[];
}

/** A replacement that was killed may have left the file a second name, in a staging folder. */
function hasOtherNames(target: string): boolean {
  if (fs.statSync(target).nlink === 1) return false;
  applyChanges(path.dirname(target), { written: [], removed: [], unchanged: [] });
  return fs.statSync(target).nlink > 1;
}

/** Returns why the file was left as it is, if it was. */
function write(original: SourceFile, { data }: FixedFile): string | undefined {
  if (isInArchive(original.path)) return 'it is in an archive; fix the folder that the archive is made from';
  try {
    const target = fs.realpathSync(writablePath(original.path));
    const present = fs.readFileSync(target);
    // Two links may lead to one file.
    if (present.equals(data)) return undefined;
    if (!present.equals(bytesOf(original))) return 'it has changed since it was read';
    if ((fs.statSync(target).mode & 0o222) === 0) return 'it is read-only';
    if (hasOtherNames(target)) return 'it has a hard link, which replacing it would cut';
    fs.accessSync(target, fs.constants.W_OK);
    replaceBytes(target, data);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

/**
 * Checks files from `readPaths`, and replaces each that has safe remedies in one step. Gives the files as they are now,
 * and what is left to find in them.
 */
export function fixFiles(engine: Engine, files: readonly SourceFile[]): { files: SourceFile[]; report: FixReport } {
  const project = engine.open(files);
  try {
    const fixes = applyFixes(project, files);
    const current = new Map(files.map((file) => [file.path, file]));
    const fixed: Diagnostic[][] = [];
    const unfixed: FixReport['unfixed'] = [];
    for (const file of fixes.files) {
      const original = current.get(file.path) ?? file;
      const reason = write(original, file);
      if (reason === undefined) {
        current.set(file.path, { ...original, data: file.data });
        fixed.push(file.fixed);
      } else {
        project.update(original);
        unfixed.push({ file: file.path, reason });
      }
    }
    const report = unfixed.length > 0 ? project.check() : fixes.report;
    return { files: [...current.values()], report: { ...report, fixed: fixed.flat(), unfixed } };
  } finally {
    project.dispose();
  }
}
