// The script of the Worker that checks. It answers each message with one.
import { Engine, instantiate, messageOf } from '../../embedded.js';
import type { Project as CoreProject, Report } from '../../index.js';
import { applyChanges, type Changes } from '../source/synced.js';

export interface Question {
  module: WebAssembly.Module;
  changes: Changes;
}

export type Answer = { report: Report } | { failure: string };

let project: CoreProject | undefined;

async function answer({ module, changes }: Question): Promise<Answer> {
  try {
    project ??= new Engine(await instantiate(module), 'wasm').open();
    return { report: applyChanges(project, changes).check() };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

self.onmessage = async ({ data }: MessageEvent<Question>) => self.postMessage(await answer(data));
// A host that cannot hand over a compiled module must not leave the editor waiting.
self.onmessageerror = () => reportError(new Error('A question could not be read'));
