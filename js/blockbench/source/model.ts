// The open project as the file that saving it would write, which the core reads as a rig.
import type { Diagnostic, SourceFile } from '../../index.js';
import type { Steps } from '../checking/steps.js';
import { asFileName } from '../host.js';
import type { KeyframeCopies } from './keyframe-copies.js';
import { excerptIn, type Located, linesOf, type PartFile } from './located.js';
import { channelSpot, FORMULAS, keyframeSpot, locatedAt, type Spot, spotOf, within } from './spot.js';

/** A .bbmodel or a blueprint, as JSON. */
// biome-ignore lint/suspicious/noExplicitAny: other plugins add to it freely.
export type Model = Record<string, any>;

/** Knows where some findings in the project's file are. */
export type Locator = (diagnostic: Diagnostic, model: Model) => Located | undefined;

export interface ModelFile extends PartFile {
  data: string;
  /** The same file with hardly any motion, so that it is quick to read. */
  outline(): SourceFile;
}

const MOTION = ['position', 'rotation', 'scale'];

export const isBlueprint = (): boolean => /^animated.java.*blueprint$/.test(Format.id);

/** The project's name, as far as a file can have it. */
export const projectName = (): string => asFileName(Project.name || 'model');

export const modelPath = (): string => `${projectName()}.${isBlueprint() ? 'ajblueprint' : 'bbmodel'}`;

function compile(textures: boolean): Model {
  const options = { raw: true, bitmaps: textures, reference_images: false, absolute_paths: false };
  const model = (isBlueprint() && Format.codec ? Format.codec : Codecs.project)?.compile(options);
  // Another plugin's codec may leave out the member that holds this one's data.
  return { export_options: Project.export_options, ...(typeof model === 'string' ? JSON.parse(model) : model) };
}

function inKeyframe(outer: Spot, animator: GeneralAnimator, written: Model | undefined, rest: string): Spot {
  const keyframe = (animator[written?.channel] as _Keyframe[] | undefined)?.find(({ uuid }) => uuid === written?.uuid);
  if (!keyframe) return outer;
  const spot = keyframeSpot(channelSpot(outer, animator, keyframe.channel), keyframe);
  const [, point, axis] = /^\.data_points\[(\d+)\]\.([xyz])$/.exec(rest) ?? [];
  if (!axis) return spot;
  const side = keyframe.data_points.length > 1 ? within(spot, point === '0' ? 'pre' : 'post') : spot;
  return within(side, axis.toUpperCase());
}

function inClip(written: Model | undefined, rest: string): Spot | undefined {
  const clip = Animator.animations.find(({ uuid }) => uuid === written?.uuid);
  if (!clip || !written) return undefined;
  const [, id = '', index, inner = ''] = /^\.animators\.([^.]+)(?:\.keyframes\[(\d+)\](.*))?/.exec(rest) ?? [];
  const animator = clip.animators[id];
  if (!animator) {
    const label = (FORMULAS as Record<string, string>)[rest.slice(1)];
    return label ? within(spotOf(clip), label, { property: true }) : { ...spotOf(clip), property: rest === '.name' };
  }
  const spot = within(spotOf(clip), animator.name, { animator });
  return inKeyframe(spot, animator, written.animators[id]?.keyframes?.[Number(index)], inner);
}

/** The innermost node that a path through `elements`, `groups` or `outliner` passes. */
function nodeAt(model: Model, path: string): Located | undefined {
  let value: Model | undefined = model;
  let node: OutlinerNode | undefined;
  for (const step of path.split(/[.[\]]+/)) {
    value = value?.[step];
    node = OutlinerNode.uuids[typeof value === 'string' ? value : value?.uuid] ?? node;
  }
  const found = node;
  if (!found) return undefined;
  const reveal = (): void => {
    // Cubes cannot be selected while animating.
    if (!(found instanceof Group)) Modes.options.edit?.select();
    found.select();
    found.showInOutliner();
  };
  return { trail: ['Outliner', found.name], reveal };
}

function locateIn(model: Model, path: string): Located | undefined {
  const [, list, index, rest = ''] = /^(\w+)(?:\[(\d+)\])?(.*)$/s.exec(path) ?? [];
  const written = list ? model[list]?.[Number(index)] : undefined;
  if (list === 'animations') {
    const spot = inClip(written, rest);
    return spot && locatedAt(spot);
  }
  if (list === 'textures') {
    const texture = Texture.all.find(({ uuid }) => uuid === written?.uuid);
    return texture && { trail: ['Textures', texture.name], reveal: () => texture.select() };
  }
  if (list?.endsWith('variable_placeholders')) return { trail: ['Variable Placeholders'] };
  return nodeAt(model, path);
}

/** The last keyframe of each channel stays, so that a clip has its length and its bones. */
function withoutMotion(key: string, value: unknown): unknown {
  if (key === 'easings') return undefined;
  if (key !== 'keyframes' || !Array.isArray(value)) return value;
  const kept = new Map<unknown, Model>();
  for (const keyframe of value) {
    const place = MOTION.includes(keyframe?.channel) ? keyframe.channel : keyframe;
    if (!(kept.get(place)?.time > keyframe?.time)) kept.set(place, keyframe);
  }
  return [...kept.values()];
}

/** Without `textures` it lacks their pixels, which only an export needs. */
export function* writeModel(textures: boolean, locators: Iterable<Locator>, copies: KeyframeCopies): Steps<ModelFile> {
  const path = modelPath();
  const model = yield* copies.compiling(() => compile(textures));
  const data = yield* copies.textOf(model);
  let outline: string | undefined;
  const lineAt = linesOf(data);
  return {
    path,
    data,
    named: true,
    outline() {
      outline ??= JSON.stringify(model, withoutMotion);
      return { path, data: outline, named: true };
    },
    locate(diagnostic) {
      const theirs = [...locators].map((locator) => locator(diagnostic, model)).find(Boolean);
      const located = theirs ?? locateIn(model, diagnostic.path) ?? { trail: [projectName()] };
      const isText = /(\.data_points\[\d+\]\.\w+|_(update|weight|delay|placeholders))$/.test(diagnostic.path);
      // Only the rows that are drawn pay for finding their text.
      return {
        ...located,
        get excerpt() {
          return located.excerpt ?? (isText ? excerptIn(lineAt(diagnostic.line), diagnostic) : undefined);
        },
      };
    },
  };
}
