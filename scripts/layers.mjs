// Says where an include or an import points the wrong way.
import fs from 'node:fs';
import path from 'node:path';
import { filesIn, ROOT } from './shell.mjs';

/** The core's folders, from the top. One may include its own headers, and those of a later row. */
export const LAYERS = [
  ['bindings'],
  ['api'],
  ['bedrock', 'moves', 'rig'],
  ['play', 'output', 'config'],
  ['clip'],
  ['molang'],
  ['json'],
  ['base'],
  ['include'],
];
/** The folders of js/ that stand on the library, and the entries that each may import. */
const FACES = new Map([
  ['cli', ['js/index.js', 'js/node.js']],
  ['blockbench', ['js/index.js', 'js/embedded.js']],
]);

/** @type {(folder: string) => number} */
const rowOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));

/** @type {(file: string, header: string) => string | undefined} */
function wrongInclude(file, header) {
  const own = file.split('/')[1] ?? '';
  const other = header === 'rigsmith.h' ? 'include' : (header.split('/')[0] ?? '');
  if (rowOf(own) < 0) return `native/${own} has no place among the layers`;
  if (/^cJSON\./.test(header)) return own === 'json' ? undefined : 'only native/json may use cJSON';
  return own === other || rowOf(other) > rowOf(own) ? undefined : `${own} may not include ${header}`;
}

/** @type {(file: string, specifier: string) => string | undefined} */
function wrongImport(file, specifier) {
  const target = path.posix.join(path.posix.dirname(file), specifier);
  const [own = '', other = ''] = [file, target].map((name) => name.split('/')[1]);
  if (own === other) return undefined;
  if (FACES.has(other)) return `only js/${other} may import ${target}`;
  const entries = FACES.get(own);
  return !entries || entries.includes(target) ? undefined : `js/${own} may only import ${entries.join(' or ')}`;
}

/**
 * @param {string} file A path from the project's folder.
 * @param {string} text
 */
export function wrongWays(file, text) {
  const [pattern, judge] = file.startsWith('native/')
    ? [/^\s*#\s*include\s*(?:"|<(?=cJSON))([^">]+)/, wrongInclude]
    : [/\b(?:from|import)\s*\(?'(\.[^']+)'/, wrongImport];
  return text.split('\n').flatMap((line, index) => {
    const name = pattern.exec(line)?.[1];
    const cause = name && judge(file, name);
    return cause ? [`${file}:${index + 1}: ${cause}`] : [];
  });
}

export const checkLayers = () =>
  [...filesIn('native', /\.(c|cc|h|def)$/), ...filesIn('js', /\.ts$/)].flatMap((file) =>
    wrongWays(file, fs.readFileSync(path.join(ROOT, file), 'utf8')),
  );
