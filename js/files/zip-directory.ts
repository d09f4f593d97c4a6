// fflate unpacks a zip without looking at what would show damage, and does not hand that out.

/** An entry in the directory at the end of a zip. */
export interface Listed {
  checksum: number;
  encrypted: boolean;
}

const [LOCAL, ENTRY, END, END_64, LOCATOR_64] = [0x04034b50, 0x02014b50, 0x06054b50, 0x06064b50, 0x07064b50];
const IN_ZIP_64 = 0xffffffff;

/** Tools differ in the slashes and the code page that they write in an entry's two headers. */
const plainPart = (name: Uint8Array): string =>
  String.fromCharCode(...name.filter((byte) => byte < 0x80)).replaceAll('\\', '/');

/** The entries in their order. Throws when the directory does not agree with itself or with the entries' own headers. */
export function listEntries(archive: Uint8Array): Listed[] {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.length);
  const short = (at: number): number => (at >= 0 && at + 2 <= archive.length ? view.getUint16(at, true) : 0);
  const long = (at: number): number => short(at) + short(at + 2) * 0x10000;
  const nameAt = (at: number, length: number): string => plainPart(archive.subarray(at, at + length));

  let end = archive.length - 22;
  while (end > 0 && long(end) !== END) end--;
  const end64 = long(end - 20) === LOCATOR_64 ? long(end - 12) : -1;
  const [count, start] =
    long(end64) === END_64 ? [long(end64 + 32), long(end64 + 48)] : [short(end + 8), long(end + 16)];

  const entries: Listed[] = [];
  for (let at = start; long(at) === ENTRY; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
    const local = long(at + 42);
    const agrees = long(local) === LOCAL && nameAt(local + 30, short(local + 26)) === nameAt(at + 46, short(at + 28));
    if (entries.length === count || (!agrees && local !== IN_ZIP_64)) throw new Error('its list of files is wrong');
    entries.push({ checksum: long(at + 16), encrypted: (short(at + 8) & 1) === 1 });
  }
  if (entries.length < count) throw new Error('its list of files is wrong');
  return entries;
}
