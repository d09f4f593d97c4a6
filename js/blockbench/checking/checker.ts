// Has files checked on another thread.
import script from 'rigsmith:worker';
import type { Report, SourceFile } from '../../index.js';
import { compiledWasm } from '../engine.js';
import { GivenFiles } from '../source/synced.js';
import type { Answer, Question } from './worker.js';

function startWorker(): Worker {
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  try {
    return new Worker(url, { name: 'Rigsmith' });
  } finally {
    URL.revokeObjectURL(url);
  }
}

export class Checker implements Deletable {
  #worker: Worker | undefined;
  #given = new GivenFiles();
  #usable = true;

  /** One call at a time. Gives nothing where the editor runs no Worker, and throws why a check failed. */
  async check(files: readonly SourceFile[]): Promise<Report | undefined> {
    const answer = await this.#ask(files).catch(() => this.delete());
    if (!answer || 'report' in answer) return answer?.report;
    // After a trap, nothing in the engine's memory can be trusted. The next check is made by a new one.
    this.#stop();
    throw new Error(answer.failure);
  }

  delete(): undefined {
    this.#usable = false;
    this.#stop();
  }

  async #ask(files: readonly SourceFile[]): Promise<Answer | undefined> {
    const module = await compiledWasm();
    if (!this.#usable) return undefined;
    this.#worker ??= startWorker();
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onmessageerror = reject;
      worker.onerror = (event) => {
        event.preventDefault();
        reject(event);
      };
      worker.postMessage({ module, changes: this.#given.changeTo(files) } satisfies Question);
    });
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#given = new GivenFiles();
  }
}
