export { readPaths, readWanted } from './files/disk.js';
export { readImages } from './files/images.js';
export { replaceFile } from './files/replace.js';
export { isScenario, packsOf, readScenarios, testScenarios, writeScenario } from './files/scenarios.js';
export { type WriteOptions, type Written, writeExport } from './files/write.js';
export * from './index.js';
