// Shows the textures of variants and slots on the model. Only materials change, so nothing of it is ever saved.
import type { Look, RigSummary } from '../../index.js';
import { on, together } from '../host.js';
import type { Workspace } from '../workspace.js';

/** By a group's uuid: from the texture that a face has to the one that it shows. */
type Swaps = Record<string, Record<string, string>>;

const FRAMES_PER_SECOND = 20;

let previewed: Swaps = {};
let simulated: Swaps | undefined;
let shown: Swaps = {};
/** The meshes that have other materials than their own. They may be of a project that is no longer the open one. */
const painted = new Map<THREE.Mesh, THREE.Material | THREE.Material[]>();
let listening = false;

function swapsOf({ uuids }: RigSummary, look: Look): Swaps {
  const swaps: Swaps = {};
  for (const [node, { textures = {} }] of Object.entries(look)) {
    const pairs = Object.entries(textures).map(([slot, texture]) => [uuids.slots[slot], uuids.textures[texture]]);
    const changed = pairs.filter(([from, to]) => from && to && from !== to);
    if (changed.length > 0) swaps[uuids.nodes[node] ?? ''] = Object.fromEntries(changed);
  }
  return swaps;
}

/** The editor has just given the cube its own materials. */
function paint({ element: cube }: { element: Cube }): void {
  const mesh = cube.mesh as THREE.Mesh;
  painted.delete(mesh);
  const swaps = shown[(cube.parent as Group).uuid];
  if (!swaps || !['textured', 'material'].includes(Project.view_mode)) return;
  const own = mesh.material;
  const faces = Canvas.face_order.map((side) => cube.faces[side]).filter((face) => face?.texture !== null);
  painted.set(mesh, own);
  mesh.material = faces.map((face, i) => {
    const texture = Texture.all.find(({ uuid }) => uuid === swaps[String(face?.texture)]);
    return texture?.getMaterial() ?? ((Array.isArray(own) ? own[i] : own) as THREE.Material);
  });
}

function update(): void {
  const wanted = simulated ?? previewed;
  if (JSON.stringify(wanted) === JSON.stringify(shown)) return;
  shown = wanted;
  for (const [mesh, own] of painted) mesh.material = own;
  painted.clear();
  const needed = Object.keys(shown).length > 0;
  if (needed !== listening) Cube.preview_controller[needed ? 'on' : 'removeListener']('update_faces', paint as never);
  listening = needed;
  for (const element of needed ? Cube.all : []) paint({ element });
}

/** Until `clearLook`, it takes the place of the timeline's preview. Showing the same again costs little. */
export function showLook(summary: RigSummary, look: Look): void {
  simulated = swapsOf(summary, look);
  update();
}

export function clearLook(): void {
  simulated = undefined;
  update();
}

/** Follows the playhead through the selected animation's variant and texture slot keyframes. */
export function addEffectPreview(workspace: Workspace): Deletable {
  let swapsAt: ((animation: _Animation) => Swaps) | undefined;
  const show = (swaps: Swaps): void => {
    previewed = swaps;
    update();
  };
  const follow = (): void => show((Modes.animate && Animator.selected && swapsAt?.(Animator.selected)) || {});
  const watcher = workspace.watch((state) => {
    swapsAt = undefined;
    const isShown = state.kind === 'open' && state.target === 'rig' && Modes.animate;
    const project = isShown && workspace.engine ? workspace.outline() : undefined;
    const [rig] = project?.rigs() ?? [];
    if (project && rig && Object.keys(rig.textureSlots).length > 0) {
      swapsAt = ({ uuid, time }) => {
        const name = rig.animations.find((one) => rig.uuids.animations[one] === uuid);
        const frame = Math.floor(Math.max(time || 0, 0) * FRAMES_PER_SECOND + 0.001);
        return name ? swapsOf(rig, project.look(name, frame, { file: rig.file })) : {};
      };
    }
    follow();
  });
  return together(
    { delete: () => show({}) },
    watcher,
    on('display_animation_frame', follow),
    on('unselect_mode', () => show({})),
  );
}
