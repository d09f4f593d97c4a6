// Reads the editor's text fields. After an import they may hold numbers, or nothing.
import { object, scalar, withoutEmpty } from './mapped-file.js';
export const textOf = (field) => String(field ?? '').trim();
/** The editor ends a statement for the author when it saves, so a missing `;` is no mistake in these fields. */
export function terminated(script) {
    const open = /[=;]/.test(script) && !/^[/@]|[;{]$/.test(script);
    return open ? `${script};` : script;
}
/** Each line of a script field is one entry in the file. */
export const entriesOf = (script) => script
    .split('\n')
    .map(textOf)
    .filter((line) => /[^\s;.]/.test(line))
    .map((line) => scalar(undefined, terminated(line)));
/** A sound or a particle. One that has no name yet is left out. */
export function effectOf(effect, locator, script, bound) {
    const members = [
        scalar('effect', textOf(effect)),
        scalar('locator', textOf(locator)),
        scalar('pre_effect_script', script),
        scalar('bind_to_actor', bound === false ? false : ''),
    ];
    return textOf(effect) ? [object(undefined, withoutEmpty(members))] : [];
}
