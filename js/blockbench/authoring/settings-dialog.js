// Rig Settings: variants, texture slots, and what the data pack is called and runs.
import { trimmed } from './data.js';
import { existingNodes, taken, textureChoices, variantsOf, WIDGETS } from './widgets.js';
const PAGES = {
    variant: { label: 'Variants', icon: 'style' },
    texture_slot: { label: 'Texture Slots', icon: 'texture' },
    settings: { label: 'Data Pack', icon: 'terminal' },
};
const HOOKS = {
    on_summon_function: 'When summoned',
    on_remove_function: 'When removed',
    on_pre_tick_function: 'Before each tick',
    on_post_tick_function: 'After each tick',
};
const TEMPLATE = `
<div class="rigsmith_rig_form rigsmith_rig_pages">
  <div v-if="page === 'variant'" class="rigsmith_rig_split">
    <div class="rigsmith_rig_list">
      <div v-for="one in variants" :key="one.uuid" role="option" :aria-selected="String(one === variant)" @click="variant = one">{{ one.name || '(no name)' }}</div>
      <button class="rigsmith_button" @click="addVariant"><i class="material-icons">add</i>Add variant</button>
    </div>
    <div :key="variant.uuid">
      <div class="rigsmith_rig_entry">
        <input ref="name" type="text" class="dark_bordered" aria-label="Name" placeholder="Name" v-model.trim="variant.name">
        <button v-if="!isDefault" class="rigsmith_rig_icon" title="Delete this variant" @click="removeVariant"><i class="material-icons">delete</i></button>
      </div>
      <h4>Textures</h4>
      <p v-if="isDefault" class="rigsmith_subtle">The rig starts in this variant, which shows the model's own textures. Add a variant to swap them.</p>
      <p v-else-if="swappable.length === 0" class="rigsmith_subtle">No face has a texture yet.</p>
      <slot-picker v-else any :value="variant.slot_textures" :slots="swappable" none="Unchanged" @input="swap"></slot-picker>
      <h4>Excluded nodes <span class="rigsmith_subtle">keep the textures that they have</span></h4>
      <node-picker :types="['group']" :value="variant.excluded_nodes" @input="$set(variant, 'excluded_nodes', $event)"></node-picker>
      <h4>When applied</h4>
      <textarea class="dark_bordered rigsmith_code" aria-label="When applied" rows="2" wrap="off" spellcheck="false" placeholder="Commands, run as the root" v-model="variant.on_apply_function"></textarea>
    </div>
  </div>

  <div v-if="page === 'texture_slot'">
    <p class="rigsmith_subtle">A slot is all the faces that have its default texture. Variants, keyframes and commands switch them to its other textures.</p>
    <div v-for="slot in rig.texture_slots" :key="slot.uuid" class="rigsmith_rig_split rigsmith_rig_slot">
      <div class="rigsmith_rig_entry">
        <input type="text" class="dark_bordered" aria-label="Name" placeholder="Name" v-model.trim="slot.name">
        <button class="rigsmith_rig_icon" title="Delete this slot" @click="removeSlot(slot)"><i class="material-icons">delete</i></button>
      </div>
      <div>
        <ordered-list pictures first="default" adding="Add a texture" :options="textures" v-model="slot.slot_textures"></ordered-list>
        <p v-if="!draft.possible.some(one => one.slot_textures[0] === slot.slot_textures[0])" class="rigsmith_subtle">No face has the default texture, so this slot changes nothing.</p>
      </div>
    </div>
    <select v-if="unslotted.length" aria-label="Add a slot" @change="addSlot(taken($event))">
      <option value="" selected hidden>Add a slot for the faces with…</option>
      <option v-for="slot in unslotted" :key="slot.uuid" :value="slot.uuid">{{ slot.name }}</option>
    </select>
    <p v-else-if="rig.texture_slots.length === 0" class="rigsmith_subtle">No face has a texture yet.</p>
  </div>

  <div v-if="page === 'settings'">
    <label class="rigsmith_row">Id<input type="text" class="dark_bordered rigsmith_code" spellcheck="false" :placeholder="usual.id" v-model.trim="rig.settings.blueprint_id"></label>
    <label class="rigsmith_row">Minecraft<select aria-label="Minecraft" :value="rig.settings.target_minecraft_version || usual.minecraft" @change="$set(rig.settings, 'target_minecraft_version', $event.target.value)">
      <option v-for="version in versions">{{ version }}</option></select></label>
    <label class="rigsmith_row">Extra tags<input type="text" class="dark_bordered rigsmith_code" spellcheck="false" placeholder="such as: boss, level_2" v-model.trim="rig.settings.custom_rig_entity_tags"></label>
    <label v-for="(label, key) in hooks" class="rigsmith_row">{{ label }}
      <textarea class="dark_bordered rigsmith_code" rows="2" wrap="off" spellcheck="false" placeholder="Commands, run as the root" v-model="rig.settings[key]"></textarea></label>
  </div>
</div>`;
/** A slot for each texture that faces have, to be added to the rig once something needs it. */
function possibleSlots() {
    const used = new Set(Cube.all.flatMap(({ faces }) => Object.values(faces).map((face) => face.getTexture())));
    return Texture.all
        .filter((texture) => used.has(texture))
        .map(({ uuid, name }) => ({ uuid: guid(), name: name.replace(/\.png$/i, ''), slot_textures: [uuid] }));
}
/** The dialog's copy of a rig, with its edits. */
class Draft {
    rig;
    variant;
    possible = possibleSlots();
    constructor(rig) {
        this.rig = rig;
        this.variant = rig.variants.list[0] ?? rig.variants.default;
    }
    get unslotted() {
        const slots = this.rig.texture_slots;
        const isFree = ({ uuid, slot_textures }) => !slots.some((slot) => slot.uuid === uuid || slot.slot_textures[0] === slot_textures[0]);
        return this.possible.filter(isFree);
    }
    addVariant() {
        const names = variantsOf(this.rig).map(({ name }) => name);
        let number = 1;
        while (names.includes(`variant_${number}`))
            number++;
        this.variant = { uuid: guid(), name: `variant_${number}`, slot_textures: {} };
        this.rig.variants.list.push(this.variant);
    }
    removeVariant() {
        const { variants } = this.rig;
        variants.list = variants.list.filter((one) => one !== this.variant);
        this.variant = variants.list.at(-1) ?? variants.default;
    }
    addSlot(uuid) {
        this.rig.texture_slots.push(...this.unslotted.filter((slot) => slot.uuid === uuid));
    }
    removeSlot(slot) {
        this.rig.texture_slots = this.rig.texture_slots.filter((one) => one !== slot);
    }
    /** Makes the slots that the variant's choices need, so that a first variant needs no word about slots. */
    swap(choices) {
        for (const [uuid, texture] of Object.entries(choices)) {
            this.addSlot(uuid);
            const slot = this.rig.texture_slots.find((one) => one.uuid === uuid);
            if (slot && !slot.slot_textures.includes(texture))
                slot.slot_textures.push(texture);
        }
        Vue.set(this.variant, 'slot_textures', choices);
    }
    /** Variants let go of slots, textures and nodes that are no longer there. */
    finished() {
        const { settings, texture_slots, variants } = this.rig;
        const isOffered = ([uuid, texture]) => texture_slots.some((slot) => slot.uuid === uuid && slot.slot_textures.includes(texture));
        const clean = (variant) => trimmed({
            ...variant,
            slot_textures: Object.fromEntries(Object.entries(variant.slot_textures ?? {}).filter(isOffered)),
            excluded_nodes: existingNodes(variant.excluded_nodes),
        });
        return {
            ...this.rig,
            settings: trimmed(settings),
            variants: { default: clean(variants.default), list: variants.list.map(clean) },
        };
    }
}
export function showRigSettings(storage, pack, page, variant) {
    const draft = new Draft(storage.read());
    draft.variant = variantsOf(draft.rig).find(({ uuid }) => uuid === variant) ?? draft.variant;
    const data = { ...pack, page, draft, rig: draft.rig, hooks: HOOKS, textures: textureChoices() };
    const dialog = new Dialog({
        id: 'rigsmith_rig_settings',
        title: 'Rig Settings',
        width: 800,
        cancel_on_click_outside: false,
        sidebar: { pages: PAGES, page, onPageSwitch: (next) => void Object.assign(data, { page: next }) },
        component: {
            template: TEMPLATE,
            components: WIDGETS,
            data: () => data,
            computed: {
                variant: { get: () => draft.variant, set: (one) => Object.assign(draft, { variant: one }) },
                variants: () => variantsOf(draft.rig),
                isDefault: () => draft.variant === draft.rig.variants.default,
                unslotted: () => draft.unslotted,
                swappable: () => [...draft.rig.texture_slots, ...draft.unslotted],
            },
            methods: {
                taken,
                addVariant() {
                    draft.addVariant();
                    this.$nextTick(() => this.$refs.name.select());
                },
                removeVariant: () => draft.removeVariant(),
                addSlot: (uuid) => draft.addSlot(uuid),
                removeSlot: (slot) => draft.removeSlot(slot),
                swap: (choices) => draft.swap(choices),
            },
        },
        onConfirm: () => storage.write(draft.finished(), 'Edit rig settings'),
        onButton: () => void setTimeout(() => dialog.delete()),
    });
    dialog.show();
}
