// Sampling 100 bones, beside `interpolate` in a real Blockbench and beside a plain copy of the output.
import { Editor, skip } from '../editor/editor.mjs';
import { expressionsIn, inputsOf } from './expressions.mjs';
import {
  duration,
  engines,
  goal,
  largestDifference,
  mapValues,
  notMeasured,
  printTable,
  ratio,
  requireSameBits,
  timeOf,
} from './measure.mjs';

const [BONES, SECONDS, FPS] = [100, 10, 60];
const CHANNELS = ['position', 'rotation'];
const TIMES = Float32Array.from({ length: SECONDS * FPS }, (_, frame) => frame / FPS);
const TARGETS = { addon: { least: 300 }, wasm: { least: 150 } };
/** Blockbench takes the nearest of 200 points on a Bezier curve. Its other curves are exact. */
const TOLERANCES = { Linear: 1e-3, 'Catmull-Rom': 1e-3, Bezier: 0.1, Molang: 1e-2 };

const isPlain = ({ data_points: [point, second] }) =>
  !second && ['x', 'y', 'z'].every((axis) => Number.isFinite(Number(point[axis])));

/** The rigs' channels that have several keys of numbers, each stretched to the length of the clip. */
function tracksIn(rigs) {
  const animators = rigs
    .flatMap(({ data }) => JSON.parse(data).animations ?? [])
    .flatMap((clip) => Object.values(clip.animators ?? {}));
  return animators
    .flatMap(({ keyframes = [] }) => CHANNELS.map((channel) => keyframes.filter((key) => key.channel === channel)))
    .filter((keys) => keys.length >= 3 && keys.every(isPlain))
    .map((keys) => {
      const stretch = SECONDS / Math.max(...keys.map(({ time }) => time));
      return keys.map(({ uuid, ...key }) => ({ ...key, time: Math.round(key.time * stretch * 20) / 20 }));
    })
    .filter((keys) => new Set(keys.map(({ time }) => time)).size === keys.length);
}

function kindsOf(files, rigs) {
  const tracks = tracksIn(rigs);
  const having = (wanted, interpolation = wanted) =>
    tracks
      .filter((keys) => keys.some((key) => key.interpolation === wanted))
      .map((keys) => keys.map((key) => ({ ...key, interpolation })));
  const ofTime = expressionsIn(files).stateless.filter(
    (text) =>
      !/\?|lerprotate/i.test(text) &&
      inputsOf(text).length > 0 &&
      inputsOf(text).every((name) => /^query\.(anim|life)_time$/.test(name)),
  );
  const formulas = ofTime.map((x, i) => {
    const [y, z] = [ofTime.at(i - 1), ofTime.at(i - 2)];
    return [{ time: 0, interpolation: 'linear', data_points: [{ x, y, z }] }];
  });
  return {
    Linear: having('catmullrom', 'linear'),
    'Catmull-Rom': having('catmullrom'),
    Bezier: having('bezier'),
    Molang: formulas,
  };
}

/** A Blockbench project whose bones take their channels from all over `tracks`. */
function modelOf(tracks) {
  const uuids = Array.from({ length: BONES }, (_, i) => `00000000-0000-4000-8000-${String(i).padStart(12, '0')}`);
  const animator = (bone) => ({
    name: `bone${bone}`,
    type: 'bone',
    keyframes: CHANNELS.flatMap((channel, c) =>
      tracks[Math.floor(((bone * 2 + c) * tracks.length) / (BONES * 2))].map((key) => ({ ...key, channel })),
    ),
  });
  const animators = Object.fromEntries(uuids.map((uuid, bone) => [uuid, animator(bone)]));
  return JSON.stringify({
    meta: { model_format: 'free', format_version: '5.0' },
    elements: [],
    groups: uuids.map((uuid, bone) => ({ uuid, name: `bone${bone}`, origin: [0, 0, 0] })),
    outliner: uuids.map((uuid) => ({ uuid, children: [] })),
    animations: [{ name: 'clip', loop: 'once', length: SECONDS, animators }],
  });
}

