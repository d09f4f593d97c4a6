// Stands for js/files/bytes.ts in the plugin's bundle, because version 5 gives no file descriptors.
import { limitFile } from '../../embedded.js';
import { fileSystemAt } from './access.js';

export function readBytes(file: string): Uint8Array {
  const fs = fileSystemAt(file);
  limitFile(file, fs.statSync(file).size);
  return fs.readFileSync(file);
}
