import { badCall } from './error.js';
import { parseSettings } from './settings.js';
/** An @ that a digit or nothing follows begins the tick. Any other, as in "@s", is a part of the text. */
function splitTick(given) {
    const [, text, tick] = /^(.*)@\s*([-+.\d][^@'"]*|)$/s.exec(given) ?? [];
    if (text === undefined || tick === undefined)
        return [given, 1];
    if (/^\d+$/.test(tick.trim()) && Number(tick) > 0)
        return [text, Number(tick)];
    return badCall(`"${tick}" in "${given}" is not a tick`, 'Write a whole number from 1 on; 20 ticks are a second');
}
/** Reads steps as the command's --set and --do take them: NAME=VALUE or an action, then perhaps @TICK. */
export function parseSteps(settings, actions = []) {
    return [
        ...settings.map(splitTick).map(([setting, tick]) => ({ tick, set: parseSettings([setting]) })),
        ...actions.map(splitTick).map(([action, tick]) => ({ tick, do: [action.trim()] })),
    ];
}
