import { locateInPack } from '../pack/findings.js';
import { withAccessHelp } from '../pack/leaned.js';
import { EDITOR_LAYER } from '../pack/pack.js';
import { convertForMoves, MOVES_COMPAT } from './moves.js';
import { SyncedProject } from './synced.js';
function targetOf(parts) {
    if (parts.some(({ path }) => path.startsWith(MOVES_COMPAT)))
        return 'moves';
    if (Format.id.includes('bedrock'))
        return 'bedrock';
    return Format.id.includes('geckolib') ? 'geckolib' : 'rig';
}
function locator(files, pack, holders = new Map()) {
    const byPath = new Map(files.map((file) => [file.path, file]));
    return (diagnostic) => {
        const file = byPath.get(diagnostic.file);
        if (!file && pack)
            return locateInPack(pack, diagnostic, holders);
        return (file?.locate?.(diagnostic) ?? { trail: [diagnostic.file.split('/').pop() ?? '', diagnostic.path].filter(Boolean) });
    };
}
function ofClips(target, { snapshots, pack, parts, model }) {
    const { files, failures, holders, replaced } = snapshots.take(pack, 'check');
    const others = [...(pack?.files ?? []), ...parts];
    const isReplaced = ({ file, path }) => {
        const definition = replaced.size > 0 && pack?.definitionAt(file, path);
        return Boolean(definition && replaced.has(definition));
    };
    const isOverride = ({ rule, related }) => rule === 'pack/duplicate-id' && related?.some(isReplaced);
    return {
        target,
        checked: [...others, ...files],
        played: () => (target === 'bedrock' ? [...others, ...snapshots.take(pack, 'play').files] : [model()]),
        failures,
        findings: (found) => found.filter((diagnostic) => !isReplaced(diagnostic) && !isOverride(diagnostic)).map(withAccessHelp),
        locate: locator([...parts, ...files], pack, holders),
    };
}
/** Other rigs of a pack would be played and exported with this one, so a rig stands alone. */
function ofRig({ parts, model }) {
    // An image or a block model has nothing to check, and may be large.
    const files = Format.animation_mode === false ? [] : [model(), ...parts];
    const locate = locator(files, undefined);
    return { target: 'rig', checked: files, played: () => files, failures: [], findings: (found) => found, locate };
}
function ofMoves({ engine, pack, parts, model: writeModel }) {
    const model = writeModel();
    const alone = new SyncedProject(engine);
    try {
        const { files, diagnostics } = convertForMoves(alone.holding([model]), model.path);
        const own = [...files, ...parts].map((file) => ({ ...file, layer: EDITOR_LAYER }));
        const checked = [...(pack?.files ?? []), ...own];
        const findings = (found) => [...diagnostics, ...found.map(withAccessHelp)];
        const locate = locator([model, ...own], pack);
        return { target: 'moves', checked, played: () => checked, failures: [], findings, locate };
    }
    finally {
        alone.dispose();
    }
}
export function gatherSources(ingredients) {
    const target = targetOf(ingredients.parts);
    if (target === 'moves')
        return ofMoves(ingredients);
    return target === 'rig' ? ofRig(ingredients) : ofClips(target, ingredients);
}
