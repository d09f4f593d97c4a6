import { LIMITS, limitSize } from '../limits.js';

/** Blueprints and Blockbench's projects are JSON too, and so is the description of a Java pack. */
export const isJson = (name: string): boolean =>
  /\.(json|ajblueprint|ajmodel|bbmodel)$|(^|[/\\])pack\.mcmeta$/i.test(name);
export const isArchive = (name: string): boolean => /\.(zip|mcpack|mcaddon)$/i.test(name);
export const isInArchive = (file: string): boolean => /\.(zip|mcpack|mcaddon)!\//i.test(file);

/** Throws when a file of that name may not be so large. */
export const limitFile = (name: string, bytes: number): void =>
  limitSize(bytes, isArchive(name) ? LIMITS.MOST_ARCHIVE_MIB : LIMITS.MOST_FILE_MIB);

export const CONFIGURATION = 'rigsmith.json';
export const BASELINE = 'rigsmith.baseline.json';
/** In a Moves pack, any name is free for a compat file. */
export const isOwnFile = (file: string): boolean =>
  /(^|\/)rigsmith(\.baseline)?\.json$/i.test(file) && !/assets\/punchy_moves\//i.test(file);

/** Begins the name of the folder in which files wait to be renamed into place. A kill leaves it behind. */
export const STAGING = '.rigsmith-staging-';

/** What tools and operating systems leave in folders and archives. */
export const isClutter = (name: string): boolean =>
  ['.git', 'node_modules', '__MACOSX'].includes(name) || name.startsWith('._') || name.startsWith(STAGING);

/** A name as text. In one that is not UTF-8, each byte outside ASCII becomes U+FFFD and two hex digits. */
export function nameOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const shown = (byte: number): string =>
      byte < 0x80 ? String.fromCharCode(byte) : `\uFFFD${byte.toString(16).toUpperCase()}`;
    return Array.from(bytes, shown).join('');
  }
}

/** The way back from `nameOf`, for a whole path. */
export const bytesOfName = (name: string): Uint8Array =>
  Uint8Array.from(
    name
      .split(/\uFFFD([89A-F][\dA-F])/)
      .flatMap((part, index) => (index % 2 ? [Number.parseInt(part, 16)] : [...new TextEncoder().encode(part)])),
  );

export const isGarbled = (name: string): boolean => name.includes('\uFFFD');
