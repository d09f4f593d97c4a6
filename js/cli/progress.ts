// A line on a terminal that says what is being done. Whatever is printed next takes its place.
import type { Progress } from '../node.js';
import { obeysCodes, showStatus, stderr } from './terminal.js';

const REDRAW_MS = 100;

/** For work that is one call into the core, and so cannot be counted. */
export const announce = (work: string): void => showStatus(`${work}...`);

/** Stays silent while the work is quick. Undefined where nobody would see it. */
export function counter(work: string, things: string): Progress | undefined {
  if (!obeysCodes(stderr)) return undefined;
  let drawn = Date.now();
  return (done, total) => {
    if (Date.now() - drawn < REDRAW_MS) return;
    drawn = Date.now();
    showStatus(`${work}: ${done}${total === undefined ? '' : ` of ${total}`} ${things}`);
  };
}
