// What the Bindings panel shows, from the core's form.
import type { CompatForm, FieldPath, MovesReference } from '../../index.js';
import { plural } from '../../index.js';
import { idOf, place } from './fields.js';
import { listPages, type PageGroup, pageOf } from './pages.js';
import { type Finding, layOut, type Outlook, type Row } from './rows.js';

export interface View {
  verdict: { text: string; icon: string; tone: 'error' | 'warning' | 'sound'; count: string };
  /** What the verdict leads to, the gravest first. */
  faults: Finding[];
  older: boolean;
  page: string;
  /** None when the file is not a JSON object. */
  pages: PageGroup[];
  hint: string;
  /** The findings that no row shows. */
  loose: Finding[];
  rows: Row[];
}

const VERDICTS: Record<CompatForm['verdict'], string> = {
  loads: 'The game loads this file',
  dropped: 'The game drops this file',
  hidden: 'Another pack hides this file',
  unread: 'The game does not find this file',
};

function verdictOf({ verdict }: CompatForm, faults: Finding[]): View['verdict'] {
  const text = VERDICTS[verdict];
  const drops = faults.filter(({ dropsFile }) => dropsFile).length;
  if (verdict !== 'loads') return { text, icon: 'error', tone: 'error', count: drops ? plural(drops, 'cause') : '' };
  return faults.length > 0
    ? { text, icon: 'warning', tone: 'warning', count: plural(faults.length, 'warning') }
    : { text, icon: 'check_circle', tone: 'sound', count: '' };
}

export function viewOf(form: CompatForm, path: FieldPath, { keys, groups }: MovesReference, outlook: Outlook): View {
  // The panel has its own words for the older layout.
  const findings = form.diagnostics.filter(({ rule }) => rule !== 'moves/older-layout');
  const faults = findings.filter((found) => (form.verdict === 'dropped' ? found.dropsFile : found.severity !== 'note'));
  const view = { verdict: verdictOf(form, faults), faults, older: form.older, page: idOf(path) };
  if (!form.file || !form.page) return { ...view, pages: [], hint: '', loose: findings, rows: [] };
  const file = place(form.file, [], keys);
  const page = place(form.page, path, keys);
  const shown = findings.filter(({ field }) => field.length === 0 || idOf(pageOf(file, field)) === view.page);
  const pages = listPages(file, path, findings);
  const items = page.key === 'group' ? groups.find(({ name }) => name === page.step)?.items : undefined;
  const hint = items?.length ? `Items such as ${items.slice(0, 4).join(', ')}.` : (page.row?.summary ?? '');
  return { ...view, pages, hint, ...layOut(page, shown, outlook) };
}
