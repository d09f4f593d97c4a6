// The open project as files for the core: one for each clip and controller, so that an edit changes only one.
// The editor's own export is not used, because it rewrites Molang and scripts, and throws on some values.
import { type Target, writeClip } from './clip.js';
import { writeController } from './controller.js';
import type { MappedFile } from './mapped-file.js';
import type { Originals } from './originals.js';
import { type Spot, spotOf } from './spot.js';

export interface Snapshot {
  clips: number;
  controllers: number;
  /** By path. */
  files: Map<string, MappedFile>;
  /** The clips and controllers that could not be written. */
  failures: { spot: Spot; error: unknown }[];
}

/** The core chooses its lenient dialect by this folder. Bedrock's files are in no pack, since their side is unknown. */
const LENIENT_FOLDER = 'assets/project/animations/';

function targetOf({ id }: ModelFormat): Target {
  if (id.includes('bedrock')) return 'bedrock';
  return id.includes('geckolib') ? 'geckolib' : 'other';
}

export function takeSnapshot(originals: Originals): Snapshot {
  const target = targetOf(Format);
  const clips = Animator.animations;
  const controllers: AnimationController[] = Format.animation_controllers ? Project.animation_controllers : [];
  const snapshot: Snapshot = { clips: clips.length, controllers: controllers.length, files: new Map(), failures: [] };
  const add = (folder: string, item: Spot['item'], write: () => MappedFile | undefined): void => {
    try {
      const file = write();
      if (file) snapshot.files.set(`${folder}${item.uuid}.json`, file);
    } catch (error) {
      snapshot.failures.push({ spot: spotOf(item), error });
    }
  };
  const folder = target === 'bedrock' ? 'animations/' : LENIENT_FOLDER;
  for (const clip of clips) add(folder, clip, () => writeClip(clip, target, originals));
  for (const item of controllers) add('animation_controllers/', item, () => writeController(item, originals));
  return snapshot;
}
