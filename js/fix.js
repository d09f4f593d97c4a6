import { bytesOf, withSlashes } from './source-file.js';
/** Some mistakes are reported once however often they are made, and so take a round for each. */
const MOST_ROUNDS = 100;
/** A fix that touches the one before it waits for the next round. */
function splice(bytes, findings) {
    const encoder = new TextEncoder();
    const fixed = [];
    const pieces = [];
    let end = 0;
    for (const finding of findings.sort((a, b) => a.fix.byteOffset - b.fix.byteOffset)) {
        const { text, byteOffset, byteLength } = finding.fix;
        if (fixed.length > 0 && byteOffset <= end)
            continue;
        pieces.push(bytes.subarray(end, byteOffset), encoder.encode(text));
        end = byteOffset + byteLength;
        fixed.push(finding);
    }
    pieces.push(bytes.subarray(end));
    const data = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    let at = 0;
    for (const piece of pieces) {
        data.set(piece, at);
        at += piece.length;
    }
    return { data, fixed };
}
function fixableByFile({ diagnostics }) {
    const byFile = new Map();
    for (const finding of diagnostics.filter((each) => each.fix !== undefined)) {
        const findings = byFile.get(finding.file) ?? [];
        findings.push(finding);
        byFile.set(finding.file, findings);
    }
    return byFile;
}
/**
 * Mends `files`, which are some or all of those in the project, until no finding in them has a fix. The project gets
 * the new bytes, and the given files are not changed.
 */
export function applyFixes(project, files) {
    const given = new Map(files.map((file) => [withSlashes(file.path), file]));
    const changed = new Map();
    for (let round = 0;; round++) {
        const report = project.check();
        const mended = [...fixableByFile(report)].flatMap(([path, findings]) => {
            const before = changed.get(path);
            const file = before ?? given.get(path);
            if (!file)
                return [];
            const { data, fixed } = splice(bytesOf(file), findings);
            return [{ ...file, data, fixed: [...(before?.fixed ?? []), ...fixed] }];
        });
        if (mended.length === 0 || round === MOST_ROUNDS)
            return { files: [...changed.values()], report };
        for (const file of mended) {
            changed.set(withSlashes(file.path), file);
            project.update(file);
        }
    }
}
