// Work that only the editor's thread can do, cut into tasks too short to be felt.

/** Work that may be interrupted wherever it yields. It yields `'pause'` before a step that needs a task to itself. */
export type Steps<T> = Generator<'pause' | undefined, T, void>;

/** The rest of a frame is left to the step that overruns this, and to the editor. */
const SLICE_MS = 4;

export function atOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Gives nothing if the work is no longer wanted when a task begins. */
export async function inSlices<T>(steps: Steps<T>, isWanted: () => boolean): Promise<T | undefined> {
  while (isWanted()) {
    const end = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
      if (step.value === 'pause') break;
    } while (performance.now() < end);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return undefined;
}
