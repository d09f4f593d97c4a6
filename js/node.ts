export { readPaths } from './files/disk.js';
export * from './index.js';
