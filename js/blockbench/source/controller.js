// Writes an animation controller as a file to be checked.
import { effectOf, entriesOf, textOf } from './fields.js';
import { list, MappedFile, object, scalar, verbatim, withoutEmpty } from './mapped-file.js';
import { spotOf, within } from './spot.js';
/** What the editor saves for a transition whose target is gone. */
const NO_TARGET = 'missing_state';
function plays(state, outer) {
    return state.animations.map(({ key, blend_value }) => {
        const spot = within(outer, key ? `animation ${key}` : 'animations', { section: 'animations' });
        const weight = textOf(blend_value);
        return weight ? object(undefined, [scalar(key, weight)], spot) : scalar(undefined, key, spot);
    });
}
function transitions(state, outer, originals) {
    return state.transitions.map((transition) => {
        const target = originals.recall(transition, textOf(transition.target));
        const name = state.controller.states.find(({ uuid }) => uuid === target)?.name ?? (target || NO_TARGET);
        const spot = within(outer, `transition to ${name}`, { section: 'transitions' });
        return object(undefined, [scalar(name, textOf(transition.condition))], spot);
    });
}
/** The editor keeps the times of a curve as shares of its length. */
function blend({ blend_transition: length, blend_transition_curve: curve }, spot) {
    const points = Object.entries(curve ?? {}).sort(([a], [b]) => Number(a) - Number(b));
    if (!length || points.length === 0)
        return scalar('blend_transition', length || 0, spot);
    const timed = points.map(([share, weight]) => scalar((Number(share) * length).toFixed(4), weight));
    return object('blend_transition', timed, spot);
}
function writeState(state, controller, originals) {
    const spot = within(controller, state.name, { state });
    const script = (section) => {
        const entries = entriesOf(originals.recall(state, textOf(state[section])));
        return list(section, entries, within(spot, section.replace('_', ' '), { section }));
    };
    const particles = state.particles.flatMap((particle) => effectOf(particle.effect, particle.locator, textOf(particle.pre_effect_script), particle.bind_to_actor));
    const sounds = state.sounds.flatMap((sound) => effectOf(sound.effect, '', ''));
    const members = [
        list('animations', plays(state, spot)),
        list('particle_effects', particles, within(spot, 'particles', { section: 'particles' })),
        list('sound_effects', sounds, within(spot, 'sounds', { section: 'sounds' })),
        script('on_entry'),
        script('on_exit'),
        list('transitions', transitions(state, spot, originals)),
        blend(state, within(spot, 'blend transition')),
        scalar('blend_via_shortest_path', state.blend_via_shortest_path || ''),
        verbatim('variables', JSON.parse(originals.variablesOf(state))),
    ];
    return object(state.name, withoutEmpty(members), spot);
}
/** A controller that has no state yet gives no file. */
export function writeController(controller, originals) {
    const initial = controller.states.find(({ uuid }) => uuid === controller.initial_state) ?? controller.states[0];
    if (!initial)
        return undefined;
    const spot = spotOf(controller);
    const states = controller.states.map((state) => writeState(state, spot, originals));
    const forgotten = !controller.initial_state && originals.recall(controller, '');
    const start = scalar('initial_state', forgotten || initial.name, within(spot, 'initial state'));
    const body = object(controller.name, [start, object('states', states)]);
    return new MappedFile([scalar('format_version', '1.19.0'), object('animation_controllers', [body])], spot);
}
