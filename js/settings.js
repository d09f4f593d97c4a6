import { badCall } from './error.js';
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?f?$/i;
const EXAMPLES = `Write NAME=VALUE, as in q.is_baby=1 or "v.mode='run'"`;
function parseValue(name, value) {
    if (/^(['"]).*\1$/s.test(value))
        return value.slice(1, -1);
    if (/^(true|false)$/i.test(value))
        return value.toLowerCase() === 'true';
    const number = Number.parseFloat(value);
    if (NUMBER.test(value) && Number.isFinite(Math.fround(number)))
        return number;
    // A shell takes the quotes off v.mode='run', so a bare word is a string.
    if (/^[\p{L}_][^()']*$/u.test(value) && !/^(q|query|v|variable|math)\./i.test(value))
        return value;
    return badCall(`"${value}" is not a value for ${name}`, "Write a number such as 0.5, true or false, or a string such as 'run'");
}
/** Reads inputs as the command's --set takes them. A later one replaces an earlier one of its name. */
export function parseSettings(settings) {
    const entries = settings.map((setting) => {
        // A rig's input is an execute condition, which may have an = of its own. Its value is 0 or 1.
        const form = /^\s*[a-z]+ .*=\s*(0|1|true|false)\s*$/s.test(setting)
            ? /^(.*)=(.*)$/s
            : /^((?:'[^']*'|[^='])+)=(.*)$/s;
        const [, name, value] = form.exec(setting) ?? [];
        if (name === undefined || value === undefined)
            return badCall(`"${setting}" gives no value`, EXAMPLES);
        return [name.trim(), parseValue(name.trim(), value.trim())];
    });
    return Object.fromEntries(entries);
}
