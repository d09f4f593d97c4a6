// rigsmith.json and the baseline.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import { zipSync } from 'fflate';
import { animations, check, clientEntity, engine, folder, manifest, rigsmith, rulesOf, sources } from './helpers.mjs';

const config = (settings) => ({ version: 1, ...settings });
const scaled = (...scale) => ({ loop: true, bones: { a: { scale } } });
const clips = (scale, name = 'animation.a') => animations({ [name]: scaled(scale, 1, 1) });
const DIVIDES = clips('q.health / 0');
const player = clientEntity({ animations: { a: 'animation.a' }, scripts: { animate: ['a'] } });
const rp = (files, root = 'rp') =>
  Object.fromEntries(
    Object.entries({ 'manifest.json': manifest('resources'), ...files }).map(([name, data]) => [
      `${root}/${name}`,
      data,
    ]),
  );
const brief = (diagnostics) => diagnostics.map(({ file, rule, severity }) => `${file} ${rule} ${severity}`);

function run(cwd, ...args) {
  const { status, stdout, stderr } = rigsmith(cwd, [...args, '--format', 'json']);
  return { status, stderr, ...(stdout && JSON.parse(stdout)) };
}

test('the narrowest name of a rule wins, and the nearer file', () => {
  const severity = (rules, nearer) =>
    check({
      'rigsmith.json': config({ rules }),
      ...rp({ 'animations/a.json': DIVIDES, ...(nearer && { 'rigsmith.json': config({ rules: nearer }) }) }),
    })[0]?.severity;
  assert.equal(severity({}), 'warning');
  assert.equal(severity({ '*': 'off' }), undefined);
  assert.equal(severity({ 'molang/*': 'note', '*': 'off' }), 'note');
  assert.equal(severity({ 'molang/division-by-zero': 'error', 'molang/*': 'note' }), 'error');
  assert.equal(severity({ 'molang/division-by-zero': 'error' }, { '*': 'note' }), 'note');
  assert.equal(severity({ 'molang/division-by-zero': 'error' }, { 'json/*': 'off' }), 'error');
});

test('patterns are as in .gitignore', () => {
  const names = ['a.json', 'old/a.json', 'rp/old/a.json', 'rp/older/b.geo.json', 'rp/é.json', 'Old.json'];
  for (const [pattern, wanted] of [
    ['old', [1, 2]],
    ['old/', [1, 2]],
    ['/old', [1]],
    ['./old/**', [1]],
    ['rp\\old*', [2, 3]],
    ['rp/*/a.json', [2]],
    ['rp/**/?.json', [2, 4]],
    ['*.geo.json', [3]],
    ['**/a.json', [0, 1, 2]],
    ['old.JSON', [5]],
    ['*o*l*d*x', []],
  ]) {
    const files = {
      ...Object.fromEntries(names.map((name) => [name, ''])),
      'rigsmith.json': config({ ignore: [pattern] }),
    };
    const { ignored } = engine.open(sources(files)).configuration();
    assert.deepEqual(
      ignored,
      wanted.map((index) => names[index]),
      pattern,
    );
  }
});

test('an ignored file of a pack still defines its ids, and an ignored pack does not', () => {
  const files = rp({ 'entity/a.json': player, 'animations/a.json': DIVIDES });
  assert.deepEqual(check({ ...files, 'rigsmith.json': config({ ignore: ['animations'] }) }), []);
  const built = { ...rp({ 'entity/a.json': player }), ...rp({ 'animations/a.json': DIVIDES }, 'build') };
  assert.deepEqual(rulesOf(check({ ...built, 'rigsmith.json': config({ ignore: ['build'] }) })), ['entity/unknown-id']);
});

test('a project follows the changes to its rigsmith.json', () => {
  const project = engine.open(sources({ 'a.json': DIVIDES, 'b.json': clips(1, 'animation.b') }));
  project.update(sources({ 'rigsmith.json': config({ ignore: ['a.json'] }) })[0]);
  assert.deepEqual([project.check().diagnostics, project.clips()], [[], ['animation.b']]);
  project.remove('rigsmith.json');
  assert.deepEqual(rulesOf(project.check().diagnostics), ['molang/division-by-zero']);
});

