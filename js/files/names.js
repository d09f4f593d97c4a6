/** Blueprints and Blockbench's projects are JSON too, and so is the description of a Java pack. */
export const isJson = (name) => /\.(json|ajblueprint|ajmodel|bbmodel)$|(^|[/\\])pack\.mcmeta$/i.test(name);
export const isArchive = (name) => /\.(zip|mcpack|mcaddon)$/i.test(name);
export const isInArchive = (file) => /\.(zip|mcpack|mcaddon)!\//i.test(file);
export const CONFIGURATION = 'rigsmith.json';
export const BASELINE = 'rigsmith.baseline.json';
/** In a Moves pack, any name is free for a compat file. */
export const isOwnFile = (file) => /(^|\/)rigsmith(\.baseline)?\.json$/i.test(file) && !/assets\/punchy_moves\//i.test(file);
/** Begins the name of the folder in which files wait to be renamed into place. A kill leaves it behind. */
export const STAGING = '.rigsmith-staging-';
/** What tools and operating systems leave in folders and archives. */
export const isClutter = (name) => ['.git', 'node_modules', '__MACOSX'].includes(name) || name.startsWith('._') || name.startsWith(STAGING);
