import { counted } from '../host.js';
import { idOf, place } from './fields.js';
import { listPages, pageOf } from './pages.js';
import { layOut } from './rows.js';
const VERDICTS = {
    loads: 'The game loads this file',
    dropped: 'The game drops this file',
    hidden: 'Another pack hides this file',
    unread: 'The game does not find this file',
};
function verdictOf({ verdict }, faults) {
    const text = VERDICTS[verdict];
    const drops = faults.filter(({ dropsFile }) => dropsFile).length;
    if (verdict !== 'loads')
        return { text, icon: 'error', tone: 'error', count: drops ? counted(drops, 'cause') : '' };
    return faults.length > 0
        ? { text, icon: 'warning', tone: 'warning', count: counted(faults.length, 'warning') }
        : { text, icon: 'check_circle', tone: 'sound', count: '' };
}
export function viewOf(form, path, { keys, groups }, outlook) {
    // The panel has its own words for the older layout.
    const findings = form.diagnostics.filter(({ rule }) => rule !== 'moves/older-layout');
    const faults = findings.filter((found) => (form.verdict === 'dropped' ? found.dropsFile : found.severity !== 'note'));
    const view = { verdict: verdictOf(form, faults), faults, older: form.older, page: idOf(path) };
    if (!form.file || !form.page)
        return { ...view, pages: [], hint: '', loose: findings, rows: [] };
    const file = place(form.file, [], keys);
    const page = place(form.page, path, keys);
    const shown = findings.filter(({ field }) => field.length === 0 || idOf(pageOf(file, field)) === view.page);
    const pages = listPages(file, path, findings);
    const items = page.key === 'group' ? groups.find(({ name }) => name === page.step)?.items : undefined;
    const hint = items?.length ? `Items such as ${items.slice(0, 4).join(', ')}.` : (page.row?.summary ?? '');
    return { ...view, pages, hint, ...layOut(page, shown, outlook) };
}
