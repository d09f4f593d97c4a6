// A wrong and a right example of each rule, as excerpts to read and as whole files to run.
import type { SourceFile } from '../types.js';

export interface Excerpt {
  /** Where the text stands, such as "a bone of an animation" or the path of a file. */
  place: string;
  text: string;
}

export interface Example {
  /** What makes this example what it is. */
  excerpts: Excerpt[];
  /** The packs round that, whole. */
  files: SourceFile[];
  /** The arguments of the command that shows it, in the folder of the files. */
  command: string[];
}

export interface RuleExamples {
  wrong: Example;
  right: Example;
  /** `check --fix` turns the wrong one into the right one. */
  fixable: boolean;
}

interface Part extends Excerpt {
  isFile: boolean;
}

const CHECK = 'check .';
const UTF_16 = ' as UTF-16';

function partsOf(lines: readonly string[]): { parts: Part[]; command: string } {
  const parts: Part[] = [];
  let command = CHECK;
  for (const line of lines) {
    const [, mark, rest = ''] = /^(@|---|\$ rigsmith) (.*)/.exec(line) ?? [];
    const last = parts.at(-1);
    if (mark === '$ rigsmith') command = rest;
    else if (mark) parts.push({ place: rest, text: '', isFile: mark === '---' });
    else if (last) last.text += `${last.text ? '\n' : ''}${line}`;
  }
  return { parts, command };
}

const spelledOut = (text: string): string =>
  text
    .replace(/«(\d+) × (.*?)»/g, (_, count, repeated) => repeated.repeat(Number(count)))
    .replace(/«U\+(\w+)»/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)));

function fileOf({ place, text }: Excerpt): SourceFile {
  const data = `${spelledOut(text)}\n`;
  if (!place.endsWith(UTF_16)) return { path: place, data, backslashed: place.includes('\\') };
  const units = Uint16Array.from(`\uFEFF${data}`, (character) => character.charCodeAt(0));
  return { path: place.slice(0, -UTF_16.length), data: new Uint8Array(units.buffer) };
}

function exampleOf(lines: readonly string[], other: '-' | '+', scene: readonly Part[]): Example {
  const own = lines.filter((line) => !line.startsWith(`${other} `)).map((line) => line.replace(/^[-+ ] /, ''));
  const { parts, command } = partsOf(own);
  const excerpts = parts.filter(({ text }) => text !== '');
  const fill = (_: string, comma: string, place: string, otherwise = ''): string => {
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
export async function ruleExamples(): Promise<Record<string, RuleExamples>> {
  const scenes = new Map<string, Part[]>();
  const examples: Record<string, RuleExamples> = {};
  for (const block of (await import('./texts.js')).text.split(/^== /m).slice(1)) {
    const [head = '', ...lines] = block.trimEnd().split(/\r?\n/);
    const [name = '', second = '', setting = '', mark] = head.split(' ');
    const scene = scenes.get(setting) ?? [];
    if (name === 'scene') scenes.set(second, partsOf(lines).parts);
    else
      examples[name] = {
        wrong: exampleOf(lines, '+', scene),
        right: exampleOf(lines, '-', scene),
        fixable: mark === '(--fix)',
      };
  }
  return examples;
}
