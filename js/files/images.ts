import fs from 'node:fs';
import type { Project } from '../project.js';
import { LARGEST_FILE } from './names.js';

/** Adds the PNG files that a project's rigs refer to and do not hold. One that is missing is left to the export. */
export function readImages(project: Project): void {
  for (const path of project.images()) {
    let data: Uint8Array | undefined;
    try {
      const stats = fs.statSync(path);
      if (stats.isFile() && stats.size <= LARGEST_FILE) data = fs.readFileSync(path);
    } catch {
      continue;
    }
    if (data) project.update({ path, data, context: true });
  }
}
