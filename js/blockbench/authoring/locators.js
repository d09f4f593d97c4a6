import { on, together } from '../host.js';
import { dataOf, editData, isSame, trimmed } from './data.js';
const BLOCK = 16;
const KINDS = { place: 'A place', entity: 'An entity', interaction: 'An interaction' };
/** With the kinds that have each. */
const HOOKS = {
    on_interact_function: ['When used', 'interaction'],
    on_attack_function: ['When attacked', 'interaction'],
    on_summon_function: ['When summoned', 'place', 'entity', 'interaction'],
    on_remove_function: ['When removed', 'place', 'entity', 'interaction'],
    on_tick_function: ['On each tick', 'place', 'entity', 'interaction'],
};
const sizeOf = ({ scale }) => ({ width: scale?.[0] ?? BLOCK, height: scale?.[1] ?? BLOCK });
function formOf(data) {
    const { interaction, config = {} } = data;
    const { width, height } = sizeOf(data);
    const only = (...kinds) => (values) => kinds.includes(values.kind);
    const size = { type: 'number', min: 0, step: 1, condition: only('interaction') };
    const hooks = Object.entries(HOOKS).map(([key, [label, ...kinds]]) => [
        key,
        {
            label,
            type: 'textarea',
            placeholder: 'Commands',
            style: 'code',
            height: 52,
            value: config[key] ?? '',
            condition: only(...kinds),
        },
    ]);
    return {
        kind: {
            label: 'In the game',
            type: 'inline_select',
            options: KINDS,
            value: interaction ? 'interaction' : config.use_entity ? 'entity' : 'place',
        },
        entity_type: {
            label: 'Entity',
            type: 'text',
            placeholder: 'minecraft:pig',
            value: config.entity_type ?? '',
            condition: only('entity'),
        },
        width: { label: 'Width in pixels', value: width, ...size },
        height: { label: 'Height in pixels', value: height, ...size },
        response: {
            label: 'Responds',
            description: "A click swings the player's arm, or makes the sound of a hit",
            type: 'checkbox',
            value: config.response === true,
            condition: only('interaction'),
        },
        ...Object.fromEntries(hooks),
    };
}
export function showLocatorSettings(locator) {
    const now = dataOf(locator);
    const onConfirm = ({ kind, width, height, ...config }) => {
        const interaction = kind === 'interaction';
        const edited = {
            ...now,
            interaction,
            scale: interaction ? [width, height, width] : undefined,
            config: trimmed({ ...now.config, ...config, use_entity: kind === 'entity' }),
        };
        if (!isSame(now, edited))
            editData([[locator, edited]], { elements: [locator] }, 'Edit locator settings');
    };
    new Dialog({
        id: 'rigsmith_locator_settings',
        title: `Locator Settings: ${locator.name}`,
        width: 600,
        form: formOf(now),
        onConfirm,
    }).show();
}
/** An interaction stands on its place, and never turns or grows with its group. */
function outline(locator) {
    const { width, height } = sizeOf(dataOf(locator));
    const shape = new THREE.BoxGeometry(width, height, width).translate(0, height / 2, 0);
    const box = new THREE.LineSegments(new THREE.EdgesGeometry(shape), Canvas.outlineMaterial);
    Object.assign(box, { name: 'rigsmith_interaction', no_export: true, frustumCulled: false, raycast() { } });
    const { mesh } = locator;
    box.onBeforeRender = () => void box.matrixWorld.identity().copyPosition(mesh.matrixWorld);
    mesh.add(box);
    return {
        delete() {
            mesh.remove(box);
            box.geometry.dispose();
        },
    };
}
/** For the open project, whose data is on its locators. */
export function addInteractionBoxes() {
    let boxes = together();
    const draw = () => {
        boxes.delete();
        boxes = together(...Locator.all.filter((locator) => dataOf(locator).interaction).map(outline));
    };
    draw();
    return together({ delete: () => boxes.delete() }, ...['finished_edit', 'undo', 'redo'].map((event) => on(event, draw)));
}
