const isSame = (a, b) => a?.data === b.data && a.layer === b.layer && a.location === b.location;
/** A project of the core that is given only the files that have changed, so that it reads only those again. */
export class SyncedProject {
    #project;
    #given = new Map();
    constructor(engine) {
        this.#project = engine.open();
    }
    holding(files) {
        const wanted = new Map(files.map((file) => [file.path, file]));
        for (const path of this.#given.keys()) {
            if (wanted.has(path))
                continue;
            this.#project.remove(path);
            this.#given.delete(path);
        }
        for (const [path, file] of wanted) {
            if (isSame(this.#given.get(path), file))
                continue;
            this.#project.update(file);
            this.#given.set(path, file);
        }
        return this.#project;
    }
    dispose() {
        this.#project.dispose();
    }
}
