// A pack that the author attached: its original files, and which clips and controllers they define.
import type { SourceFile } from '../../index.js';
import { linesOf } from '../source/located.js';

export type Section = 'animations' | 'animation_controllers';

export interface Definition {
  section: Section;
  name: string;
  file: SourceFile;
  /** The whole file, parsed. */
  json: Record<Section, Record<string, unknown>>;
}

/** Of what is open in the editor: above every file of the pack, and of the packs that it leans on. */
export const EDITOR_LAYER = 0xffff;

const FOLDERS = /\/(animations|animation_controllers)\/.*\.json$/i;

/** A pack that is read again keeps the files that have not changed. */
const parsed = new WeakMap<SourceFile, Definition[]>();

function definitionsIn(file: SourceFile): Definition[] {
  if (!FOLDERS.test(`/${file.path}`) || file.path.includes('assets/punchy_moves/')) return [];
  const text = typeof file.data === 'string' ? file.data : new TextDecoder().decode(file.data);
  // A file that does not parse is the core's to report.
  const json = autoParseJSON(text, false);
  return (['animations', 'animation_controllers'] as const).flatMap((section) =>
    Object.keys(json?.[section] ?? {}).map((name) => ({ section, name, file, json })),
  );
}

export class Pack {
  readonly name: string;
  /** Paths begin with the name of the folder or archive. */
  readonly files: readonly SourceFile[];
  /** On the desktop, where it was read from. */
  readonly places: readonly string[];
  readonly #definitions = new Map<string, Definition[]>();
  readonly #lines: Map<string, (line: number) => string>;

  constructor(name: string, files: readonly SourceFile[], places: readonly string[] = []) {
    this.name = name;
    this.files = files;
    this.places = places;
    this.#lines = new Map(files.map(({ path, data }) => [path, linesOf(data)]));
    // The editor must not import from, and so save to, a pack that is only leaned on.
    const top = files.at(-1)?.layer;
    const own = files.filter(({ layer }) => layer === top);
    for (const file of own) parsed.set(file, parsed.get(file) ?? definitionsIn(file));
    for (const definition of own.flatMap((file) => parsed.get(file) ?? [])) {
      const key = `${definition.section}.${definition.name}`;
      this.#definitions.set(key, [...(this.#definitions.get(key) ?? []), definition]);
    }
  }

  /** A behavior pack and a resource pack may each have one of a name. */
  definitions(section: Section, name: string): readonly Definition[] {
    return this.#definitions.get(`${section}.${name}`) ?? [];
  }

  /** The definition that a finding's path leads into. Names have dots, so the longest that fits is taken. */
  definitionAt(file: string, path: string): Definition | undefined {
    for (let end = path.length; end > 0; end = path.lastIndexOf('.', end - 1)) {
      const found = this.#definitions.get(path.slice(0, end))?.find((definition) => definition.file.path === file);
      if (found) return found;
    }
    return undefined;
  }

  line(file: string, line: number): string {
    return this.#lines.get(file)?.(line) ?? '';
  }
}
