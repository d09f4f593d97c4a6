// A Moves project is checked and played as the pack that exporting it would make.
import { RigsmithError } from '../../index.js';
import { locatedAt, spotOf } from './spot.js';
export const MOVES_COMPAT = 'assets/punchy_moves/compat/';
export const MOVES_CLIPS = 'assets/punchy_moves/animations/';
function locate({ path }) {
    const inside = Animator.animations.filter(({ name }) => `${path}.`.startsWith(`animations.${name}.`));
    const [clip] = inside.sort((a, b) => b.name.length - a.name.length);
    return clip && locatedAt(spotOf(clip));
}
/** Gives no files when an error refuses the export. */
function convert(project, model, clips) {
    const own = (diagnostics) => diagnostics.filter(({ file }) => file === model);
    if (clips.length === 0)
        return { files: [], diagnostics: [] };
    try {
        const exported = project.exportMoves({ clips });
        exported.dispose();
        const files = exported.files.filter(({ path }) => path.startsWith(MOVES_CLIPS));
        return {
            files: files.map(({ path, data }) => ({ path, data: new TextDecoder().decode(data), locate })),
            diagnostics: own(exported.diagnostics),
        };
    }
    catch (error) {
        if (!(error instanceof RigsmithError) || error.diagnostics.length === 0)
            throw error;
        return { files: [], diagnostics: error.diagnostics };
    }
}
/**
 * `project` holds the model alone. A clip with an error is replaced by one that does nothing, so that the others still
 * play and its bindings are not blamed for it.
 */
export function convertForMoves(project, model) {
    const names = project.clips();
    const whole = convert(project, model, names);
    if (whole.files.length > 0 || names.length === 0)
        return whole;
    const errors = whole.diagnostics.filter(({ severity }) => severity === 'error');
    const faulty = errors.map(({ path }) => Animator.animations[Number(/^animations\[(\d+)/.exec(path)?.[1])]?.name);
    const sound = names.filter((name) => !faulty.includes(name));
    const { files } = convert(project, model, sound);
    const missing = names.filter((name) => files.length === 0 || !sound.includes(name));
    const animations = Object.fromEntries(missing.map((name) => [name, { animation_length: 1, bones: {} }]));
    const standIn = { path: `${MOVES_CLIPS}not_exported.json`, data: JSON.stringify({ animations }), context: true };
    return { files: [...files, standIn], diagnostics: whole.diagnostics };
}
