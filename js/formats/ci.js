import { printable, printableJson } from './text.js';
const fullText = ({ message, help }) => (help ? `${message}\n${help}` : message);
const escapeData = (text) => text.replaceAll('%', '%25').split('\n').map(printable).join('%0A');
const escapeProperty = (text) => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
/** Workflow commands, which GitHub Actions shows as annotations. */
export function formatGithub(report) {
    const annotation = (d) => {
        // GitHub's end column is inclusive, and it takes no columns for several lines.
        const columns = d.endLine === d.line ? `,col=${d.column},endColumn=${Math.max(d.column, d.endColumn - 1)}` : '';
        const properties = `file=${escapeProperty(d.file)},line=${d.line},endLine=${d.endLine}${columns},title=${escapeProperty(d.rule)}`;
        return `::${d.severity === 'note' ? 'notice' : d.severity} ${properties}::${escapeData(fullText(d))}\n`;
    };
    return report.diagnostics.map(annotation).join('');
}
function uriOf(file) {
    const [, drive = '', rest = ''] = /^([a-z]:(?=\/))?(.*)$/is.exec(file) ?? [];
    const encoded = rest.split('/').map(encodeURIComponent).join('/');
    return drive ? `file:///${drive}${encoded}` : rest.startsWith('/') ? `file://${encoded}` : encoded;
}
function physicalLocation(place) {
    const region = {
        startLine: place.line,
        startColumn: place.column,
        endLine: place.endLine,
        endColumn: place.endColumn,
    };
    return { artifactLocation: { uri: uriOf(place.file) }, region };
}
/** A SARIF 2.1.0 log. `rules` is `engine.rules()`. */
export function formatSarif(report, rules) {
    const indexes = new Map(rules.map((rule, index) => [rule.name, index]));
    const driver = {
        name: 'Rigsmith',
        version: RIGSMITH_VERSION,
        rules: rules.map((rule) => ({
            id: rule.name,
            shortDescription: { text: rule.summary },
            defaultConfiguration: { level: rule.severity },
        })),
    };
    const results = report.diagnostics.map((d) => ({
        ruleId: d.rule,
        ruleIndex: indexes.get(d.rule),
        level: d.severity,
        message: { text: fullText(d) },
        locations: [{ physicalLocation: physicalLocation(d) }],
        relatedLocations: d.related?.map((related) => ({
            message: { text: related.message },
            physicalLocation: physicalLocation(related),
        })),
    }));
    const runs = [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }];
    const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs };
    return `${printableJson(JSON.stringify(log, null, 2))}\n`;
}
