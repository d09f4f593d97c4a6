// The part of the editor's Animation Properties that is a rig's. The loop mode and delay there are the editor's own.
import { on } from '../host.js';
import { dataOf, editData, isSame, setData } from './data.js';
import { editorClass, wrap } from './override.js';
import { existingNodes, variantsOf, WIDGETS } from './widgets.js';
const TEMPLATE = `
<div id="rigsmith_animation" class="rigsmith_rig_form">
  <p class="rigsmith_subtle">A data pack takes Loop Mode, and Loop Delay in ticks. It has no override, clock, weight or start delay.</p>
  <div class="rigsmith_rig_halves">
    <div>
      <h4>Excluded nodes <span class="rigsmith_subtle">are not moved</span></h4>
      <node-picker :types="['group', 'locator']" v-model="draft.excluded_nodes"></node-picker>
    </div>
    <div>
      <h4>Preview variants <span class="rigsmith_subtle">only in the editor</span></h4>
      <ordered-list v-if="variants.length > 1 || draft.preview_variants.length" adding="Add a variant" :options="variants" v-model="draft.preview_variants"></ordered-list>
      <p v-else class="rigsmith_subtle">Add variants in Animation &gt; Rig Settings.</p>
      <template v-if="slots.length || Object.keys(draft.preview_texture_slots).length">
        <h4>Preview texture slots</h4>
        <slot-picker :slots="slots" none="Unchanged" v-model="draft.preview_texture_slots"></slot-picker>
      </template>
    </div>
  </div>
</div>`;
function extend(dialog, animation, rig) {
    const now = dataOf(animation);
    const draft = JSON.parse(JSON.stringify({ excluded_nodes: [], preview_variants: [], preview_texture_slots: {}, ...now }));
    const data = { draft, variants: variantsOf(rig), slots: rig.texture_slots };
    const vue = new Vue({ template: TEMPLATE, components: WIDGETS, data: () => data }).$mount();
    dialog.object?.querySelector('.dialog_content')?.append(vue.$el);
    dialog.content_vue?.$once('hook:destroyed', () => vue.$destroy());
    wrap(dialog, 'onConfirm', (confirm) => {
        return function (...values) {
            const edited = { ...draft, excluded_nodes: existingNodes(draft.excluded_nodes) };
            setData(animation, now);
            // The editor makes a step to undo only when one of its own fields has changed.
            const joined = on('edit_animation_properties', () => setData(animation, edited));
            const result = confirm.apply(this, values);
            joined.delete();
            if (!isSame(edited, dataOf(animation)))
                editData([[animation, edited]], { animations: [animation] }, 'Edit animation properties');
            return result;
        };
    });
}
export function addAnimationFields(storage) {
    return wrap(editorClass('Animation').prototype, 'propertiesDialog', (show) => {
        return function (...values) {
            const result = show.apply(this, values);
            if (Dialog.open?.id === 'animation_properties')
                extend(Dialog.open, this, storage.read());
            return result;
        };
    });
}
