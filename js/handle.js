const forgotten = new FinalizationRegistry(([core, handle]) => core.rs_release(handle));
/**
 * Watching for garbage takes as long as compiling an expression, and many a handle is disposed of at once. So the newest
 * is only watched when another is made, or when the running code has ended.
 */
let newest;
let scheduled = false;
function watchNewest() {
    // Releasing a stale handle does nothing, so disposing need not unregister it.
    if (newest)
        forgotten.register(newest.owner, newest.held);
    newest = undefined;
}
function watchSoon(owner, held) {
    watchNewest();
    newest = { owner, held };
    if (scheduled)
        return;
    scheduled = true;
    void Promise.resolve().then(() => {
        scheduled = false;
        watchNewest();
    });
}
/** Something that lives in the core. It is released by `dispose`, or some time after it is garbage. */
export class Handle {
    /** @internal */
    core;
    /** @internal */
    handle;
    /** @internal */
    constructor(core, handle) {
        this.core = core;
        this.handle = handle;
        watchSoon(this, [core, handle]);
    }
    /** Frees its memory now. Using it afterwards throws; disposing again does nothing. */
    dispose() {
        if (newest?.owner === this)
            newest = undefined;
        this.core.rs_release(this.handle);
    }
}
