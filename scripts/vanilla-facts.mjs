// Rewrites the tables of what vanilla defines, for a new version of the game.
// Usage: node scripts/vanilla-facts.mjs PATH/TO/bedrock-samples/resource_pack
import fs from 'node:fs';
import path from 'node:path';

/** @typedef {{ name: string, locators?: object }} Bone */
/** @typedef {{ base: string | undefined, bones: Bone[] }} Geometry */

const pack = process.argv[2] ?? '';
if (!fs.existsSync(path.join(pack, 'manifest.json'))) {
  console.error("Give the folder of Mojang's sample resource pack.");
  process.exit(2);
}

/** @param {string} file */
function readJson(file) {
  const text = fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
  return JSON.parse(text.replace(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g, '$1'));
}

/** @param {string} folder */
function readFolder(folder) {
  const names = fs.readdirSync(path.join(pack, folder), { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith('.json')).map((name) => readJson(path.join(pack, folder, name)));
}

/** @param {string} folder */
const definitionsIn = (folder) => new Map(readFolder(folder).flatMap((file) => Object.entries(file[folder] ?? {})));

const playable = new Map([...definitionsIn('animations'), ...definitionsIn('animation_controllers')]);
const renderControllers = definitionsIn('render_controllers');

/** @type {Map<string, Geometry>} */
const geometries = new Map();
for (const file of readFolder('models')) {
  const listed = (file['minecraft:geometry'] ?? []).map(
    (/** @type {{ description: { identifier: string } }} */ body) => [body.description.identifier, body],
  );
  for (const [name, body] of [...listed, ...Object.entries(file).filter(([key]) => key.startsWith('geometry.'))]) {
    const [id, base] = name.split(':');
    geometries.set(id, { base, bones: [...(geometries.get(id)?.bones ?? []), ...(body.bones ?? [])] });
  }
}

/** @type {(id: string | undefined) => Bone[]} */
const bonesOf = (id) => {
  const geometry = geometries.get(id ?? '');
  return geometry ? [...bonesOf(geometry.base), ...geometry.bones] : [];
};

/**
 * The variables that some JSON reads with no ?? and never sets.
 * @param {unknown} json
 */
function unsetVariables(json) {
  const uses = [
    ...JSON.stringify(json)
      .toLowerCase()
      .matchAll(/(?<![\w.>])(?:variable|v)\.([\w.]+)\s*(=(?!=)|\?\?)?/g),
  ];
  const written = new Set(uses.filter((use) => use[2] === '=').map((use) => use[1]));
  return uses.filter((use) => !use[2] && !written.has(use[1])).map((use) => use[1] ?? '');
}

// A variable that some entity reads, and that none of its own files sets, must come from the game.
const fromTheGame = new Set(
  [...readFolder('entity'), ...readFolder('attachables')].flatMap((file) => {
    const { description } = file['minecraft:client_entity'] ?? file['minecraft:attachable'];
    const strings = JSON.stringify(description).match(/(?<=")[\w.]+(?=")/g) ?? [];
    return unsetVariables([description, ...strings.map((id) => playable.get(id) ?? renderControllers.get(id))]);
  }),
);

/** @param {{ states?: Record<string, { animations?: (string | object)[] }> }} controller */
const shortNames = ({ states = {} }) =>
  Object.values(states).flatMap(({ animations = [] }) =>
    animations.flatMap((play) => (typeof play === 'string' ? play : Object.keys(play))),
  );

const version = readJson(path.join(pack, 'manifest.json')).header.min_engine_version.join('.');

/** @type {(name: string, what: string, rows: string[]) => void} */
const writeTable = (name, what, rows) => {
  const head = `/* ${what}, in Minecraft ${version}. Written by scripts/vanilla-facts.mjs. */`;
  fs.writeFileSync(
    new URL(`../native/bedrock/${name}.def`, import.meta.url),
    `${head}\n${rows.map((row) => `${row},\n`).join('')}`,
  );
};

/** @param {string[]} names */
const words = (names) => JSON.stringify([...new Set(names)].join(' '));

writeTable(
  'vanilla_ids',
  'Each animation and controller with the short names and variables that it needs',
  [...playable.keys()].sort().map((id) => {
    const reads = unsetVariables(playable.get(id)).filter((name) => !fromTheGame.has(name));
    return `{"${id}", ${words(shortNames(playable.get(id)))}, ${words(reads)}}`;
  }),
);
writeTable(
  'vanilla_variables',
  'The variables that vanilla reads and leaves to the game to set',
  [...fromTheGame].sort().map((name) => JSON.stringify(name)),
);
writeTable(
  'vanilla_geometries',
  'Each geometry with its bones and locators',
  [...geometries.keys()].sort().map((id) => {
    const bones = bonesOf(id);
    return `{"${id}", ${words(bones.map((bone) => bone.name))}, ${words(bones.flatMap((bone) => Object.keys(bone.locators ?? {})))}}`;
  }),
);
