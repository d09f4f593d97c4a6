// Says why the system did not let a file be written.
import { messageOf } from '../error.js';

const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied, or another program is using it',
  EBUSY: 'another program is using it',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
  EFBIG: 'a file is larger than is allowed here',
  ENAMETOOLONG: 'a name is too long',
  EILSEQ: 'its path is not UTF-8; rename it first',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a file stands where a folder has to be',
  EEXIST: 'a file stands where a folder has to be',
};

/** Of an error of the system. Others have none, or a number. */
export function codeOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return typeof code === 'string' ? code : '';
}

export const causeOf = (error: unknown): string => CAUSES[codeOf(error)] ?? messageOf(error);