test('it is found from wherever the command is run, up to the root of the repository', () => {
  const cwd = folder({
    'rigsmith.json': config({ rules: { 'molang/*': 'error' }, ignore: ['work/rp/animations/b.json'] }),
    ...rp({ 'animations/a.json': DIVIDES, 'animations/b.json': '{' }, 'work/rp'),
  });
  for (const [from, target] of [
    ['.', '.'],
    ['.', path.join(cwd, 'work')],
    ['work/rp', '.'],
    ['work/rp/animations', 'a.json'],
    ['work/rp/animations', '../..'],
  ]) {
    const { status, diagnostics } = run(path.join(cwd, from), 'check', target);
    assert.deepEqual(
      [status, diagnostics.map((d) => `${d.rule} ${d.severity}`)],
      [1, ['molang/division-by-zero error']],
    );
  }
  const severities = (...args) => run(cwd, 'check', 'work', ...args).diagnostics.map(({ severity }) => severity);
  assert.deepEqual(severities('--no-config'), ['warning', 'error']);
  fs.mkdirSync(path.join(cwd, 'work/.git'));
  assert.deepEqual(severities(), ['warning', 'error']);
});

test('what is ignored is read when it is pointed at, and only then', () => {
  const scenario = { version: 1, packs: ['.'], ticks: 1, expect: [{ kind: 'enter' }] };
  const cwd = folder({
    'rigsmith.json': config({ ignore: ['zbuild'] }),
    ...rp({ 'animations/a.json': clips(2) }),
    ...rp({ 'animations/a.json': clips('3 + q.health / 0'), 'a.scenario.json': scenario }, 'zbuild'),
  });
  const scale = (target) =>
    run(cwd, 'sample', target, '--clip', 'animation.a', '--time', '0').frames[0].bones.a.scale[0];
  assert.deepEqual([scale('.'), scale('zbuild')], [2, 3]);
  const found = ['.', 'zbuild', 'zbuild/animations/a.json'].map(
    (target) => run(cwd, 'check', target).diagnostics.length,
  );
  assert.deepEqual(found, [0, 1, 1]);
  assert.deepEqual([run(cwd, 'test', '.').status, run(cwd, 'test', 'zbuild').status], [2, 1]);
});

test('packs to lean on lie below, and are neither reported on nor exported', () => {
  const library = { 'manifest.json': manifest('resources'), 'animations/a.json': clips('2 + q.health / 0') };
  const zip = zipSync(Object.fromEntries(sources(library).map((file) => [file.path, Buffer.from(file.data)])));
  for (const pack of ['../library', '..\\library\\', '../library.mcpack']) {
    const cwd = folder({
      ...rp(library, 'library'),
      'library.mcpack': zip,
      ...rp({ 'entity/a.json': player, 'rigsmith.json': config({ packs: [pack] }) }),
    });
    assert.deepEqual(run(cwd, 'check', 'rp'), { status: 0, stderr: '', files: 3, diagnostics: [] });
    assert.equal(run(cwd, 'simulate', 'rp', '--ticks', '1').pose.a.scale[0], 2);
    fs.mkdirSync(path.join(cwd, 'rp/animations'));
    fs.writeFileSync(path.join(cwd, 'rp/animations/a.json'), JSON.stringify(clips(5)));
    assert.equal(run(cwd, 'simulate', 'rp', '--ticks', '1').pose.a.scale[0], 5);
  }
});

test('a pack to lean on that lies in the checked folder is reported on, unless it is ignored', () => {
  const files = { ...rp({ 'entity/a.json': player }), ...rp({ 'animations/a.json': DIVIDES }, 'vendor') };
  const found = (more) =>
    rulesOf(
      run(folder({ ...files, 'rigsmith.json': config({ packs: ['vendor'], ...more }) }), 'check', '.').diagnostics,
    );
  assert.deepEqual([found({}), found({ ignore: ['vendor'] })], [['molang/division-by-zero'], []]);
});

