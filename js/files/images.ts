import fs from 'node:fs';
import type { Project } from '../project.js';
import { readBytes } from './bytes.js';

/** Adds the PNG files that a project's rigs refer to and do not hold. One that is missing is left to the export. */
export function readImages(project: Project): void {
  for (const path of project.images()) {
    let data: Uint8Array | undefined;
    try {
      if (fs.statSync(path).isFile()) data = readBytes(path);
    } catch {
      continue;
    }
    if (data) project.update({ path, data, context: true });
  }
}
