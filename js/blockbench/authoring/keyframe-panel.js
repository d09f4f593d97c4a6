import { on, together } from '../host.js';
import { channelOf, dataOf, editData, holderOf, isSame, setData } from './data.js';
import { eased, partsOf } from './easing.js';
import { LOCATOR_ANIMATOR } from './timeline.js';
import { variantsOf, WIDGETS } from './widgets.js';
const TEMPLATE = `
<div id="rigsmith_keyframe" class="rigsmith_rig_form" v-show="kind">
  <div v-if="kind === 'easing'" class="rigsmith_rig_easing">
    <div>
      <select aria-label="Easing" title="How the segment before this keyframe is timed" :value="easing.curve" @change="ease($event.target.value, easing.ends)">
        <option v-for="curve in curves" :value="curve">{{ curve === 'linear' ? 'No easing' : curve === 'step' ? 'Steps' : curve }}</option>
      </select>
      <div v-if="easing.ends" class="rigsmith_rig_ends">
        <button v-for="ends in ['In', 'Out', 'InOut']" :aria-pressed="String(ends === easing.ends)" @click="ease(easing.curve, ends)">{{ ends === 'InOut' ? 'Both' : ends }}</button>
      </div>
      <label v-if="argument" class="rigsmith_rig_entry"><span class="rigsmith_rig_name rigsmith_rig_argument">{{ argument.name }}</span>
        <input type="number" class="dark_bordered" :min="argument.min" :max="argument.max" :step="argument.step" :value="(key.easingArgs || [argument.default])[0]"
          @change="change({ easingArgs: [numberIn($event, argument.default)] })"></label>
    </div>
    <svg v-if="key.easing" viewBox="-0.1 -0.3 1.2 1.6" preserveAspectRatio="none" aria-hidden="true"><path d="M0 0H1M0 1H1"/><polyline :points="graph"/></svg>
  </div>
  <p v-if="kind === 'easing' && key.easing && idle" class="rigsmith_subtle">{{ idle }}</p>

  <ordered-list v-if="kind === 'variant'" :value="key.variants" :options="variants" adding="Add a variant" @input="change({ variants: $event })"></ordered-list>
  <slot-picker v-if="kind === 'texture_slot'" :value="key.texture_slots" :slots="slots" none="Unchanged" @input="change({ texture_slots: $event })"></slot-picker>
  <a v-if="kind === 'variant' || kind === 'texture_slot'" role="button" @click="openSettings">{{ kind === 'variant' ? 'Edit variants…' : 'Edit texture slots…' }}</a>
  <textarea v-if="kind === 'function'" class="dark_bordered rigsmith_code tab_target" aria-label="Commands" rows="3" wrap="off" spellcheck="false"
    :placeholder="ofLocator ? 'Commands, run at this locator' : 'Commands, run as and at the root'" :value="key.function" @input="type({ function: $event.target.value })" @blur="commit"></textarea>
  <label v-if="kind && kind !== 'easing'" class="rigsmith_rig_entry" title="What stands between execute and run. Unless it is met, the keyframe is skipped">Condition
    <input type="text" class="dark_bordered rigsmith_code tab_target" spellcheck="false" placeholder="such as: if entity @s[tag=a]" :value="key.execute_condition"
      @input="type({ execute_condition: $event.target.value })" @blur="commit"></label>
  <template v-if="ofLocator">
    <label class="rigsmith_rig_entry"><input type="checkbox" :checked="key.repeat" @change="change({ repeat: $event.target.checked })">Repeat until the next keyframe</label>
    <div v-if="key.repeat" class="rigsmith_rig_entry">
      every <input type="number" class="dark_bordered" aria-label="Frequency" min="1" :value="key.repeat_frequency || 1" @change="change({ repeat_frequency: numberIn($event, 1) })">
      for <input type="number" class="dark_bordered" aria-label="Duration" min="0" placeholder="all" :value="key.repeat_duration || ''" @change="change({ repeat_duration: numberIn($event, 0) })"> ticks
    </div>
  </template>
</div>`;
const GRAPH_STEPS = 80;
const kindOf = (keyframe) => channelOf(keyframe) ?? (keyframe.transform && keyframe.interpolation === 'linear' ? 'easing' : '');
/** Those that an edit is for. */
function selection() {
    const first = Timeline.selected.find(kindOf);
    const mixed = Timeline.selected.some((keyframe) => channelOf(keyframe) !== (first && channelOf(first)));
    return first && !mixed ? Timeline.selected.filter(kindOf) : [];
}
/** Why a keyframe's easing does nothing, if so. */
function idleReason(keyframe) {
    const row = keyframe.animator.keyframes.filter(({ channel, time }) => channel === keyframe.channel && time < keyframe.time);
    const before = row.sort((a, b) => a.time - b.time).at(-1);
    if (!before)
        return 'An easing leads to its keyframe, and there is none before this one.';
    return before.interpolation === 'linear' ? '' : 'This needs the keyframe before it to be linear too.';
}
function numberIn({ target }, otherwise) {
    const input = target;
    const [least, most] = [Number(input.min), Number(input.max || 1e6)];
    return input.value === '' ? otherwise : Math.min(Math.max(input.valueAsNumber, least), most);
}
/** Typing reaches the keyframes at once, so that a save has it, and becomes one step to undo when it ends. */
class Editing {
    #before;
    type(patch) {
        this.#before ??= new Map(selection().map((keyframe) => [keyframe, dataOf(holderOf(keyframe))]));
        for (const [keyframe, data] of this.#before)
            setData(holderOf(keyframe), { ...data, ...patch });
        Project.saved = false;
    }
    /** What was typed stays, for when its project is no longer the one whose history could take it. */
    leave() {
        this.#before = undefined;
    }
    commit() {
        const before = [...(this.#before ?? [])];
        this.#before = undefined;
        if (before.every(([keyframe, data]) => isSame(data, dataOf(holderOf(keyframe)))))
            return;
        const typed = before.map(([keyframe]) => [holderOf(keyframe), dataOf(holderOf(keyframe))]);
        for (const [keyframe, data] of before)
            setData(holderOf(keyframe), data);
        editData(typed, { keyframes: before.map(([keyframe]) => keyframe) }, 'Edit keyframe');
        Animator.preview();
    }
}
function viewOf(engine, easings, storage) {
    const [first] = selection();
    const kind = first ? kindOf(first) : '';
    const key = dataOf(first && holderOf(first));
    const rig = kind === 'variant' || kind === 'texture_slot' ? storage.read() : undefined;
    const steps = Array.from({ length: key.easing ? GRAPH_STEPS + 1 : 0 }, (_, i) => i / GRAPH_STEPS);
    return {
        kind,
        key,
        ofLocator: first?.animator.type === LOCATOR_ANIMATOR,
        easing: partsOf(key.easing || 'linear'),
        argument: easings.find(({ name }) => name === key.easing)?.argument,
        graph: steps.map((step) => `${step},${1 - eased(engine, key, step)}`).join(' '),
        idle: first && key.easing && Timeline.selected.length === 1 ? idleReason(first) : '',
        variants: rig ? variantsOf(rig) : [],
        slots: rig?.texture_slots ?? [],
    };
}
export function addKeyframeFields(engine, storage, openSettings) {
    const { easings } = engine.rigReference();
    const editing = new Editing();
    const view = {
        ...viewOf(engine, easings, storage),
        curves: [...new Set(easings.map(({ name }) => partsOf(name).curve))],
    };
    const refresh = () => void Object.assign(view, viewOf(engine, easings, storage));
    const commit = () => editing.commit();
    const type = (patch) => {
        editing.type(patch);
        refresh();
    };
    const change = (patch) => {
        commit();
        type(patch);
        commit();
        updateKeyframeSelection();
    };
    const ease = (curve, ends) => {
        const easing = easings.find(({ name }) => name === curve || name === `ease${ends || 'InOut'}${curve}`)?.name;
        const easingArgs = curve === view.easing.curve ? view.key.easingArgs : undefined;
        change({ easing: easing === 'linear' ? undefined : easing, easingArgs });
    };
    const vue = new Vue({
        template: TEMPLATE,
        components: WIDGETS,
        data: () => view,
        methods: { type, commit, change, ease, numberIn, openSettings: () => openSettings(view.kind) },
    }).$mount();
    Panels.keyframe?.node.append(vue.$el);
    // A click elsewhere may begin an edit of the editor's before the field has lost the focus.
    const pressed = ({ target }) => void (target === document.activeElement || commit());
    document.addEventListener('pointerdown', pressed, true);
    return together({
        delete() {
            document.removeEventListener('pointerdown', pressed, true);
            editing.leave();
            vue.$destroy();
            vue.$el.remove();
        },
    }, ...['update_keyframe_selection', 'finished_edit', 'undo', 'redo', 'select_animation'].map((event) => on(event, refresh)));
}
