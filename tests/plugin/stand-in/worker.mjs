// A Worker that runs its script in a realm of its own, though on this thread, so that a test can hold its answers back.
import { resolveObjectURL } from 'node:buffer';
import vm from 'node:vm';

export default function (host) {
  /** All that were started, and what was posted to them. Answers wait for the promise `answering`. */
  Object.assign(host, { workers: [], posted: [], answering: undefined });

  class Worker {
    #scope;
    #tracked = host.track('worker');
    ended = false;

    constructor(url) {
      const postMessage = async (data) => {
        await host.answering;
        setTimeout(() => this.ended || this.onmessage({ data: structuredClone(data) }));
      };
      const self = { TextEncoder, TextDecoder, Uint8Array, WebAssembly: host.window.WebAssembly, postMessage };
      if (!self.WebAssembly) delete self.WebAssembly;
      this.#scope = resolveObjectURL(url)
        .text()
        .then((script) => {
          vm.runInNewContext(script, Object.assign(self, { self }));
          return self;
        });
      host.workers.push(this);
    }

    postMessage(message) {
      const data = structuredClone(message);
      host.posted.push(data);
      this.#scope.then((self) => self.onmessage({ data }));
    }

    terminate() {
      this.ended = true;
      this.#tracked.delete();
    }
  }
  host.define({ Worker });
}
