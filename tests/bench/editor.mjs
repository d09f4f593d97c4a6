// How long the plugin holds Blockbench's own thread after an edit. Times are that thread's processor time in a trace.
import fs from 'node:fs';
import path from 'node:path';
import { Editor, skip } from '../editor/editor.mjs';
import { digits, median, notMeasured, printTable, ratio } from './measure.mjs';

const WARM_UPS = 2;
const ROUNDS = process.argv.includes('--quick') ? 1 : 9;
const PLAYER = ['head', 'body', 'right_arm', 'left_arm', 'right_leg', 'left_leg'];

/** The editor has none of Animated Java's own nodes. */
function asGeneric({ elements, variants: _, ...rig }, export_options) {
  const meta = { model_format: 'free', format_version: '4.10' };
  return { ...rig, meta, elements: elements.filter(({ type }) => !type.startsWith('animated_java:')), export_options };
}

function withEasings(rig) {
  const easingsOf = ({ animators }) =>
    Object.values(animators).flatMap(({ keyframes = [] }) =>
      keyframes.map(({ uuid }) => [uuid, { easing: 'easeInSine' }]),
    );
  const animations = rig.animations.map((one) => [one.uuid, { easings: Object.fromEntries(easingsOf(one)) }]);
  const [first, second] = rig.textures.map(({ uuid }) => uuid);
  const rigsmith_rig = {
    version: 1,
    texture_slots: [{ uuid: 'skin', name: 'skin', slot_textures: [first, second] }],
    variants: { list: [{ uuid: 'other', name: 'other', slot_textures: { skin: second } }] },
    animations: Object.fromEntries(animations),
  };
  return asGeneric(rig, { rigsmith_rig });
}

/** Its busiest bones become the player's, so that their keyframes are converted. */
function withBindings(rig) {
  const [{ name, animators }] = rig.animations;
  const busiest = Object.values(animators).sort((a, b) => (b.keyframes?.length ?? 0) - (a.keyframes?.length ?? 0));
  const names = new Map(PLAYER.map((bone, index) => [busiest[index].name, bone]));
  const renamed = JSON.parse(JSON.stringify(rig), (key, value) => (key === 'name' && names.get(value)) || value);
  const compat = JSON.stringify({ format_version: 2, defaults: { animations: { idle: name } } });
  return asGeneric(renamed, { rigsmith_bindings: { version: 1, compat } });
}

function openModel({ page }, model) {
  return page.evaluate((text) => {
    Codecs.project.load(JSON.parse(text), { path: 'rig.bbmodel', no_file: true });
    Modes.options.animate.select();
  }, JSON.stringify(model));
}

async function openWithPack(editor, vanilla) {
  const file = path.join(vanilla, 'resource_pack/animations/player.animation.json');
  await editor.open('bedrock', fs.readFileSync(file, 'utf8'));
  await editor.choose(vanilla, () => editor.menu('Animation', 'rigsmith_attach_pack', 'rigsmith_attach_folder'));
  await editor.page.waitForFunction(() => Panels.rigsmith_problems.node.textContent.includes('vanilla'));
}

/** In the page. Each edit changes what is found: it types a mistake, or takes it back. */
function editKeyframe(round) {
  const rows = Animator.animations.flatMap(({ animators }) => Object.values(animators).map((one) => one.keyframes));
  const keyframe = rows.sort((a, b) => b.length - a.length)[0].at(-1);
  if (Animator.selected !== keyframe.animator.animation) keyframe.showInTimeline();
  setTimeout(() => {
    console.timeStamp('edited');
    if (round % 2 === 1) return Undo.undo();
    Undo.initEdit({ keyframes: [keyframe] });
    keyframe.set('z', `math.pi * q.anim_tiem + ${round}`);
    Undo.finishEdit('Change keyframe');
    Animator.preview();
  }, 100);
}

/** In the page. Gives the time on the clock from the edit until Problems has caught up. */
async function awaitFindings() {
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  await sleep(100);
  const start = performance.now();
  do await sleep(10);
  while (Panels.rigsmith_problems.node.ariaBusy === 'true');
  const waited = performance.now() - start;
  await sleep(800);
  return waited;
}

async function measureEdit({ page }, round) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  const waited = await page.evaluate(`(${editKeyframe})(${round}), (${awaitFindings})()`);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mark = traceEvents.find(({ name, args }) => name === 'TimeStamp' && args.data.message === 'edited');
  const [edit, ...later] = traceEvents
    .filter(({ name, pid, tid }) => name === 'RunTask' && pid === mark.pid && tid === mark.tid)
    .filter(({ ts, dur }) => ts + dur > mark.ts)
    .sort((a, b) => a.ts - b.ts)
    .map(({ tdur = 0 }) => tdur / 1000);
  return { edit, longest: Math.max(...later), waited };
}

async function rowOf(editor, name) {
  const rounds = [];
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) rounds.push(await measureEdit(editor, round));
  const [edit, longest, waited] = ['edit', 'longest', 'waited'].map((key) =>
    rounds.slice(WARM_UPS).map((round) => round[key]),
  );
  const times = [median(edit), median(longest), Math.max(...longest)].map((ms) => `${digits(ms)} ms`);
  return [name, ...times, ratio(longest, edit), `${digits(median(waited))} ms`];
}

/** Each is a name, how its project is opened, and what the Simulator does. */
export function casesOf(rig, vanilla) {
  const eased = (editor) => openModel(editor, withEasings(rig));
  const bound = (editor) => openModel(editor, withBindings(rig));
  const packed = (editor) => openWithPack(editor, vanilla);
  return [
    ['The rig', (editor) => openModel(editor, asGeneric(rig))],
    ['With a variant, and an easing on every keyframe', eased],
    ['The same, with the Simulator in sight', eased, 'shows'],
    ['The same, with its pose on the model', eased, 'poses'],
    ['With Moves bindings', bound],
    ["The player's Bedrock clips, with vanilla attached", packed],
    ['The same, with a simulated pose on the model', packed, 'poses'],
  ];
}

export async function benchEditor({ vanilla, rigs }) {
  const largest = rigs.toSorted((a, b) => b.data.length - a.data.length)[0];
  if (skip || !largest) return notMeasured('Edits in Blockbench', skip || 'the corpus has no rigs');
  const editor = new Editor();
  const rows = [];
  try {
    await editor.start();
    await editor.install();
    for (const [name, open, simulator] of casesOf(JSON.parse(new TextDecoder().decode(largest.data)), vanilla)) {
      await open(editor);
      await editor.showPanel(simulator ? 'rigsmith_simulator' : 'rigsmith_problems');
      await editor.read();
      if (simulator === 'poses') await editor.page.evaluate(() => BarItems.rigsmith_simulator_step.click());
      rows.push(await rowOf(editor, name));
      await editor.closeProjects();
    }
  } finally {
    await editor.stop();
  }
  const head = [
    'Project',
    'The edit itself',
    'Longest task after it',
    'At worst',
    'Against the edit',
    'Findings after',
  ];
  printTable(`Edits in Blockbench: ${path.basename(largest.path)}`, head, rows);
}