test('the rigsmith.json of an archive has nothing else read', () => {
  const own = Buffer.from(JSON.stringify(config({ packs: ['../library'] })));
  const cwd = folder({ 'a.zip': zipSync({ 'rigsmith.json': own }), ...rp({}, 'library') });
  assert.deepEqual(brief(run(cwd, 'check', 'a.zip').diagnostics), ['a.zip!/rigsmith.json config/missing-pack warning']);
});

test('a variable that is set from outside is not missed, and a run starts with its value', () => {
  const files = rp({ 'entity/a.json': player, 'animations/a.json': clips("v.Size.x + (v.mood == 'calm')") });
  assert.deepEqual(rulesOf(check(files)), ['molang/unset-variable', 'molang/unset-variable']);
  const variables = { 'V.size.x': 2, 'variable.mood': 'calm', 'v.unread': true };
  const cwd = folder({ ...files, 'rigsmith.json': config({ variables }) });
  assert.deepEqual(run(cwd, 'check', '.').diagnostics, []);
  const { status, pose, notices } = run(cwd, 'simulate', 'rp', '--ticks', '1');
  assert.deepEqual([status, pose.a.scale[0], notices], [0, 3, []]);
  assert.equal(run(cwd, 'simulate', 'rp', '--ticks', '1', '--set', 'v.size.x=7').pose.a.scale[0], 8);
});

test('other commands are as quiet as asked, but an error stays an error and a warning a warning', () => {
  const found = (scale, rules) =>
    engine
      .open(sources({ 'a.json': clips(scale), 'rigsmith.json': config({ rules }) }))
      .clip('animation.a')
      .diagnostics.map(({ severity }) => severity);
  assert.deepEqual(found('q.health / 0', { '*': 'off' }), []);
  assert.deepEqual(found('q.health / 0', { '*': 'error' }), ['warning']);
  assert.deepEqual(found('math.coz(1)', { '*': 'off' }), ['error']);
});

const MISTAKES = [
  [{}, 'schema/missing-key', /"version"/],
  [config({ ignores: [] }), 'schema/unknown-key', /"ignore"/],
  [config({ ignore: 'build' }), 'schema/wrong-type', /list/],
  [config({ ignore: [''] }), 'schema/bad-value', /Fill/],
  [config({ rules: { '*': 'warn' } }), 'schema/bad-value', /"warning"/],
  [config({ rules: { '*': 'off', 'json/syntax': 0 } }), 'schema/bad-value', /"off"/],
  [config({ rules: { 'no-value': 'off' } }), 'config/unknown-rule', /"molang\/no-value"/],
  [config({ variables: { 'q.health': 1 } }), 'schema/bad-value', /v\.mood/],
  [config({ variables: { 'v.a': [] } }), 'schema/wrong-type', /number/],
  [{ version: 2, other: 1 }, 'config/version', /Update/],
];

test('a mistake in it is a finding with a remedy, and the schema agrees', () => {
  const validate = new Ajv().compile(engine.configurationSchema());
  for (const [content, rule, help] of MISTAKES) {
    const found = check({ 'rigsmith.json': content });
    assert.deepEqual([rulesOf(found), validate(content)], [[rule], false], JSON.stringify(content));
    assert.match(found[0].help, help);
  }
  const full = config({
    $schema: 'a',
    ignore: ['a'],
    rules: { 'rig/*': 'note' },
    packs: ['.'],
    variables: { 'v.a.b': 'c' },
  });
  assert.deepEqual([check({ 'rigsmith.json': full }), validate(full)], [[], true]);
  for (const pattern of ['!a', '../a'])
    assert.deepEqual(rulesOf(check({ 'rigsmith.json': config({ ignore: [pattern] }) })), ['schema/bad-value']);
});

