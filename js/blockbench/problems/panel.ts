// Draws the Problems panel.
import type { Severity } from '../../index.js';
import { plural } from '../../index.js';
import { addPanel, guarded, showPanel, together } from '../host.js';
import type { Workspace, WorkspaceState } from '../workspace.js';
import { addBadge } from './badge.js';
import { type Listing, listingOf, type Problem, SEVERITIES } from './listing.js';
import css from './panel.css';

const ID = 'rigsmith_problems';
const ICONS: Record<Severity, string> = { error: 'error', warning: 'warning', note: 'info' };

const TEMPLATE = `
<div class="rigsmith_panel rigsmith_problems">
  <div v-if="view.notice" class="rigsmith_notice" role="status">
    <i class="material-icons" aria-hidden="true">{{ view.notice.icon }}</i>
    <div class="rigsmith_title">{{ view.notice.title }}</div>
    <div>{{ view.notice.detail }}</div>
  </div>
  <ul v-else class="list rigsmith_scroll">
    <li v-for="row in view.rows" class="rigsmith_problem" :tabindex="row.reveal && 0"
        :class="['rigsmith_' + row.severity, { rigsmith_leads: row.reveal, rigsmith_chosen: row === view.chosen }]"
        @click="reveal(row)" @keydown.enter.stop="reveal(row)">
      <i class="material-icons" role="img" :aria-label="row.severity" :title="row.severity">{{ icons[row.severity] }}</i>
      <div>
        <div class="rigsmith_message">{{ row.message }}</div>
        <div class="rigsmith_subtle rigsmith_trail">{{ row.trail.join(' › ') }}</div>
        <div v-if="row.excerpt" class="rigsmith_code rigsmith_excerpt"
          >{{ row.excerpt.before }}<mark>{{ row.excerpt.marked }}</mark>{{ row.excerpt.after }}</div>
        <span class="rigsmith_help">{{ row.help }}</span>
        <span class="rigsmith_subtle rigsmith_rule">{{ row.rule }}</span>
      </div>
    </li>
    <li v-if="view.hidden" class="rigsmith_subtle rigsmith_more">and {{ view.hidden }} more</li>
  </ul>
  <div class="rigsmith_bar rigsmith_footer">
    <span v-for="total in view.totals" class="rigsmith_total" :class="'rigsmith_' + total.severity" role="status"
        :title="total.text" :aria-label="total.text">
      <i class="material-icons" aria-hidden="true">{{ icons[total.severity] }}</i>{{ total.count }}
    </span>
    <button v-if="view.attaches" class="rigsmith_button rigsmith_pack" @click="attach($event)"
        title="Check and play this project together with the other files of its pack">
      <i class="material-icons" aria-hidden="true">link</i><span>{{ view.pack || 'Attach a pack…' }}</span>
    </button>
    <span class="rigsmith_subtle rigsmith_engine" :title="view.engine.detail">{{ view.engine.name }}</span>
  </div>
</div>`;

function engineOf({ engine, addonRefusal }: Workspace): { name: string; detail: string } {
  if (!engine) return { name: '', detail: '' };
  if (engine.backend === 'native')
    return { name: 'Native addon', detail: 'Rigsmith plays and exports with its native addon' };
  return addonRefusal
    ? { name: 'WebAssembly (addon refused)', detail: `The addon was not loaded: ${addonRefusal}` }
    : { name: 'WebAssembly', detail: "Rigsmith's engine runs as WebAssembly" };
}

/** A problem in the pack gets another trail, and another place in the list, when a click imports its clip. */
function sameAs(last: Problem, problems: Problem[]): Problem | undefined {
  const alike = problems.filter(({ message }) => message === last.message);
  return (
    alike.find(({ trail }) => trail.join() === last.trail.join()) ??
    alike.find(({ trail }) => trail[0] === last.trail[0])
  );
}

/** Frozen, so that Vue does not go on to observe the editor's objects in it. */
function viewOf(workspace: Workspace, state: WorkspaceState, { problems, totals, notice }: Listing, last?: Problem) {
  const present = SEVERITIES.filter((severity) => totals[severity] > 0);
  return Object.freeze({
    notice,
    totals: present.map((severity) => ({
      severity,
      count: totals[severity],
      text: plural(totals[severity], severity),
    })),
    rows: problems,
    chosen: last && sameAs(last, problems),
    hidden: totals.error + totals.warning + totals.note - problems.length,
    attaches: state.kind === 'open' ? state.target !== 'rig' : Boolean(workspace.pack),
    pack: workspace.pack?.name,
    engine: engineOf(workspace),
  });
}

export function addProblemsPanel(workspace: Workspace): Deletable {
  const data = { view: {} as ReturnType<typeof viewOf>, icons: ICONS };
  // What a problem leads to may have been deleted since it was listed.
  const reveal = (listed: Problem) =>
    guarded('Rigsmith cannot show this problem', () => {
      workspace.current();
      const row = data.view.rows.includes(listed) ? listed : sameAs(listed, data.view.rows);
      data.view = Object.freeze({ ...data.view, chosen: row?.reveal && row });
      return row?.reveal?.();
    });
  const badge = addBadge(reveal);
  let announced: unknown;
  const watcher = workspace.watch((state) => {
    if (state.kind === 'open' && state.announced !== announced) {
      announced = state.announced;
      if (state.announced.some(({ finding }) => finding.severity !== 'note')) showPanel(ID);
    }
    const listing = listingOf(state, workspace.pack?.name);
    const { chosen } = data.view;
    data.view = viewOf(workspace, state, listing, chosen);
    if (data.view.chosen && data.view.chosen.trail.join() !== chosen?.trail.join()) {
      requestAnimationFrame(() =>
        Panels[ID]?.node.querySelector('.rigsmith_chosen')?.scrollIntoView({ block: 'nearest' }),
      );
    }
    badge.show(listing.problems);
  });
  const methods = {
    reveal,
    attach: (event: Event) => (BarItems.rigsmith_attach_pack as Action).trigger(event),
  };
  const look = { name: 'Problems', icon: 'fact_check', template: TEMPLATE, css, height: 380 };
  const panel = addPanel({ id: ID, ...look, data, methods });
  // Not through Vue, which would draw every row again.
  const busy = workspace.watchBusy((is) => Panels[ID]?.node.setAttribute('aria-busy', String(is)));
  return together(badge, watcher, panel, busy);
}
