// What the Bindings panel and File > New > Moves Player use of the editor.
export default function (host) {
  const loaders = {};
  class ModelLoader {
    static loaders = loaders;
    constructor(id, options) {
      loaders[id] = options;
      this.delete = host.track(`loader ${id}`, () => delete loaders[id]).delete;
    }
  }
  class Menu {
    constructor(_, items) {
      this.items = items;
    }
    open() {
      host.menu = this.items;
    }
  }
  host.define({ ModelLoader, Menu });
}
