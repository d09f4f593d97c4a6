// The Simulator panel's markup. Names and formulas come from files, so they only go into {{ }} and attributes.

/** `field` is in scope. `given` is what happens when its text is settled. */
const editorOf = (label: string, given: string): string => `
<select v-if="field.kind === 'choice'" v-model="field.text" :aria-label="${label}">
  <option v-for="choice in field.choices" :value="choice">{{ choice || '–' }}</option>
</select>
<span v-else class="rigsmith_field" :class="'rigsmith_takes_' + field.kind">
  <input type="text" class="dark_bordered" spellcheck="false" v-model="field.text" :aria-label="${label}"
    :placeholder="field.optional ? 'optional' : field.control ? 'not set' : ''" @change="${given}" @keydown.enter="$event.target.blur()">
  <select v-if="field.choices.some(Boolean)" :aria-label="'Choices for ' + ${label}"
    @change="field.text = $event.target.value; $event.target.value = ''; ${given}">
    <option value="" hidden></option>
    <option v-for="choice in field.choices" :value="choice">{{ choice }}</option>
  </select>
</span>`;

const sectionOf = (section: string): string => `
<div v-for="field in found(${section}.values)" :key="field.control.name" class="rigsmith_input"
    :class="{ rigsmith_last: ${section}.values.length > 3 }" :title="helpOf(field)">
  <span class="rigsmith_name">{{ field.label }}</span>${editorOf('field.label', 'give(field)')}
</div>
<div v-if="${section}.flags.length + ${section}.buttons.length" class="rigsmith_wrap">
  <button v-for="field in found(${section}.flags)" :key="field.control.name" class="rigsmith_flag" role="switch"
      :aria-checked="String(isOn(field))" :title="helpOf(field)" @click="flip(field)">
    <i class="material-icons" aria-hidden="true">{{ isOn(field) ? 'check_box' : 'check_box_outline_blank' }}</i
    ><span>{{ field.label }}</span>
  </button>
  <button v-for="form in ${section}.buttons" :key="form.label" class="rigsmith_action" :title="form.help"
    @click="act(form)">{{ form.label }}</button>
</div>
<div v-for="form in ${section}.forms" :key="form.label" class="rigsmith_wrap rigsmith_form">
  <button class="rigsmith_action" :title="form.help" @click="act(form)">{{ form.label }}</button>
  <label v-for="field in form.fields">
    <span v-if="field.kind === 'number' || form.fields.length > 1" class="rigsmith_subtle">{{ field.label }}</span>
    ${editorOf("(form.label + ' ' + field.label).trim()", 'void 0')}
  </label>
</div>`;

const SUBJECT = `
<div v-if="view.sides.length" class="rigsmith_subject">
  <select aria-label="Subject" :value="view.subject" @change="choose($event.target.value)">
    <optgroup v-for="group in groups" :label="group.name">
      <option v-for="subject in group.subjects" :key="subject.key" :value="subject.key">{{ subject.label }}</option>
    </optgroup>
  </select>
  <select class="rigsmith_side" aria-label="Side" title="The client has the pose, and the server runs commands and events"
      :value="view.side" @change="choose(view.subject, $event.target.value)">
    <option v-for="side in view.sides" :value="side">{{ side }}</option>
  </select>
</div>`;

const TRANSPORT = `
<div class="rigsmith_transport">
  <button v-for="tool in view.tools" :key="tool.id" class="rigsmith_tool" :aria-label="tool.name" :title="tool.help"
      :disabled="!tool.enabled" @click="use(tool.id)">
    <i class="material-icons" aria-hidden="true">{{ tool.icon }}</i>
  </button>
  <span class="rigsmith_clock" :class="{ rigsmith_live: view.shown }" :title="view.clockHelp" role="timer">{{ view.clock }}</span>
  <select aria-label="Speed" title="Speed" :value="view.speed" @change="setSpeed(Number($event.target.value))">
    <option v-for="speed in [0.1, 0.25, 0.5, 1, 2]" :value="speed">{{ speed }}×</option>
  </select>
</div>`;

