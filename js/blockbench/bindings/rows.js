import { controlOf, edited } from './controls.js';
import { countSettings, hintOf, idOf, isList, isNew, mainOf, matches, sourceOf, spaced, startsWith, summaryOf, } from './fields.js';
/** The field that the row's control edits is not shown a second time. */
function partsOf(field) {
    if (isNew(field) || (field.row?.type === 'list' && !field.written))
        return [];
    const main = mainOf(field);
    return field.inner.flatMap((inner) => inner === main ? partsOf(inner) : inner.isPage && !inner.written ? [] : inner);
}
function labelOf({ step, row, owner }) {
    if (typeof step === 'string')
        return row && owner?.row?.type !== 'map' ? spaced(step) : step;
    return step < 0 ? `new ${row?.name}` : `${row?.name} ${step + 1}`;
}
function addsOf(field) {
    const item = isNew(field) ? field : field.written || field.row?.type !== 'list' ? undefined : field.inner.find(isNew);
    if (!item?.owner)
        return undefined;
    return { path: item.path, becomes: [...item.owner.path, item.owner.inner.length - 1] };
}
function originOf(field) {
    const target = edited(field);
    const combo = field.inner.find(({ step }) => step === 'variants');
    const inherited = target?.written ? undefined : (target?.inherited ?? combo?.inherited ?? field.inherited);
    return inherited ? sourceOf(inherited) : '';
}
function rowOf(field, depth, clips) {
    const control = controlOf(field, clips);
    const adds = control ? undefined : addsOf(field);
    const isNamed = !field.row || field.owner?.row?.type === 'map';
    const isRaw = field.value !== undefined && !field.fields;
    return {
        id: idOf(field.path),
        path: field.path,
        depth,
        label: labelOf(field),
        hint: hintOf(isNew(field) && field.owner ? field.owner : field),
        ...(isNamed && { naming: isNew(field) ? 'new' : 'written' }),
        written: field.written === true,
        ...(control && { control }),
        ...(adds && { adds }),
        summary: isRaw ? JSON.stringify(field.value) : summaryOf(field),
        settings: control ? countSettings(field) : 0,
        source: originOf(field),
        note: field.note ?? '',
        movable: field.written === true && !field.isPage && !!field.owner && isList(field.owner) && field.owner.inner.length > 2,
        isPage: field.isPage === true && field.written === true,
        findings: [],
    };
}
function rowsOf(field, depth, outlook) {
    const row = rowOf(field, depth, outlook.clips);
    const parts = partsOf(field);
    if (parts.length === 0)
        return [row];
    const isAction = field.owner?.key === 'animations';
    row.open = outlook.opened.get(row.id) ?? (isList(field) && row.written && !row.control && !isAction);
    return [row, ...(row.open ? parts.flatMap((part) => rowsOf(part, depth + 1, outlook)) : [])];
}
/** The sets that variables are written in mean nothing but their order. A new one joins the last. */
function variablesOf(page) {
    const sets = page.inner.filter(({ written }) => written);
    const last = sets.filter(({ fields }) => fields).at(-1) ?? page.inner.at(-1);
    const written = sets.flatMap((set) => (set.fields ? set.inner.filter((variable) => variable.written) : set));
    return [...written, ...(last?.inner.filter(isNew) ?? [])];
}
function sectionsOf(page) {
    if (page.key === 'variables')
        return [['', variablesOf(page)]];
    const lists = page.inner.filter(({ key, fields }) => key === 'animations' && fields);
    const actions = lists.flatMap(({ inner }) => inner);
    const rest = partsOf(page).filter((field) => !lists.includes(field) && (field.written || field.row?.type !== 'map'));
    if (lists.length === 0)
        return [['', rest]];
    return [
        ['Unknown to Moves', [...rest, ...actions].filter(({ row }) => !row)],
        ['Phases of the sequence', actions.filter(({ isPhase }) => isPhase)],
        ['Hands', actions.filter(({ row, isPhase }) => row?.held && !isPhase)],
        ['Body', actions.filter(({ row }) => row && !row.held)],
        ['Settings', rest.filter(({ row }) => row)],
    ];
}
/** A finding goes to the innermost row on its way, so that a closed row shows what is wrong inside it. */
function attach(rows, findings) {
    const byId = new Map(rows.map((row) => [row.id, row]));
    return findings.filter((finding) => {
        let length = finding.field.length;
        while (length > 0 && !byId.has(idOf(finding.field.slice(0, length))))
            length--;
        return !byId.get(idOf(finding.field.slice(0, length)))?.findings.push(finding);
    });
}
/** `findings` are those of the page. The ones that belong to no row are given back as `loose`. */
export function layOut(page, findings, outlook) {
    const words = spaced(outlook.search).trim().toLowerCase();
    const isShown = (field) => {
        if (findings.some((finding) => finding.dropsFile && startsWith(finding.field, field.path)))
            return true;
        return words ? matches(field, words) : !outlook.onlySet || field.written || isNew(field);
    };
    const rows = sectionsOf(page).flatMap(([heading, fields]) => {
        const section = fields.filter(isShown).flatMap((field) => rowsOf(field, 0, outlook));
        if (section[0] && heading)
            section[0].heading = heading;
        return section;
    });
    const loose = attach(rows, findings);
    return { rows, loose: words ? loose.filter(({ field }) => field.length <= page.path.length) : loose };
}