test('one of a newer version is reported and not applied, and stops the other commands', () => {
  const cwd = folder({
    'rigsmith.json': { version: 2, rules: { '*': 'off' } },
    ...rp({ 'animations/a.json': DIVIDES }),
  });
  assert.deepEqual(rulesOf(run(cwd, 'check', 'rp').diagnostics), ['config/version', 'molang/division-by-zero']);
  const { status, stderr } = run(cwd, 'export', 'moves', 'rp', '--out', 'out');
  assert.deepEqual([status, /config\/version/.test(stderr), fs.existsSync(path.join(cwd, 'out'))], [2, true, false]);
});

test('a Moves compat file may be named rigsmith.json', () => {
  const cwd = folder({ 'assets/punchy_moves/compat/rigsmith.json': { format_version: 2 } });
  assert.equal(run(cwd, 'check', '.', '--no-config').verdicts[0].verdict, 'loads');
  assert.deepEqual(run(cwd, 'check', '.').diagnostics, []);
});

test('a baseline accepts the findings of today, wherever they move, and no others', () => {
  const cwd = folder(rp({ 'animations/a.json': DIVIDES, 'animations/b.json': clips('math.coz(1)', 'animation.b') }));
  const save = (file, content) => fs.writeFileSync(path.join(cwd, 'rp/animations', file), JSON.stringify(content));
  const baseline = () => JSON.parse(fs.readFileSync(path.join(cwd, 'rp/rigsmith.baseline.json'), 'utf8')).findings;
  const outcome = (...args) => {
    const { status, accepted, diagnostics } = run(cwd, 'check', ...args);
    return [status, accepted, diagnostics.map(({ rule, path: way }) => `${rule} ${way.split('.')[2]}`)];
  };
  assert.deepEqual(outcome('rp', '--update-baseline'), [0, 2, []]);
  assert.deepEqual(baseline()['animations/a.json'], {
    'molang/division-by-zero': { 'animations.animation.a.bones.a.scale[]': 1 },
  });
  assert.equal(outcome('rp', '--no-baseline')[2].length, 2);

  save('a.json', animations({ 'animation.c': scaled('1 / 0', 1, 1), 'animation.a': scaled(1, 1, 'q.health / 0') }));
  assert.deepEqual(outcome('.'), [0, 2, ['molang/division-by-zero c']]);
  save('a.json', animations({ 'animation.a': scaled('q.health / 0', 1, 'q.health / 0') }));
  assert.deepEqual(outcome('rp/animations/a.json')[2], ['molang/division-by-zero a', 'molang/division-by-zero a']);

  save('a.json', clips(1));
  assert.deepEqual(rulesOf(run(cwd, 'check', 'rp').diagnostics), ['config/stale-baseline']);
  run(cwd, 'check', 'rp/animations/a.json', '--update-baseline');
  assert.deepEqual(Object.keys(baseline()), ['animations/b.json']);

  fs.writeFileSync(path.join(cwd, 'rp/animations/b.json'), '{');
  assert.deepEqual(outcome('rp', '--update-baseline'), [1, undefined, ['json/syntax undefined']]);
  assert.deepEqual(Object.keys(baseline()), ['animations/b.json']);
  fs.rmSync(path.join(cwd, 'rp/animations/b.json'));
  run(cwd, 'check', 'rp', '--update-baseline');
  assert.deepEqual(baseline(), {});
});

test('a baseline that is newer or damaged is reported, and never overwritten', () => {
  for (const text of [
    '{ "version": 2 }',
    '<<<<<<< HEAD',
    '{ "version": 1, "findings": { "a": { "b": { "c": 0.5 } } } }',
  ]) {
    const cwd = folder({ 'a.json': DIVIDES, 'rigsmith.baseline.json': text });
    assert.deepEqual([run(cwd, 'check', '.').status, run(cwd, 'check', '.', '--update-baseline').status], [1, 1]);
    assert.equal(fs.readFileSync(path.join(cwd, 'rigsmith.baseline.json'), 'utf8'), text);
  }
  const empty = folder({ 'notes.txt': '' });
  assert.deepEqual([run(empty, 'check', '.', '--update-baseline').status, fs.readdirSync(empty)], [2, ['notes.txt']]);
});
