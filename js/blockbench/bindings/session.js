// Where the author is in the bindings, and what each gesture in the panel does. It draws nothing.
import { badCall } from '../../embedded.js';
import { clipsOf, editOf } from './controls.js';
import { idOf, NEW_ITEM, place } from './fields.js';
import { FIRST_PAGE, pageOf } from './pages.js';
import { viewOf } from './view.js';
/** One for each open project. */
export class Session {
    search = '';
    onlySet = false;
    #page = FIRST_PAGE;
    #nextFault = 0;
    #clips;
    #last;
    #opened = new Map();
    #bindings;
    #reference;
    #state;
    constructor(bindings, reference, state) {
        this.#bindings = bindings;
        this.#reference = reference;
        this.#state = state;
    }
    view() {
        let form = this.#form();
        // An edit of the text, or an undo, can leave something other than a page at its path.
        if (form.file && !form.page?.fields) {
            this.#page = [];
            form = this.#form();
        }
        const { search, onlySet } = this;
        this.#clips = clipsOf(form, this.#clips);
        return viewOf(form, this.#page, this.#reference, { opened: this.#opened, search, onlySet, clips: this.#clips });
    }
    turnTo(page) {
        this.#page = page;
        this.search = '';
    }
    /** As in the game's commands, an id without a namespace is the game's own. */
    turnToItem(typed) {
        const id = typed.trim().toLowerCase().replaceAll(' ', '_');
        if (id)
            this.turnTo(['items', id.includes(':') ? id : `minecraft:${id}`]);
        this.onlySet = false;
    }
    toggle(row) {
        if (row.isPage)
            this.reveal(row.path);
        else if (row.open !== undefined)
            this.#opened.set(row.id, !row.open);
    }
    /** Turns to the field's page, and opens the rows that it is in. */
    reveal(field) {
        const { file } = this.#form();
        this.turnTo(file ? pageOf(place(file, [], this.#reference.keys), field) : []);
        for (let length = 1; length < field.length; length++)
            this.#opened.set(idOf(field.slice(0, length)), true);
    }
    /** Each call takes the next. */
    revealFault({ faults }) {
        const fault = faults[this.#nextFault++ % faults.length];
        if (fault)
            this.reveal(fault.field);
        return fault;
    }
    /** `name` is for the member that a map is to get. */
    enter(row, text, name = '') {
        const edit = row.control && editOf(row.control, text);
        if (!edit || !('path' in edit))
            return;
        const at = row.naming === 'new' ? row.path.length - 1 : -1;
        const path = edit.path.map((step, i) => (i === at ? name.trim() : step));
        if (at >= 0 && this.view().rows.some(({ id }) => id === idOf(path.slice(0, at + 1)))) {
            badCall(`"${name.trim()}" is there already`, 'Choose another name');
        }
        this.#bindings.edit({ ...edit, path });
        if (row.path.at(-1) !== NEW_ITEM && path.includes(NEW_ITEM) && row.control?.type !== 'clip') {
            this.#opened.set(row.id, true);
        }
    }
    add({ adds }) {
        if (!adds)
            return;
        this.#bindings.edit({ kind: 'set', path: adds.path, value: {} });
        for (const path of [adds.becomes, adds.becomes.slice(0, -1)])
            this.#opened.set(idOf(path), true);
    }
    rename({ path }, name) {
        if (name.trim())
            this.#bindings.edit({ kind: 'rename', path, to: name.trim() });
    }
    shift({ path }, kind) {
        this.#bindings.edit({ kind, path });
    }
    /** For the Problems panel. `show` brings the panel up at a field. */
    locate({ line, column, path }, show) {
        const steps = path.split('.').filter((step) => step && step !== 'animations');
        const isNested = steps.length > 1 && (steps[0] === 'item_groups' || steps[0] === 'items');
        const trail = steps.length > 0 ? steps.slice(isNested ? 1 : 0) : [`line ${line}`];
        const reveal = () => {
            const found = this.#form().diagnostics.find((other) => other.line === line && other.column === column);
            show(found?.field ?? []);
        };
        return { trail: ['Bindings', ...trail], reveal };
    }
    #form() {
        const { path } = this.#bindings.file ?? badCall('This project has no bindings');
        const [state, page] = [this.#state(), this.#page];
        if (this.#last?.state !== state || this.#last.page !== page) {
            this.#last = { state, page, form: state.project.compatForm(path, { page }) };
        }
        return this.#last.form;
    }
}
