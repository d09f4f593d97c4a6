// Stands for js/files/bytes.ts in the plugin's bundle, because version 5 gives no file descriptors.
import { fileSystemAt } from './access.js';

export const readBytes = (file: string): Uint8Array => fileSystemAt(file).readFileSync(file);
