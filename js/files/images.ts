import type { Project } from '../project.js';
import { readBytes } from './bytes.js';
import { statOf } from './disk.js';
import { speltAsOnDisk } from './spelling.js';

/** Adds the PNG files that a project's rigs refer to and do not hold. One that is missing is left to the export. */
export function readImages(project: Project): void {
  for (const path of project.images()) {
    let data: Uint8Array | undefined;
    try {
      const file = speltAsOnDisk(path);
      if (statOf(file)?.isFile()) data = readBytes(file);
    } catch {
      continue;
    }
    if (data) project.update({ path, data, context: true });
  }
}
