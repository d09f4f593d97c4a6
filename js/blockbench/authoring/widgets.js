const GONE = '(deleted)';
export const textureChoices = () => Texture.all.map(({ uuid, name, source }) => ({ uuid, name, image: source }));
export const textureOf = (uuid) => textureChoices().find((texture) => texture.uuid === uuid) ?? { uuid: uuid ?? '', name: GONE, image: '' };
/** Reads a drop-down that is only there to add something, and sets it back. */
export function taken(event) {
    const select = event.target;
    const { value } = select;
    select.value = '';
    return value;
}
const valueOr = (otherwise) => ({ default: otherwise });
const Swatch = {
    props: ['uuid'],
    computed: {
        image() {
            return textureOf(this.uuid).image;
        },
    },
    template: '<img v-if="image" class="rigsmith_rig_swatch" :src="image" alt=""><span v-else class="rigsmith_rig_swatch"></span>',
};
/** Uuids in an order. `options` are `{ uuid, name }`. */
const OrderedList = {
    components: { Swatch },
    props: { value: valueOr(() => []), options: Array, adding: String, pictures: Boolean, first: String },
    methods: {
        taken,
        nameOf(uuid) {
            return this.options.find((option) => option.uuid === uuid)?.name ?? GONE;
        },
        splice(start, count, ...added) {
            this.$emit('input', [...this.value.slice(0, start), ...added, ...this.value.slice(start + count)]);
        },
    },
    template: `
    <div class="rigsmith_rig_ordered">
      <div v-for="(uuid, i) in value" class="rigsmith_rig_entry">
        <swatch v-if="pictures" :uuid="uuid"></swatch>
        <span class="rigsmith_rig_name">{{ nameOf(uuid) }} <span v-if="i === 0" class="rigsmith_subtle">{{ first }}</span></span>
        <button v-if="i > 0 && first" class="rigsmith_rig_icon" :title="'Make it the ' + first" @click="splice(0, i + 1, uuid, ...value.slice(0, i))"><i class="material-icons">vertical_align_top</i></button>
        <button v-else-if="i > 0" class="rigsmith_rig_icon" title="Move up" @click="splice(i - 1, 2, uuid, value[i - 1])"><i class="material-icons">arrow_upward</i></button>
        <button v-if="!first || value.length > 1" class="rigsmith_rig_icon" title="Remove" @click="splice(i, 1)"><i class="material-icons">clear</i></button>
      </div>
      <select v-if="options.some(option => !value.includes(option.uuid))" :aria-label="adding" @change="splice(value.length, 0, taken($event))">
        <option value="" selected hidden>{{ adding }}…</option>
        <option v-for="option in options" v-if="!value.includes(option.uuid)" :key="option.uuid" :value="option.uuid">{{ option.name }}</option>
      </select>
    </div>`,
};
/** A texture for each of some slots. With `any`, each is offered every texture of the project. */
const SlotPicker = {
    components: { Swatch },
    props: { value: valueOr(() => ({})), slots: Array, none: String, any: Boolean },
    methods: {
        offered(slot) {
            const uuids = this.any ? Texture.all.map(({ uuid }) => uuid) : slot.slot_textures;
            return [...new Set([...uuids, this.value[slot.uuid]])].filter(Boolean).map(textureOf);
        },
        /** Choices for slots that are gone are dropped with the first change. */
        choose(slot, texture) {
            const chosen = this.slots.map(({ uuid }) => [uuid, uuid === slot.uuid ? texture : this.value[uuid]]);
            this.$emit('input', Object.fromEntries(chosen.filter(([, choice]) => choice)));
        },
    },
    template: `
    <div>
      <label v-for="slot in slots" :key="slot.uuid" class="rigsmith_rig_entry">
        <span class="rigsmith_rig_name">{{ slot.name }}</span>
        <swatch :uuid="value[slot.uuid]"></swatch>
        <select :aria-label="slot.name" :value="value[slot.uuid] || ''" @change="choose(slot, $event.target.value)">
          <option value="">{{ none }}</option>
          <option v-for="texture in offered(slot)" :key="texture.uuid" :value="texture.uuid">{{ texture.name }}</option>
        </select>
      </label>
      <div v-if="Object.keys(value).some(uuid => !slots.some(slot => slot.uuid === uuid))" class="rigsmith_rig_entry">
        <span class="rigsmith_rig_name">A slot that was deleted</span>
        <button class="rigsmith_rig_icon" title="Remove" @click="choose({}, '')"><i class="material-icons">clear</i></button>
      </div>
    </div>`,
};
function rowsOf(nodes, types, depth) {
    return nodes
        .filter(({ type }) => types.includes(type))
        .flatMap((node) => {
        const below = rowsOf(node.children ?? [], types, depth + 1);
        return [
            { uuid: node.uuid, name: node.name, depth, family: [node.uuid, ...below.map(({ uuid }) => uuid)] },
            ...below,
        ];
    });
}
/** Exclusion is not inherited, so a tick goes to a node's children too, which can then be changed one by one. */
const NodePicker = {
    props: { value: valueOr(() => []), types: Array },
    computed: {
        rows() {
            return rowsOf(Outliner.root, this.types, 0);
        },
    },
    methods: {
        tick({ family }, ticked) {
            const uuids = this.rows.map(({ uuid }) => uuid);
            this.$emit('input', uuids.filter((uuid) => (family.includes(uuid) ? ticked : this.value.includes(uuid))));
        },
    },
    template: `
    <div class="rigsmith_rig_nodes">
      <label v-for="row in rows" :key="row.uuid" :style="{ paddingLeft: row.depth * 16 + 4 + 'px' }">
        <input type="checkbox" :checked="value.includes(row.uuid)" @change="tick(row, $event.target.checked)">{{ row.name }}
      </label>
      <span v-if="rows.length === 0" class="rigsmith_subtle">The model has no group yet.</span>
    </div>`,
};
export const WIDGETS = { Swatch, OrderedList, SlotPicker, NodePicker };
export const variantsOf = ({ variants }) => [variants.default, ...variants.list];
/** For confirming a dialog, which lets go of nodes that have been deleted. */
export const existingNodes = (uuids = []) => [...Group.all, ...Outliner.elements].map(({ uuid }) => uuid).filter((uuid) => uuids.includes?.(uuid));