/** These two run in the editor's page. */
function openInEditor(text) {
  Codecs.project.load(JSON.parse(text), { path: '', no_file: true });
  Modes.options.animate.select();
  Blockbench.Animation.all[0].select();
}

function sampleInEditor([times, channels]) {
  const animators = Group.all.map((group) => Blockbench.Animation.selected.getBoneAnimator(group));
  const poses = new Float32Array(times.length * animators.length * 6);
  let at = 0;
  const start = performance.now();
  for (const time of times) {
    Timeline.time = time;
    Animator.resetLastValues();
    for (const animator of animators) {
      for (const channel of channels) for (const value of animator.interpolate(channel)) poses[at++] = value;
    }
  }
  return { time: performance.now() - start, poses: JSON.stringify([...poses]) };
}

/** Blockbench is too slow for every frame, so each round gives it every tenth. */
async function sampleKind(editor, tracks) {
  const [ROUNDS, REPEATS, STRIDE] = [7, 10, 10];
  const data = modelOf(tracks);
  const poses = mapValues(engines, () => new Float32Array(TIMES.length * BONES * 9));
  const copy = new Float32Array(poses.addon.length);
  const runs = mapValues(engines, (engine, build) => {
    const clip = engine.open([{ path: 'rig.bbmodel', data }]).clip('clip');
    return () => clip.sample(TIMES, {}, poses[build]);
  });
  runs.copy = () => copy.set(poses.addon);
  const times = { ...mapValues(runs, () => []), peer: [] };
  let difference = 0;
  await editor?.page.evaluate(openInEditor, data);
  for (let round = -2; round < ROUNDS; round++) {
    const isShown = (frame) => frame % STRIDE === round + 2;
    const own = mapValues(runs, (run) => timeOf(() => Array.from({ length: REPEATS }, run)) / REPEATS);
    if (editor) {
      const shown = await editor.page.evaluate(sampleInEditor, [
        [...TIMES].filter((_, frame) => isShown(frame)),
        CHANNELS,
      ]);
      const ours = poses.addon.filter((_, i) => i % 9 < 6 && isShown(Math.floor(i / (BONES * 9))));
      difference = Math.max(difference, largestDifference(ours, JSON.parse(shown.poses)));
      own.peer = shown.time * STRIDE;
    }
    if (round >= 0) for (const [name, time] of Object.entries(own)) times[name].push(time);
  }
  await editor?.closeProjects();
  requireSameBits([poses.addon], [poses.wasm]);
  return { times, difference };
}

export async function benchSampling({ files, rigs }) {
  if (rigs.length === 0) return notMeasured('Sampling', 'the corpus has no rigs');
  if (skip) notMeasured("Blockbench's sampling", skip);
  const editor = skip ? undefined : new Editor();
  const rows = [];
  const notes = ['The builds give the same bits.'];
  try {
    await editor?.start();
    for (const [kind, tracks] of Object.entries(kindsOf(files, rigs))) {
      const { times, difference } = await sampleKind(editor, tracks);
      if (editor && !(difference <= TOLERANCES[kind]))
        throw new Error(`${kind} differs from Blockbench by ${difference}`);
      if (editor) notes.push(`${kind}: Blockbench is within ${difference.toPrecision(1)}.`);
      for (const [build, target] of Object.entries(TARGETS)) {
        const peer = editor
          ? [duration(times.peer, TIMES.length), ratio(times.peer, times[build], target)]
          : ['', 'not measured'];
        rows.push([
          kind,
          build,
          duration(times[build], TIMES.length),
          ...peer,
          goal(target),
          ratio(times[build], times.copy),
        ]);
      }
    }
  } finally {
    await editor?.stop();
  }
  printTable(
    'Sampling',
    ['Curves', 'Build', 'A frame', 'Blockbench', 'Times as fast', 'Target', 'Time beside a copy'],
    rows,
  );
  console.log(notes.join('\n'));
}