const STATES = `
<ul v-if="view.states.length" class="rigsmith_states" aria-label="States">
  <li v-for="row in view.states" :class="'rigsmith_is_' + row.kind">
    <div>
      <i class="material-icons" :title="row.kind" aria-hidden="true">{{ row.kind === 'state' ? 'radio_button_checked' : 'movie' }}</i>
      <span class="rigsmith_what" :title="row.name">{{ row.name }}</span>
      <span class="rigsmith_lane rigsmith_subtle" :title="row.lane">{{ row.lane }}</span>
      <span class="rigsmith_subtle rigsmith_time">{{ row.detail }}</span>
    </div>
    <div v-for="exit in row.exits" class="rigsmith_exit rigsmith_subtle" :title="exit">→ {{ exit }}</div>
  </li>
</ul>
<p v-for="caveat in view.caveats" class="rigsmith_subtle">{{ caveat }}</p>
<details v-if="view.variables.length" @toggle="valuesOpen = $event.target.open" :open="valuesOpen">
  <summary>Values</summary>
  <template v-if="valuesOpen">
    <div v-for="[name, value] in view.variables" class="rigsmith_value"><span>{{ name }}</span><span>{{ value }}</span></div>
  </template>
</details>
<details v-if="view.notices.length">
  <summary>Notes ({{ view.notices.length }})</summary>
  <p v-for="notice in view.notices" class="rigsmith_subtle">{{ notice }}</p>
</details>`;

const LOG = `
<div class="rigsmith_log" role="log" aria-label="Events">
  <ol v-if="log.length">
    <li v-for="row in log" :class="'rigsmith_tone_' + row.tone">
      <span class="rigsmith_tick rigsmith_subtle">{{ row.tick }}</span>
      <div>
        <span class="rigsmith_kind">{{ row.kind }}</span> <span class="rigsmith_what">{{ row.what }}</span>
        <div v-if="row.detail" class="rigsmith_why rigsmith_subtle" :title="row.detail">{{ row.detail }}</div>
      </div>
    </li>
  </ol>
  <p v-else class="rigsmith_subtle">{{ view.hint }}</p>
</div>`;

/** The root can have no bound class: Vue would drop the one that the editor gives it. */
export const TEMPLATE = `
<div class="rigsmith_panel rigsmith_simulator" :data-waiting="waiting" @pointerdown="wake" @focusin="wake"
    @keydown.space.stop @keydown.enter.stop>
  <div v-if="waiting" class="rigsmith_waiting" role="status">Click to catch up with your edits</div>
  ${SUBJECT}
  <div v-if="view.notice" class="rigsmith_notice" role="status">
    <i class="material-icons" aria-hidden="true">{{ view.notice.icon }}</i>
    <div class="rigsmith_title">{{ view.notice.title }}</div>
    <div>{{ view.notice.detail }}</div>
  </div>
  <template v-else>
    ${TRANSPORT}
    <div v-if="view.trouble" class="rigsmith_trouble" role="alert">{{ view.trouble }}</div>
    <div class="rigsmith_halves">
      <div class="rigsmith_controls rigsmith_stack" :key="view.subject + view.side">
        <div v-if="forms.crowded" class="rigsmith_wrap">
          <input type="text" class="dark_bordered" aria-label="Find an input" placeholder="Find an input" v-model="forms.search">
        </div>
        <div v-for="field in forms.shared" class="rigsmith_input">
          <span class="rigsmith_name">{{ field.label }}</span>${editorOf('field.label', 'void 0')}
        </div>
        ${sectionOf('forms.usual')}
        <details v-if="Object.values(forms.more).some((list) => list.length)">
          <summary>More</summary>
          <div class="rigsmith_stack">${sectionOf('forms.more')}</div>
        </details>
      </div>
      <div class="rigsmith_now">${STATES}</div>
      ${LOG}
    </div>
  </template>
</div>`;
