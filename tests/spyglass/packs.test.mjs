// Has Spyglass check exported packs against the game's command trees and schemas. It runs offline: what it would
// download is answered from the folder reference/java of RIGSMITH_CORPUS.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { readPaths, writeExport } from 'rigsmith/node';
import { golem } from '../js/game/golem.mjs';
import { World } from '../js/game/world.mjs';
import { engine, folder, ROOT, sources } from '../js/helpers.mjs';
import { open } from '../js/rigs.mjs';

const REFERENCE = path.join(process.env.RIGSMITH_CORPUS ?? '', 'reference/java');
const skip = !(process.env.RIGSMITH_CORPUS && fs.existsSync(REFERENCE)) && 'RIGSMITH_CORPUS has no reference/java';
const reference = (name) => fs.readFileSync(path.join(REFERENCE, name));

/** Spyglass has states for these built in, and does not start without them. */
const REGISTRIES = { fluid: ['flowing_lava', 'flowing_water', 'lava', 'water'] };

globalThis.fetch = async (request) => {
  const { pathname } = new URL(request.url ?? request);
  const version = /\/versions\/([^/]+)\/commands$/.exec(pathname)?.[1];
  if (version) return new Response(reference(`commands/${version}.json`));
  if (pathname.endsWith('/versions')) return new Response(reference('pack_format_registry.json'));
  if (pathname.endsWith('/vanilla-mcdoc/tarball')) return new Response(reference('vanilla-mcdoc.tar.gz'));
  if (pathname.endsWith('/registries')) return Response.json(REGISTRIES);
  return pathname.endsWith('/block_states') ? new Response('{}') : new Response('', { status: 404 });
};

/** All that Spyglass says about the packs in a folder. */
async function findingsIn(root, gameVersion) {
  const core = await import('@spyglassmc/core');
  const { getNodeJsExternals } = await import('@spyglassmc/core/lib/nodejs.js');
  const [javaEdition, mcdoc] = [await import('@spyglassmc/java-edition'), await import('@spyglassmc/mcdoc')];
  const uriOf = (file) => pathToFileURL(file).href;
  const cacheRoot = uriOf(`${folder()}/`);
  // The game's registries are not at hand, so its own ids go unchecked.
  const undeclaredSymbol = [
    { if: { category: core.RegistryCategories }, ...Object.fromEntries([['then', { declare: 'block' }]]) },
    ...core.VanillaConfig.lint.undeclaredSymbol,
  ];
  const project = new core.Project({
    cacheRoot,
    defaultConfig: core.ConfigService.merge(core.VanillaConfig, {
      env: { gameVersion, dependencies: ['@vanilla-mcdoc'] },
      lint: { undeclaredSymbol },
    }),
    externals: getNodeJsExternals({ cacheRoot, logger: core.Logger.noop() }),
    initializers: [mcdoc.initialize, javaEdition.initialize],
    logger: core.Logger.noop(),
    projectRoots: [uriOf(`${root}/`)],
  });
  const files = fs
    .readdirSync(root, { recursive: true })
    .filter((name) => /\.(mcfunction|json|mcmeta|png)$/.test(name));
  const watchedFiles = new core.UriStore();
  for (const name of files) watchedFiles.add(uriOf(path.join(root, name)));
  const watcher = { watchedFiles, ready: async () => {}, close: async () => {}, on: () => watcher };
  const findings = new Map();
  await project.init();
  await project.ready({ projectRootsWatcher: watcher });
  project.on('documentErrored', ({ uri, errors }) => findings.set(uri.slice(uriOf(root).length + 1), errors));
  const { analyzedFiles } = await project.analyzeProject();
  await project.close();
  assert.equal(analyzedFiles, files.length);
  return [...findings].flatMap(([file, errors]) =>
    errors.map(({ message, posRange }) => `${file}:${posRange.start.line + 1} ${message}`),
  );
}

/** Spyglass passes over macro lines, so it gets them as the stand-in for the game has filled them in. */
function expandedMacros(minecraft) {
  const { files } = open(golem()).exportDatapack({ minecraft });
  const world = new World(files);
  const self = world.summonRig('demo:golem', 'variant:"blue",animation:"dance",frame:3,start_animation:true');
  const given = '{name:"seat",command:"say a",frame:2,duration:2,to_frame:1}';
  for (const { path: file } of files) {
    const name = /^datapack\/data\/demo\/function\/(golem\/(?:a[st]_|animations\/).*)\.mcfunction$/.exec(file)?.[1];
    if (name) world.run(`function demo:${name} ${given}`, { self });
  }
  assert.ok(world.expansions.size > 40);
  return [...world.expansions].join('\n');
}

const PLANTED = {
  'datapack/data/planted/function/a.mcfunction': 'data merge entity @n[type=item_display] {teleport_duration:60}',
  'datapack/data/planted/function/b.mcfunction': 'function demo:chest/none',
  'resourcepack/assets/planted/models/c.json': '{"elements":[{"from":[0,0,0],"to":[1,1,40],"faces":{}}]}',
};

for (const minecraft of ['1.21.4', '26.2']) {
  test(`Spyglass finds three planted faults and nothing else in the packs for ${minecraft}`, { skip }, async () => {
    const rigs = [
      ...(await readPaths([path.join(ROOT, 'examples/chest')])),
      ...sources({ 'golem.ajblueprint': golem() }),
    ];
    const exported = engine.open(rigs).exportDatapack({ minecraft });
    const root = folder({ ...PLANTED, 'datapack/data/test/function/macros.mcfunction': expandedMacros(minecraft) });
    await writeExport(exported, root);
    const findings = await findingsIn(root, minecraft);
    assert.deepEqual(
      findings.filter((finding) => !finding.includes('/planted/')),
      [],
    );
    assert.deepEqual([...new Set(findings.map((finding) => finding.split(':')[0]))].sort(), Object.keys(PLANTED));
  });
}
