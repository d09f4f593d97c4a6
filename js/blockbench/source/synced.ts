// A project of the core is given only the files that have changed, so that it reads only those again.
import type { Project as CoreProject, Engine, SourceFile } from '../../index.js';

/** Plain data, which can be posted to a Worker. */
export interface Changes {
  removed: string[];
  updated: SourceFile[];
}

const isSame = (a: SourceFile | undefined, b: SourceFile): boolean =>
  a?.data === b.data && a.layer === b.layer && a.location === b.location;

const withoutMethods = (file: SourceFile): SourceFile =>
  Object.fromEntries(Object.entries(file).filter(([, member]) => typeof member !== 'function')) as SourceFile;

export class GivenFiles {
  #files = new Map<string, SourceFile>();

  changeTo(files: readonly SourceFile[]): Changes {
    const [before, wanted] = [this.#files, new Map(files.map((file) => [file.path, file]))];
    this.#files = wanted;
    const changed = [...wanted.values()].filter((file) => !isSame(before.get(file.path), file));
    return {
      removed: [...before.keys()].filter((path) => !wanted.has(path)),
      updated: changed.map(withoutMethods),
    };
  }
}

export function applyChanges(project: CoreProject, { removed, updated }: Changes): CoreProject {
  for (const path of removed) project.remove(path);
  for (const file of updated) project.update(file);
  return project;
}

export class SyncedProject {
  readonly #engine: Engine;
  #project: CoreProject | undefined;
  #given = new GivenFiles();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  holding(files: readonly SourceFile[]): CoreProject {
    this.#project ??= this.#engine.open();
    try {
      return applyChanges(this.#project, this.#given.changeTo(files));
    } catch (error) {
      // It has got only some of the changes.
      this.clear();
      throw error;
    }
  }

  clear(): void {
    const project = this.#project;
    this.#project = undefined;
    this.#given = new GivenFiles();
    project?.dispose();
  }
}
