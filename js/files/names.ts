/** Blueprints and Blockbench's projects are JSON too. */
export const isJson = (name: string): boolean => /\.(json|ajblueprint|ajmodel|bbmodel)$/i.test(name);
export const isArchive = (name: string): boolean => /\.(zip|mcpack|mcaddon)$/i.test(name);

/** What tools and operating systems leave in folders and archives. */
export const isClutter = (name: string): boolean =>
  ['.git', 'node_modules', '__MACOSX'].includes(name) || name.startsWith('._');

/** The core refuses a larger file, so it is not even read. */
export const LARGEST_FILE = 256 * 2 ** 20;
