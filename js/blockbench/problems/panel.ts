// Draws the Problems panel.
import type { Severity } from '../../index.js';
import { reveal } from '../source/spot.js';
import type { Workspace } from '../workspace.js';
import { counted, type Listing, listingOf, SEVERITIES } from './listing.js';
import css from './panel.css';

/** More rows than this make the editor slow, and help nobody. */
const MOST_ROWS = 200;
const ICONS: Record<Severity, string> = { error: 'error', warning: 'warning', note: 'info' };

// Names and formulas come from files, so they only ever go into {{ }}, which makes text.
const TEMPLATE = `
<div class="rigsmith_problems">
  <div v-if="view.notice" class="rigsmith_notice" role="status">
    <i class="material-icons" aria-hidden="true">{{ view.notice.icon }}</i>
    <div class="rigsmith_title">{{ view.notice.title }}</div>
    <div>{{ view.notice.detail }}</div>
  </div>
  <template v-else>
    <div class="rigsmith_totals" role="status">
      <span v-for="total in view.totals" :class="'rigsmith_' + total.severity">
        <i class="material-icons" aria-hidden="true">{{ icons[total.severity] }}</i>{{ total.text }}
      </span>
    </div>
    <ul class="list">
      <li v-for="row in view.rows" class="rigsmith_problem" :class="'rigsmith_' + row.severity" tabindex="0"
          @click="reveal(row.spot)" @keydown.enter.stop="reveal(row.spot)">
        <i class="material-icons" role="img" :aria-label="row.severity" :title="row.severity">{{ icons[row.severity] }}</i>
        <div>
          <div class="rigsmith_message">{{ row.message }}</div>
          <div class="rigsmith_trail">{{ row.spot.trail.join(' › ') }}</div>
          <div v-if="row.excerpt" class="rigsmith_excerpt"
            >{{ row.excerpt.before }}<mark>{{ row.excerpt.marked }}</mark>{{ row.excerpt.after }}</div>
          <div class="rigsmith_help">{{ row.help }}</div>
          <div class="rigsmith_rule">{{ row.rule }}</div>
        </div>
      </li>
      <li v-if="view.hidden" class="rigsmith_more">and {{ view.hidden }} more</li>
    </ul>
  </template>
</div>`;

/** Frozen, so that Vue does not go on to observe the editor's objects in it. */
function viewOf({ problems, notice }: Listing) {
  const totals = SEVERITIES.flatMap((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length;
    return count ? [{ severity, text: counted(count, severity) }] : [];
  });
  const rows = problems.slice(0, MOST_ROWS);
  return Object.freeze({ notice, totals, rows, hidden: problems.length - rows.length });
}

export function addProblemsPanel(workspace: Workspace): Deletable {
  const data = { view: viewOf({ problems: [] }), icons: ICONS };
  const style = Blockbench.addCSS(css);
  const panel = new Panel('rigsmith_problems', {
    name: 'Problems',
    icon: 'fact_check',
    condition: { modes: ['animate'] },
    growable: true,
    resizable: true,
    min_height: 160,
    default_position: {
      slot: 'right_bar',
      float_position: [0, 0],
      float_size: [360, 400],
      height: 400,
      sidebar_index: 9,
    },
    component: { template: TEMPLATE, data: () => data, methods: { reveal } },
  });
  const watcher = workspace.watch((state) => {
    data.view = viewOf(listingOf(state));
  });
  // A new panel is not shown until the editor next lays itself out.
  updateInterfacePanels();
  return {
    delete() {
      watcher.delete();
      panel.vue?.$destroy();
      panel.delete();
      style.delete();
    },
  };
}
