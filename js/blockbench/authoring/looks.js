import { on, together } from '../host.js';
const FRAMES_PER_SECOND = 20;
let previewed = {};
let simulated;
let shown = {};
/** The meshes that have other materials than their own. They may be of a project that is no longer the open one. */
const painted = new Map();
let listening = false;
function swapsOf({ uuids }, look) {
    const swaps = {};
    for (const [node, { textures = {} }] of Object.entries(look)) {
        const pairs = Object.entries(textures).map(([slot, texture]) => [uuids.slots[slot], uuids.textures[texture]]);
        const changed = pairs.filter(([from, to]) => from && to && from !== to);
        if (changed.length > 0)
            swaps[uuids.nodes[node] ?? ''] = Object.fromEntries(changed);
    }
    return swaps;
}
/** The editor has just given the cube its own materials. */
function paint({ element: cube }) {
    const mesh = cube.mesh;
    painted.delete(mesh);
    const swaps = shown[cube.parent.uuid];
    if (!swaps || !['textured', 'material'].includes(Project.view_mode))
        return;
    const own = mesh.material;
    const faces = Canvas.face_order.map((side) => cube.faces[side]).filter((face) => face?.texture !== null);
    painted.set(mesh, own);
    mesh.material = faces.map((face, i) => {
        const texture = Texture.all.find(({ uuid }) => uuid === swaps[String(face?.texture)]);
        return texture?.getMaterial() ?? (Array.isArray(own) ? own[i] : own);
    });
}
function update() {
    const wanted = simulated ?? previewed;
    if (JSON.stringify(wanted) === JSON.stringify(shown))
        return;
    shown = wanted;
    for (const [mesh, own] of painted)
        mesh.material = own;
    painted.clear();
    const needed = Object.keys(shown).length > 0;
    if (needed !== listening)
        Cube.preview_controller[needed ? 'on' : 'removeListener']('update_faces', paint);
    listening = needed;
    for (const element of needed ? Cube.all : [])
        paint({ element });
}
/** Until `clearLook`, it takes the place of the timeline's preview. Showing the same again costs little. */
export function showLook(summary, look) {
    simulated = swapsOf(summary, look);
    update();
}
export function clearLook() {
    simulated = undefined;
    update();
}
/** Follows the playhead through the selected animation's variant and texture slot keyframes. */
export function addEffectPreview(workspace) {
    let swapsAt;
    const show = (swaps) => {
        previewed = swaps;
        update();
    };
    const follow = () => show((Modes.animate && Animator.selected && swapsAt?.(Animator.selected)) || {});
    const watcher = workspace.watch((state) => {
        swapsAt = undefined;
        const [rig] = state.kind === 'open' && state.target === 'rig' && Modes.animate ? state.project.rigs() : [];
        if (state.kind === 'open' && rig && Object.keys(rig.textureSlots).length > 0) {
            swapsAt = ({ uuid, time }) => {
                const name = rig.animations.find((one) => rig.uuids.animations[one] === uuid);
                const frame = Math.floor(Math.max(time || 0, 0) * FRAMES_PER_SECOND + 0.001);
                return name ? swapsOf(rig, state.project.look(name, frame, { file: rig.file })) : {};
            };
        }
        follow();
    });
    return together({ delete: () => show({}) }, watcher, on('display_animation_frame', follow), on('unselect_mode', () => show({})));
}
