const CHECK = 'check .';
const UTF_16 = ' as UTF-16';
function partsOf(lines) {
    const parts = [];
    let command = CHECK;
    for (const line of lines) {
        const [, mark, rest = ''] = /^(@|---|\$ rigsmith) (.*)/.exec(line) ?? [];
        const last = parts.at(-1);
        if (mark === '$ rigsmith')
            command = rest;
        else if (mark)
            parts.push({ place: rest, text: '', isFile: mark === '---' });
        else if (last)
            last.text += `${last.text ? '\n' : ''}${line}`;
    }
    return { parts, command };
}
const spelledOut = (text) => text
    .replace(/«(\d+) × (.*?)»/g, (_, count, repeated) => repeated.repeat(Number(count)))
    .replace(/«U\+(\w+)»/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)));
function fileOf({ place, text }) {
    const data = `${spelledOut(text)}\n`;
    if (!place.endsWith(UTF_16))
        return { path: place, data, backslashed: place.includes('\\') };
    const units = Uint16Array.from(`\uFEFF${data}`, (character) => character.charCodeAt(0));
    return { path: place.slice(0, -UTF_16.length), data: new Uint8Array(units.buffer) };
}
function exampleOf(lines, other, scene) {
    const own = lines.filter((line) => !line.startsWith(`${other} `)).map((line) => line.replace(/^[-+ ] /, ''));
    const { parts, command } = partsOf(own);
    const excerpts = parts.filter(({ text }) => text !== '');
    const fill = (_, comma, place, otherwise = '') => {
        const filling = excerpts.find((excerpt) => excerpt.place === place);
        return filling ? `${comma && ', '}${filling.text}` : otherwise;
    };
    const set = scene.map(({ place, text }) => ({ place, text: text.replace(/«(,?)([^|»]+)(?:\|(.*?))?»/g, fill) }));
    return {
        excerpts: excerpts.map(({ place, text }) => ({ place, text })),
        files: [...set, ...excerpts.filter(({ isFile }) => isFile)].map(fileOf),
        command: command.split(' '),
    };
}
/** By the name of the rule. They are loaded when they are first asked for. */
export async function ruleExamples() {
    const scenes = new Map();
    const examples = {};
    for (const block of (await import('./texts.js')).text.split(/^== /m).slice(1)) {
        const [head = '', ...lines] = block.trimEnd().split(/\r?\n/);
        const [name = '', second = '', setting = '', mark] = head.split(' ');
        const scene = scenes.get(setting) ?? [];
        if (name === 'scene')
            scenes.set(second, partsOf(lines).parts);
        else
            examples[name] = {
                wrong: exampleOf(lines, '+', scene),
                right: exampleOf(lines, '-', scene),
                fixable: mark === '(--fix)',
            };
    }
    return examples;
}
