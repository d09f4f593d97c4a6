type Name =
  | 'MOST_FILE_MIB'
  | 'MOST_ARCHIVE_MIB'
  | 'MOST_ENTRIES'
  | 'DEEPEST_ARCHIVE'
  | 'MOST_ZIPPED_FILES'
  | 'MOST_BONE_POSES'
  | 'MOST_RESULT_FLOATS';

declare const RIGSMITH_LIMITS: Readonly<Record<Name, number>>;

/** Rows of native/base/limits.def, which the bundler puts in. */
export const LIMITS = RIGSMITH_LIMITS;

/** Throws a RangeError, whose message follows "This cannot be read: ". */
export function limitSize(bytes: number, mostMib: number, what = 'it is'): void {
  if (bytes > mostMib * 2 ** 20) throw new RangeError(`${what} too large: the limit is ${mostMib} MiB`);
}
