// What the plugin needs of the library beyond index.ts, since it loads the core and reaches files in its host's own way.
// This is no entry of the package.
export { type Addon, coreOf } from './backends/addon.js';
export { instantiate } from './backends/wasm.js';
export { Engine } from './engine.js';
export { badCall, messageOf } from './error.js';
export { configurationOf } from './files/configuration.js';
export { readPath } from './files/disk.js';
export { isArchive, isClutter, isJson, isOwnFile, limitFile } from './files/names.js';
export { readStack } from './files/stack.js';
export { writeExport } from './files/write.js';
export { zipFiles } from './files/zip.js';
export { type Entry, groupBy, logOf, repeatsOf, seconds, wordingOf } from './formats/events.js';
export { FLOATS_PER_BONE } from './poses.js';
export { bytesOf, withSlashes } from './source-file.js';
