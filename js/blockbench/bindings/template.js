// Names and values come from files, so they only ever go into {{ }} or an attribute, which make text of them.
const findings = (list) => `
<div v-for="finding in ${list}" class="rigsmith_finding" :class="'rigsmith_' + finding.severity">
  <span v-if="!finding.field.length">Line {{ finding.line }}: </span>{{ finding.message }}
  <div class="rigsmith_subtle">{{ finding.help }}</div>
</div>`;
const tool = (icon, title, attributes) => `
<button type="button" class="rigsmith_icon_button" title="${title}" aria-label="${title}" ${attributes}>
  <i class="material-icons" aria-hidden="true">${icon}</i>
</button>`;
/** Vue gives a <select> its value before its options, so one whose options have changed would show the wrong one. */
function showText() {
    this.$el.value = this.text;
}
const select = (props, template) => ({ props, template, mounted: showText, updated: showText });
/** A component of its own is drawn again only when it changes, which matters with hundreds of clips in each. */
export const components = () => ({
    'drop-down': select(['text', 'options', 'stray', 'blank'], `<select :class="{ rigsmith_unset: !text }">
      <option value="">{{ text ? 'not set' : blank || '—' }}</option>
      <option v-if="stray" :value="text">{{ stray }}</option>
      <option v-for="option in options" :value="option.value">{{ option.label }}</option>
    </select>`),
    'page-list': select(['text', 'groups'], `<select :data-page="text">
      <optgroup v-for="group in groups" :label="group.label">
        <option v-for="page in group.pages" :value="page.id">{{ page.label }}</option>
      </optgroup>
    </select>`),
});
const NAME = `
<input v-if="row.naming === 'new'" type="text" class="rigsmith_binding_name" :placeholder="row.label" aria-label="Name" spellcheck="false"
  v-model="newNames[row.id]" :disabled="view.older">
<input v-else-if="row.naming" type="text" class="rigsmith_binding_name" aria-label="Name" spellcheck="false" :disabled="view.older"
  :value="typed('name ' + row.id, row.label)" @input="type('name ' + row.id, $event)" @change="rename(row, $event)"
  @keydown.enter="$event.target.blur()">
<span v-else class="rigsmith_binding_name" @click="toggle(row)">{{ row.label }}<small v-if="row.settings && !row.open"
  :title="row.settings + ' more set inside'"> +{{ row.settings }}</small></span>`;
const CONTROL = `
<drop-down v-if="row.control && row.control.options" :text="row.control.text" :options="row.control.options"
  :stray="row.control.stray" :blank="row.control.placeholder" :aria-label="row.label" :disabled="isLocked(row)"
  @change.native="enter(row, $event)"></drop-down>
<input v-else-if="row.control" type="text" spellcheck="false" :aria-label="row.label" :disabled="isLocked(row)"
  :placeholder="row.control.placeholder" :value="typed(row.id, row.control.text)" @input="type(row.id, $event)"
  @change="enter(row, $event)" @keydown.enter="$event.target.blur()">
<button v-else-if="row.adds" type="button" class="rigsmith_button" :disabled="view.older" @click="add(row)">Add</button>
<span v-else class="rigsmith_summary" :class="{ rigsmith_unset: !row.written }" :title="row.summary"
  @click="toggle(row)">{{ row.isPage ? 'Open its page' : row.open ? '' : row.summary || '…' }}</span>`;
const ROW = `
<div v-if="row.heading" :key="row.heading" class="rigsmith_heading">{{ row.heading }}</div>
<div :key="row.id" :data-field="row.id" :style="{ '--rigsmith-depth': row.depth }" class="rigsmith_binding"
    :class="{ rigsmith_written: row.written, rigsmith_inner: row.depth, rigsmith_drops: row.findings.some(f => f.dropsFile) }"
    @mouseenter="hint(row.hint)" @focusin="hint(row.hint)">
  <div class="rigsmith_binding_field">
    <div class="rigsmith_label">
      <button v-if="row.open !== undefined" type="button" class="rigsmith_icon_button rigsmith_fold" :aria-expanded="String(row.open)"
        :aria-label="'Settings of ' + row.label" @click="toggle(row)"
        ><i class="material-icons" aria-hidden="true">{{ row.open ? 'expand_more' : 'chevron_right' }}</i></button>
      <span v-else class="rigsmith_fold"></span>
      ${NAME}
    </div>
    <div class="rigsmith_binding_value">
      ${CONTROL}
      <div v-if="row.movable && !view.older" class="rigsmith_order">
        ${tool('arrow_drop_up', 'Move up', `@click="shift(row, 'moveUp')"`)}
        ${tool('arrow_drop_down', 'Move down', `@click="shift(row, 'moveDown')"`)}
      </div>
    </div>
    ${tool('close', 'Remove', `v-if="row.written && !view.older" @click="shift(row, 'remove')"`)}
    <div v-if="row.source" class="rigsmith_source">{{ row.source }}</div>
  </div>
  <div v-if="row.note && !row.findings.length" class="rigsmith_finding rigsmith_note">{{ row.note }}</div>
  ${findings('row.findings')}
</div>`;
const HEAD = `
<div class="rigsmith_verdict" :class="'rigsmith_' + view.verdict.tone">
  <i class="material-icons" aria-hidden="true">{{ view.verdict.icon }}</i>
  <span role="status">{{ view.verdict.text }}</span>
  <a v-if="view.verdict.count" tabindex="0" title="Show the next" @click="showFault" @keydown.enter.stop="showFault"
    >{{ view.verdict.count }}</a>
  ${tool('more_vert', 'Import, export and more', '@click="showMenu"')}
</div>
<div v-if="view.pages.length" class="rigsmith_pages">
  <page-list :text="view.page" :groups="view.pages" aria-label="Page" title="Which item, or which part of the file"
    @change.native="turn" @mouseenter.native="hint(view.hint)"></page-list>
  <input type="text" :value="search" placeholder="Search" aria-label="Search" spellcheck="false" @input="find">
  ${tool('filter_list', 'Only what is set', ':aria-pressed="String(onlySet)" @click="filter"')}
</div>`;
export const TEMPLATE = `
<div class="rigsmith_panel rigsmith_bindings" @keydown="keepKey" @focusout="draft.id = ''">
  <div v-if="notice" class="rigsmith_notice" role="status">
    <div class="rigsmith_title">{{ notice.title }}</div>
    <div>{{ notice.detail }}</div>
    <div v-if="notice.offers" class="rigsmith_offers">
      <button type="button" class="rigsmith_button" @click="begin">Add bindings</button>
      <button type="button" class="rigsmith_button" @click="importFile">Import a compat file…</button>
    </div>
  </div>
  <template v-else>
    ${HEAD}
    <div ref="list" class="rigsmith_scroll" @mouseleave="hint(view.hint)">
      <div v-if="view.older" class="rigsmith_finding rigsmith_note">
        This file is in the older layout. It still works, and stays as it is until you convert it.
        <div><button type="button" class="rigsmith_button" @click="convert">Convert, to edit it</button></div>
      </div>
      ${findings('view.loose')}
      <div v-if="!view.pages.length" class="rigsmith_offers">
        <button type="button" class="rigsmith_button" @click="editText">Edit as text…</button>
      </div>
      <div v-else-if="!view.rows.length" class="rigsmith_notice">
        <template v-if="search">Nothing on this page matches.</template>
        <template v-else>Nothing is set on this page. <a tabindex="0" @click="filter">Show all that can be</a></template>
      </div>
      <template v-for="row in view.rows">${ROW}</template>
    </div>
    <div ref="hint" class="rigsmith_hint"></div>
  </template>
</div>`;
