import type { Project as CoreProject, Engine, SourceFile } from '../../index.js';

const isSame = (a: SourceFile | undefined, b: SourceFile): boolean =>
  a?.data === b.data && a.layer === b.layer && a.location === b.location;

/** A project of the core that is given only the files that have changed, so that it reads only those again. */
export class SyncedProject {
  readonly #project: CoreProject;
  readonly #given = new Map<string, SourceFile>();

  constructor(engine: Engine) {
    this.#project = engine.open();
  }

  holding(files: readonly SourceFile[]): CoreProject {
    const wanted = new Map(files.map((file) => [file.path, file]));
    for (const path of this.#given.keys()) {
      if (wanted.has(path)) continue;
      this.#project.remove(path);
      this.#given.delete(path);
    }
    for (const [path, file] of wanted) {
      if (isSame(this.#given.get(path), file)) continue;
      this.#project.update(file);
      this.#given.set(path, file);
    }
    return this.#project;
  }

  dispose(): void {
    this.#project.dispose();
  }
}
