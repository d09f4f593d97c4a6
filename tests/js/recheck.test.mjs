// A project remembers what an earlier check found sound. Whatever changes, it must answer as a new project does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { animations, clientEntity, engine, manifest, sources } from './helpers.mjs';

const geometry = (id, bones) => ({ format_version: '1.8.0', [id]: { bones } });
const walk = (clip) => animations({ 'animation.walk': { loop: true, animation_length: 1, ...clip } });
const server = (properties) => ({
  format_version: '1.21.0',
  'minecraft:entity': { description: { identifier: 'demo:a', properties } },
});
const entity = (identifier, more) =>
  clientEntity({
    identifier,
    geometry: { default: 'geometry.a' },
    animations: { walk: 'animation.walk', setup: 'animation.setup' },
    particle_effects: { dust: 'demo:dust' },
    scripts: { animate: ['setup', { walk: 'q.is_moving' }] },
    ...more,
  });

const WALK = {
  bones: { leg: { rotation: ['v.pace', 'v.stray', "q.property('demo:size')"] }, body: { position: 'v.outside' } },
  particle_effects: { 0.5: { effect: 'dust', locator: 'foot' } },
};
const BASE = [{ name: 'body' }, { name: 'leg', locators: { foot: [0, 0, 0] } }];
const SOUND = {
  'rigsmith.json': { version: 1, variables: { 'v.outside': 1 } },
  'rp/manifest.json': manifest('resources'),
  'rp/entity/a.json': entity('demo:a'),
  'rp/entity/b.json': entity('demo:b'),
  'rp/models/a.json': geometry('geometry.a:geometry.base', [{ name: 'head' }]),
  'rp/models/base.json': geometry('geometry.base', BASE),
  'rp/animations/walk.json': walk(WALK),
  'rp/animations/setup.json': animations({ 'animation.setup': { timeline: { 0: 'v.pace = 1;' } } }),
  'rp/animations/stray.json': animations({ 'animation.stray': { timeline: { 0: 'v.stray = 1;' } } }),
  'bp/manifest.json': manifest('data'),
  'bp/entities/a.json': server({ 'demo:size': { type: 'bool', default: true, client_sync: true } }),
};

const setupController = {
  format_version: '1.10.0',
  animation_controllers: { 'animation.setup': { states: { default: { animations: ['run'] } } } },
};

/** A rule, and the files whose change or removal brings it about. */
const CHANGES = [
  ['unknown-short-name', { 'rp/animations/setup.json': setupController }],
  ['animation/unknown-bone', { 'rp/models/base.json': geometry('geometry.base', BASE.slice(1)) }],
  ['animation/unknown-bone', { 'rp/animations/walk.json': walk({ bones: { tail: { scale: 2 } } }) }],
  ['unknown-locator', { 'rp/models/base.json': geometry('geometry.base', [{ name: 'body' }, { name: 'leg' }]) }],
  ['unset-variable', { 'rp/animations/setup.json': animations({ 'animation.setup': { loop: true } }) }],
  ['unset-variable', { 'rp/animations/setup.json': undefined }],
  ['unset-variable', { 'rp/animations/stray.json': undefined }],
  ['unset-variable', { 'rigsmith.json': { version: 1 } }],
  ['unknown-property', { 'bp/entities/a.json': server({}) }],
  ['never-restarts', { 'rp/animations/walk.json': walk({ ...WALK, loop: false }) }],
  ['unknown-particle', { 'rp/entity/b.json': entity('demo:b', { particle_effects: undefined }) }],
];

function change(project, files) {
  for (const [path, content] of Object.entries(files)) {
    if (content) project.update(sources({ [path]: content })[0]);
    else project.remove(path);
  }
  return project.check();
}

const afresh = (files) =>
  engine.open(sources(Object.fromEntries(Object.entries(files).filter(([, json]) => json)))).check();

test('a change to any file that an entity leans on is seen, and so is its undoing', () => {
  const project = engine.open(sources(SOUND));
  assert.deepEqual(project.check().diagnostics, []);
  for (const [rule, files] of CHANGES) {
    const report = change(project, files);
    assert.ok(
      report.diagnostics.some((finding) => finding.rule.endsWith(rule)),
      rule,
    );
    assert.deepEqual(report, afresh({ ...SOUND, ...files }), rule);
    assert.deepEqual(project.check(), report, rule);
    const before = Object.fromEntries(Object.keys(files).map((path) => [path, SOUND[path]]));
    assert.deepEqual(change(project, before).diagnostics, [], rule);
  }
});

test('a broken file excuses a variable only while it is there', () => {
  const broken = { ...SOUND, 'rp/animations/stray.json': '{ "animations": { "animation.stray": "v.stray = 1;" ' };
  const project = engine.open(sources(broken));
  assert.ok(project.check().diagnostics.every(({ rule }) => rule.startsWith('json/')));
  const removal = { 'rp/animations/stray.json': undefined };
  assert.deepEqual(change(project, removal), afresh({ ...SOUND, ...removal }));
});

test('a clip is looked up anew after each change', () => {
  const project = engine.open(sources(SOUND));
  assert.deepEqual(project.clip('animation.walk').bones, ['leg', 'body']);
  change(project, { 'rp/animations/walk.json': walk({ bones: { tail: { scale: 2 } } }) });
  assert.deepEqual(project.clip('animation.walk').bones, ['tail']);
  project.remove('rp/animations/walk.json');
  assert.throws(() => project.clip('animation.walk'), /No clip is named/);
});
