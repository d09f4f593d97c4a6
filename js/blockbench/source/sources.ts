// Puts together the files that the core gets for the open project, by what the project is made for.
import type { Diagnostic, Place, SourceFile } from '../../index.js';
import { atOnce, type Steps } from '../checking/steps.js';
import { locateInPack } from '../pack/findings.js';
import { withAccessHelp } from '../pack/leaned.js';
import { EDITOR_LAYER, type Pack } from '../pack/pack.js';
import type { Located, PartFile } from './located.js';
import type { ModelFile } from './model.js';
import { hasBindings, locateInClips } from './moves.js';
import type { Snapshot, Snapshots } from './snapshot.js';

export type Target = 'bedrock' | 'moves' | 'rig' | 'geckolib';

export interface Sources {
  target: Target;
  checked: SourceFile[];
  played(): SourceFile[];
  /** As `checked`, but with the outline of the project's own file. */
  outlined(): SourceFile[];
  /** The characters in the files that come from the editor. */
  size: number;
  failures: Snapshot['failures'];
  /** Of what the check of `checked` finds, what is about the project as it is now; and what was found on the way. */
  findings(found: Diagnostic[]): Diagnostic[];
  locate(diagnostic: Diagnostic): Located;
}

export interface Ingredients {
  snapshots: Snapshots;
  pack: Pack | undefined;
  /** Writes the project's own file. */
  model(): Steps<ModelFile>;
}

function targetOf(): Target {
  if (hasBindings()) return 'moves';
  if (Format.id.includes('bedrock')) return 'bedrock';
  return Format.id.includes('geckolib') ? 'geckolib' : 'rig';
}

function locator(files: PartFile[], pack: Pack | undefined, holders: Snapshot['holders'] = new Map()) {
  const byPath = new Map(files.map((file) => [file.path, file]));
  return (diagnostic: Diagnostic): Located => {
    const file = byPath.get(diagnostic.file);
    if (!file && pack) return locateInPack(pack, diagnostic, holders);
    return (
      file?.locate?.(diagnostic) ?? { trail: [diagnostic.file.split('/').pop() ?? '', diagnostic.path].filter(Boolean) }
    );
  };
}

function* ofClips(target: Target, { snapshots, pack, model }: Ingredients): Steps<Sources> {
  const { files, failures, holders, replaced } = yield* snapshots.take(pack, 'check');
  const others = pack?.files ?? [];
  const isReplaced = ({ file, path }: Place): boolean => {
    const definition = replaced.size > 0 && pack?.definitionAt(file, path);
    return Boolean(definition && replaced.has(definition));
  };
  const isOverride = ({ rule, related }: Diagnostic) => rule === 'pack/duplicate-id' && related?.some(isReplaced);
  const checked = [...others, ...files];
  return {
    target,
    checked,
    played: () =>
      target === 'bedrock' ? [...others, ...atOnce(snapshots.take(pack, 'play')).files] : [atOnce(model())],
    outlined: () => checked,
    size: files.reduce((size, { data }) => size + (data as string).length, 0),
    failures,
    findings: (found) =>
      found.filter((diagnostic) => !isReplaced(diagnostic) && !isOverride(diagnostic)).map(withAccessHelp),
    locate: locator(files, pack, holders),
  };
}

/** Other rigs of a pack would be played and exported with this one, so a rig stands alone. */
function* ofRig({ model: writeModel }: Ingredients): Steps<Sources> {
  // An image or a block model has nothing to check, and may be large.
  const model = Format.animation_mode === false ? undefined : yield* writeModel();
  const files = model ? [model] : [];
  return {
    target: 'rig',
    checked: files,
    played: () => files,
    outlined: () => files.map((file) => file.outline()),
    size: model?.data.length ?? 0,
    failures: [],
    findings: (found) => found,
    locate: locator(files, undefined),
  };
}

function* ofMoves({ pack, model: writeModel }: Ingredients): Steps<Sources> {
  const model = yield* writeModel();
  const over = (file: SourceFile): SourceFile[] => [...(pack?.files ?? []), { ...file, layer: EDITOR_LAYER }];
  const checked = over(model);
  const elsewhere = locator([model], pack);
  const locate = (found: Diagnostic): Located =>
    (found.file === `${model.path}!/clips.json` && locateInClips(found)) ||
    (found.file.startsWith(`${model.path}!/`) && model.locate?.(found)) ||
    elsewhere(found);
  const findings = (found: Diagnostic[]): Diagnostic[] => found.map(withAccessHelp);
  const outlined = (): SourceFile[] => over(model.outline());
  const size = model.data.length;
  return { target: 'moves', checked, played: () => checked, outlined, size, failures: [], findings, locate };
}

export function gatherSources(ingredients: Ingredients): Steps<Sources> {
  const target = targetOf();
  if (target === 'moves') return ofMoves(ingredients);
  return target === 'rig' ? ofRig(ingredients) : ofClips(target, ingredients);
}
