import type { Core } from './backends/core.js';

const forgotten = new FinalizationRegistry<[Core, number]>(([core, handle]) => core.rs_release(handle));

/** Something that lives in the core. It is released by `dispose`, or some time after it is garbage. */
export abstract class Handle {
  /** @internal */
  protected readonly core: Core;
  /** @internal */
  readonly handle: number;

  /** @internal */
  constructor(core: Core, handle: number) {
    this.core = core;
    this.handle = handle;
    // Releasing a stale handle does nothing, so disposing need not unregister it.
    forgotten.register(this, [core, handle]);
  }

  /** Frees its memory now. Using it afterwards throws; disposing again does nothing. */
  dispose(): void {
    this.core.rs_release(this.handle);
  }
}
