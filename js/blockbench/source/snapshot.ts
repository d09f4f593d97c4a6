// A Bedrock or GeckoLib project as files for the core: one for each clip and controller, so that an edit changes only
// one. The editor's own export is not used, because it rewrites Molang and scripts, and throws on some values.
import type { Steps } from '../checking/steps.js';
import { type Definition, EDITOR_LAYER, type Pack } from '../pack/pack.js';
import { type Writing, writeClip } from './clip.js';
import { writeController } from './controller.js';
import type { PartFile } from './located.js';
import type { MappedFile } from './mapped-file.js';
import type { Originals } from './originals.js';
import { type Item, itemsOfProject, type Spot, sectionOf, spotOf } from './spot.js';

export interface Snapshot {
  files: PartFile[];
  /** The clips and controllers that could not be written. */
  failures: { spot: Spot; error: unknown }[];
  /** The items that stand for definitions of the pack. */
  holders: Map<Definition, Item>;
  /** Those of the definitions that the editor has changed, and that one of `files` overrides. */
  replaced: Set<Definition>;
}

/** The core chooses GeckoLib's dialect by this folder. */
const GECKOLIB_FOLDER = 'assets/project/';

export const writeItem = (item: Item, writing: Writing): MappedFile | undefined =>
  item instanceof AnimationController ? writeController(item, writing.originals) : writeClip(item, writing);

const jsonOf = ({ json, section, name }: Definition): string => JSON.stringify(json[section][name]);

function definitionFor(item: Item, pack: Pack, originals: Originals): Definition | undefined {
  const all = pack.definitions(sectionOf(item), item.name);
  const imported = originals.definitionOf(item);
  const path = (item.path ?? '').replaceAll('\\', '/');
  return (
    all.find(({ file }) => path.endsWith(`/${file.path}`)) ??
    all.find((definition) => all.length > 1 && jsonOf(definition) === imported) ??
    all[0]
  );
}

/** A new clip that turns bones goes into the pack of the others that do. Of anything else new, the side is unknown. */
function folderFor(item: Item, definition: Definition | undefined, holders: Snapshot['holders']): string | undefined {
  const moves = (one: Item): boolean =>
    !(one instanceof AnimationController) && Object.values(one.animators).some(({ rotation }) => rotation?.length);
  const near = definition ?? (moves(item) ? [...holders].find(([, other]) => moves(other))?.[0] : undefined);
  return near && /^(.*\/)?(animations|animation_controllers)\//i.exec(near.file.path)?.[0];
}

export class Snapshots {
  readonly #originals: Originals;
  /** What each imported item was written as before any edit, by the JSON that it came from. */
  readonly #untouched = new WeakMap<ModelProject, Map<string, string | undefined>>();
  /** Items whose originals were learnt from the pack, where no import was seen. */
  readonly #adopted = new Set<string>();

  constructor(originals: Originals) {
    this.#originals = originals;
  }

  *take(pack: Pack | undefined, purpose: Writing['purpose']): Steps<Snapshot> {
    const snapshot: Snapshot = { files: [], failures: [], holders: new Map(), replaced: new Set() };
    const items = itemsOfProject().map((item) => {
      const definition = pack && definitionFor(item, pack, this.#originals);
      if (definition) snapshot.holders.set(definition, item);
      return { item, definition };
    });
    for (const { item, definition } of items) {
      try {
        this.#add(snapshot, item, definition, purpose);
      } catch (error) {
        snapshot.failures.push({ spot: spotOf(item), error });
      }
      yield;
    }
    return snapshot;
  }

  #add(snapshot: Snapshot, item: Item, definition: Definition | undefined, purpose: Writing['purpose']): void {
    const originals = this.#originals;
    if (definition && originals.definitionOf(item) === undefined) {
      originals.learn(item, definition.json);
      this.#adopted.add(item.uuid);
    }
    const checked = writeItem(item, { originals, purpose: 'check' });
    const isUntouched = this.#isUntouched(item, checked);
    if (definition && isUntouched && jsonOf(definition) === originals.definitionOf(item)) return;
    const file = purpose === 'check' ? checked : writeItem(item, { originals, purpose });
    if (!file) return;
    if (definition) snapshot.replaced.add(definition);
    const loose = `${Format.id.includes('geckolib') ? GECKOLIB_FOLDER : ''}${sectionOf(item)}/`;
    const path = `${folderFor(item, definition, snapshot.holders) ?? loose}${item.uuid}.json`;
    snapshot.files.push({ path, data: file.text, layer: EDITOR_LAYER, locate: (place) => file.locate(place) });
  }

  #isUntouched(item: Item, file: MappedFile | undefined): boolean {
    const imported = this.#originals.definitionOf(item);
    if (imported === undefined || this.#adopted.has(item.uuid)) return false;
    const texts = this.#untouched.get(Project) ?? new Map<string, string | undefined>();
    this.#untouched.set(Project, texts);
    // A file for checking does not tell a step or a bezier keyframe from a linear one.
    const curves = item instanceof AnimationController ? [] : Object.values(item.animators).flatMap(curvesOf);
    const text = `${file?.text} ${curves.join('')}`;
    if (!texts.has(item.uuid)) texts.set(item.uuid, text);
    return texts.get(item.uuid) === text;
  }
}

const curvesOf = ({ keyframes }: GeneralAnimator): string[] => keyframes.map((key) => key.interpolation?.[0] ?? '');
