import fs from 'node:fs';
import { limitFile } from './names.js';
import { onDisk } from './spelling.js';

/** Most files of a pack are a few kilobytes, and far below this. */
const SMALL = 64 * 1024;

let room = Buffer.alloc(0);

/**
 * As `fs.readFileSync`. Asking for a small file's size and allocating for it take as long as reading it, so small files
 * share large buffers. A file that is past its limit is refused unread.
 */
export function readBytes(file: string): Buffer {
  if (room.length < SMALL) room = Buffer.alloc(8 * SMALL);
  const descriptor = fs.openSync(onDisk(file), fs.constants.O_RDONLY);
  let size = 0;
  try {
    for (let read = 1; read > 0 && size < SMALL; size += read)
      read = fs.readSync(descriptor, room, size, SMALL - size, size);
    if (size === SMALL) {
      limitFile(file, fs.fstatSync(descriptor).size);
      return fs.readFileSync(descriptor);
    }
  } finally {
    fs.closeSync(descriptor);
  }
  const bytes = room.subarray(0, size);
  room = room.subarray(size);
  return bytes;
}
