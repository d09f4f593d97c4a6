/** @internal */
export function formOf({ diagnostics, fieldsByPath, ...form }) {
    const fields = new Map(Object.entries(fieldsByPath));
    return { ...form, diagnostics: diagnostics.map((found) => ({ ...found, field: fields.get(found.path) ?? [] })) };
}
