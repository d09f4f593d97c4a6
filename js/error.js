/** Everything that the library throws on purpose. */
export class RigsmithError extends Error {
    name = 'RigsmithError';
    /** `content` when a file or an expression is at fault, and `call` when the way it was asked for is. */
    fault;
    /** The message without its remedy. */
    reason;
    help;
    diagnostics;
    constructor({ message, help = '', diagnostics = [], content = false }) {
        super(help ? `${message}. ${help}` : message);
        this.fault = content ? 'content' : 'call';
        this.reason = message;
        this.help = help;
        this.diagnostics = diagnostics;
    }
}
export function badCall(message, help = '') {
    throw new RigsmithError({ message, help });
}
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
