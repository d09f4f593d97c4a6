const STRING = /"(?:[^"\\]|\\.)*"/g;
/** A piece of a JSON string as it was meant, or as it is written when it was cut inside an escape. */
function unescaped(piece) {
    try {
        return JSON.parse(`"${piece}"`);
    }
    catch {
        return piece;
    }
}
/** The string value in a line of JSON that a finding is in. There is none for a key, a number or a whole section. */
export function excerptIn(text, { line, column, endLine, endColumn }) {
    for (const { 0: string, index } of text.matchAll(STRING)) {
        const end = index + string.length;
        if (end < column)
            continue;
        if (index >= column || string.length === 2 || /^\s*:/.test(text.slice(end, end + 8)))
            return undefined;
        const from = Math.max(column - 1, index + 1);
        const to = endLine === line ? Math.max(from, Math.min(endColumn - 1, end - 1)) : end - 1;
        const [before, marked, after] = [text.slice(index + 1, from), text.slice(from, to), text.slice(to, end - 1)];
        return { before: unescaped(before), marked: unescaped(marked), after: unescaped(after) };
    }
    return undefined;
}
/** Splits the text only when a line of it is first asked for. */
export function linesOf(data) {
    let lines;
    return (line) => {
        lines ??= (typeof data === 'string' ? data : new TextDecoder().decode(data)).split(/\r\n|\r|\n/);
        return lines[line - 1] ?? '';
    };
}
