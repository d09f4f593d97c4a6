import { logOf, placeOf, repeatsOf, titleOf, wordingOf } from './events.js';
import { formatGraphText } from './graph.js';
import { canDraw, formatGraphSvg } from './graph-svg.js';
import { busyFirst, formatLanes } from './lanes.js';
import { CHANNELS } from './samples.js';
import { describeCoverage } from './scenarios.js';
import { escapeXml } from './text.js';
import { helpOf, poseRows } from './trace.js';
const MOST_ROWS = 5000;
const STYLE = `
:root { color-scheme: light dark; --text: #1c2333; --soft: #5d6678; --rule: #dde1e8; --page: #fff; --shade: #f4f6fa; --bar: 84%; }
@media (prefers-color-scheme: dark) {
  :root { --text: #e4e8f0; --soft: #9aa3b5; --rule: #333a49; --page: #161a22; --shade: #1e2430; --bar: 30%; }
  figure svg { filter: invert(0.9) hue-rotate(180deg); }
}
body { margin: 0 auto; padding: 8px 32px 48px; max-width: 1500px; font: 14px/1.45 system-ui, sans-serif; color: var(--text); background: var(--page); }
h1 { font-size: 20px; margin-bottom: 4px; overflow-wrap: anywhere; }
h2 { font-size: 16px; margin: 32px 0 8px; }
nav a { margin-right: 14px; color: var(--soft); }
code, pre, .label, .bar { font: 12px/1.5 ui-monospace, Menlo, Consolas, monospace; }
small, .soft { color: var(--soft); }
.notice { margin: 8px 0; padding: 6px 10px; border-left: 3px solid #d98e04; background: var(--shade); }
.row { display: flex; min-height: 20px; }
.row:hover { background: var(--shade); }
.label { flex: 0 0 min(300px, 30%); box-sizing: border-box; padding-right: 10px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; align-self: center; }
.track { flex: 1; position: relative; }
.axis { height: 38px; position: sticky; top: 0; z-index: 1; background: var(--page); border-bottom: 1px solid var(--soft); }
.axis span { position: absolute; transform: translateX(-50%); text-align: center; line-height: 1.2; top: 2px; }
.axis small { display: block; white-space: nowrap; }
.lane { min-height: 28px; border-top: 1px solid var(--rule); }
.lane .label { font-weight: bold; }
.steady { min-height: 24px; }
.steady .label { font-weight: normal; }
.steady .bar { line-height: 17px; color: var(--soft); background: var(--shade); box-shadow: none; }
.clip .label { padding-left: 14px; color: var(--soft); }
.bar { position: absolute; top: 3px; bottom: 3px; min-width: 2px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; text-indent: 5px; line-height: 21px; background: hsl(var(--hue) 65% var(--bar)); box-shadow: inset 1px 0 hsl(var(--hue) 55% 48%); }
.clip .bar { top: 6px; bottom: 6px; }
.mark { position: absolute; top: 4px; bottom: 4px; width: 5px; margin-left: -2.5px; border-radius: 2px; background: var(--kind, #3b6fd4); }
.kind-set, .kind-do { --kind: #0e8f7e; }
.kind-skipped, .kind-conflict { --kind: #c77d00; }
.kind-error { --kind: #d93636; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: 4px 14px 4px 0; }
th { border-bottom: 1px solid var(--soft); }
td code, td small { overflow-wrap: anywhere; }
tr[id], .plain tr { border-top: 1px solid var(--rule); scroll-margin-top: 30vh; }
tr:target { background: hsl(50 90% var(--bar)); }
.kind { font-weight: 600; color: var(--kind, inherit); }
.log td:nth-child(n + 3) { width: 46%; }
summary { cursor: pointer; padding: 4px 0; }
figure { margin: 4px 0 16px; overflow: auto; }
figure svg { border: 1px solid #dde1e8; border-radius: 6px; }
`;
const code = (text) => `<code>${escapeXml(text)}</code>`;
const below = (text) => (text ? `<br><small>${escapeXml(text)}</small>` : '');
const head = (names) => `<tr>${names.map((name) => `<th>${name}</th>`).join('')}</tr>`;
function table(names, rows) {
    const body = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`);
    return rows.length > 0 ? ['<table class="plain">', head(names), ...body, '</table>'].join('\n') : '';
}
const controlTable = (name, controls) => table([name, ''], controls.map((control) => [code(control.name), escapeXml(helpOf(control))]));
function logTable(listed, left) {
    const rows = listed.map((entry, index) => {
        const { tick, kind } = entry.event;
        const { what, where, why } = wordingOf(entry.event);
        const first = tick !== listed[index - 1]?.event.tick;
        return (`<tr${first ? ` id="tick-${tick}"` : ''}><td>${first ? tick : ''}</td><td class="kind kind-${escapeXml(kind)}">${escapeXml(kind)}</td>` +
            `<td>${code(what)}${below(where)}${below(repeatsOf(entry))}</td><td>${escapeXml(why)}${below(placeOf(entry.event))}</td></tr>`);
    });
    if (rows.length === 0)
        return '<p class="soft">Nothing happened.</p>';
    const more = left > 0 ? `<p class="notice">${left} later events are left out here. The JSON has them all.</p>` : '';
    return ['<table class="log">', head(['Tick', 'Kind', 'What', 'Why']), ...rows, '</table>', more].join('\n');
}
const ownCoverage = (graph, { coverage }) => coverage.filter(({ owner }) => owner === graph.controller);
const hasMoved = (graph, trace) => ownCoverage(graph, trace).some(({ kind, count }) => kind === 'transition' && count > 0);
/** A controller that never changed its state starts folded, so that the ones that did are in view. */
async function graphFigure(graph, trace) {
    const own = ownCoverage(graph, trace);
    const open = trace.graphs.length === 1 || hasMoved(graph, trace);
    const picture = !canDraw(graph)
        ? `<pre>${formatGraphText(graph).split('\n').map(escapeXml).join('\n')}</pre>`
        : (await formatGraphSvg(graph, { coverage: own })).replace(/ xmlns="[^"]*"/, '');
    const summary = `${code(graph.controller)} <small>reached ${describeCoverage(own) || 'nothing'}</small>`;
    return `<details${open ? ' open' : ''}><summary>${summary}</summary><figure>${picture}</figure></details>`;
}
export async function formatTraceHtml(trace, { fold = true } = {}) {
    const log = logOf(trace, fold);
    const listed = log.slice(0, MOST_ROWS);
    const graphs = busyFirst(trace.graphs, (graph) => hasMoved(graph, trace));
    const figures = await Promise.all(graphs.map((graph) => graphFigure(graph, trace)));
    const sections = Object.entries({
        Timeline: formatLanes(trace, listed),
        States: figures.join('\n'),
        Events: logTable(listed, log.length - listed.length),
        Pose: table(['bone', ...CHANNELS], poseRows(trace).map((cells) => cells.map(code))),
        Inputs: controlTable('--set', trace.inputs) + controlTable('--do', trace.actions),
    }).filter(([, content]) => content);
    const notices = [
        ...trace.diagnostics
            .filter(({ severity }) => severity === 'error')
            .map((error) => `Error: ${error.message} (${placeOf(error)})`),
        ...trace.notices.map(({ message }) => message),
    ];
    return [
        '<!doctype html>',
        '<html lang="en">',
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
        `<title>${escapeXml(titleOf(trace))}</title>`,
        `<style>${STYLE}</style>`,
        `<h1>${escapeXml(titleOf(trace))}</h1>`,
        `<nav>${sections.map(([name]) => `<a href="#${name.toLowerCase()}">${name}</a>`).join('')}</nav>`,
        ...notices.map((notice) => `<p class="notice">${escapeXml(notice)}</p>`),
        ...sections.map(([name, content]) => `<h2 id="${name.toLowerCase()}">${name}</h2>\n${content}`),
        `<p class="soft">Simulated by Rigsmith ${RIGSMITH_VERSION} with seed ${trace.seed}, not recorded in the game.</p>`,
        '</html>\n',
    ].join('\n');
}
