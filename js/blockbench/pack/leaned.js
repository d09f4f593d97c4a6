// The packs that the rigsmith.json of an attached folder leans on.
import { configurationOf, isArchive, isOwnFile, readPath, withSlashes } from '../../embedded.js';
import { askForFolder, hostPath } from '../desktop/access.js';
const REASON = "The attached pack's rigsmith.json names it. Rigsmith only reads it.";
/** Nothing when it is not there or may not be read, which the check then reports. */
async function readLeaned(pack, above, prompts) {
    const place = withSlashes(hostPath().resolve(above, pack));
    try {
        askForFolder(isArchive(place) ? hostPath().dirname(place) : place, REASON, prompts);
        const files = (await readPath(place)).filter(({ path, unreadable }) => !isOwnFile(path) && !unreadable);
        return files.map(({ path, data }) => ({ path: pack + path.slice(place.length), data, context: true }));
    }
    catch {
        return [];
    }
}
/** Puts those that lie outside the folder below its `files`, whose paths are from the folder `above`. */
export async function withLeanedPacks(engine, files, above, prompts) {
    const isOutside = (pack) => !files.some(({ path }) => path.startsWith(`${pack}/`));
    const own = files.filter(({ path }) => isOwnFile(path));
    const packs = [...new Set(configurationOf(engine, own).packs)].filter(isOutside);
    const layers = [];
    for (const pack of packs)
        layers.push(await readLeaned(pack, above, prompts));
    return [...layers, files].flatMap((members, layer) => members.map((file) => ({ ...file, layer })));
}
/** The core takes a pack that it was not given for one that is not there. */
export function withAccessHelp(finding) {
    if (finding.rule !== 'config/missing-pack')
        return finding;
    const remedy = isApp ? 'attach the folder again and allow that pack to be read' : 'attach a folder that holds both';
    return { ...finding, help: `${finding.help}. If it is there, ${remedy}` };
}
