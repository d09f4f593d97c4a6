export function coreOf(addon) {
    // Taken out here, since V8 keeps the exports of an addon in a slow dictionary.
    const { holdBindings, evaluateHeld } = addon;
    let held;
    return {
        ...addon,
        evaluate(subject, bindings, count) {
            if (bindings !== held)
                holdBindings(bindings);
            held = bindings;
            return evaluateHeld(subject, count);
        },
    };
}
