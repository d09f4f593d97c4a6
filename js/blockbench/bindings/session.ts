// Where the author is in the bindings, and what each gesture in the panel does. It draws nothing.
import { badCall } from '../../embedded.js';
import type { CompatForm, Diagnostic, FieldPath, MovesReference } from '../../index.js';
import type { Located, Workspace } from '../workspace.js';
import { type Clips, clipsOf, editOf } from './controls.js';
import { idOf, NEW_ITEM, place } from './fields.js';
import { FIRST_PAGE, firstWrittenPage, pageOf } from './pages.js';
import type { Finding, Row } from './rows.js';
import type { Bindings } from './store.js';
import { type View, viewOf } from './view.js';

/** One for each open project. */
export class Session {
  search = '';
  onlySet = false;
  #page = FIRST_PAGE;
  #nextFault = 0;
  #clips: Clips | undefined;
  #last: { edition: number; page: FieldPath; form: CompatForm } | undefined;
  readonly #opened = new Map<string, boolean>();
  readonly #bindings: Bindings;
  readonly #reference: MovesReference;
  readonly #workspace: Workspace;

  constructor(bindings: Bindings, reference: MovesReference, workspace: Workspace) {
    this.#bindings = bindings;
    this.#reference = reference;
    this.#workspace = workspace;
  }

  view(): View {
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

  /** Where an export puts the compat file. */
  packPath(): string {
    return this.#form().packPath;
  }

  turnTo(page: FieldPath): void {
    this.#page = page;
    this.search = '';
  }

  /** After an import, which an empty page would make look as if it had failed. */
  showWritten(): void {
    const { file } = this.#form();
    this.onlySet = true;
    if (file) this.turnTo(firstWrittenPage(place(file, [], this.#reference.keys)));
  }

  /** As in the game's commands, an id without a namespace is the game's own. */
  turnToItem(typed: string): void {
    const id = typed.trim().toLowerCase().replaceAll(' ', '_');
    if (id) this.turnTo(['items', id.includes(':') ? id : `minecraft:${id}`]);
    this.onlySet = false;
  }

  toggle(row: Row): void {
    if (row.isPage) this.reveal(row.path);
    else if (row.open !== undefined) this.#opened.set(row.id, !row.open);
  }

  /** Turns to the field's page, and opens the rows that it is in. */
  reveal(field: FieldPath): void {
    const { file } = this.#form();
    this.turnTo(file ? pageOf(place(file, [], this.#reference.keys), field) : []);
    for (let length = 1; length < field.length; length++) this.#opened.set(idOf(field.slice(0, length)), true);
  }

  /** Each call takes the next. */
  revealFault({ faults }: View): Finding | undefined {
    const fault = faults[this.#nextFault++ % faults.length];
    if (fault) this.reveal(fault.field);
    return fault;
  }

  /** `name` is for the member that a map is to get. */
  enter(row: Row, text: string, name = ''): void {
    const edit = row.control && editOf(row.control, text);
    if (!edit || !('path' in edit)) return;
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

  add({ adds }: Row): void {
    if (!adds) return;
    this.#bindings.edit({ kind: 'set', path: adds.path, value: {} });
    for (const path of [adds.becomes, adds.becomes.slice(0, -1)]) this.#opened.set(idOf(path), true);
  }

  rename({ path }: Row, name: string): void {
    if (name.trim()) this.#bindings.edit({ kind: 'rename', path, to: name.trim() });
  }

  shift({ path }: Row, kind: 'moveUp' | 'moveDown' | 'remove'): void {
    this.#bindings.edit({ kind, path });
  }

  /** For the Problems panel. `show` brings the panel up at a field. */
  locate({ line, column, path }: Diagnostic, show: (field: FieldPath) => void): Located {
    const steps = path.split('.').filter((step) => step && step !== 'animations');
    const isNested = steps.length > 1 && (steps[0] === 'item_groups' || steps[0] === 'items');
    const trail = steps.length > 0 ? steps.slice(isNested ? 1 : 0) : [`line ${line}`];
    const reveal = (): void => {
      const found = this.#form().diagnostics.find((other) => other.line === line && other.column === column);
      show(found?.field ?? []);
    };
    return { trail: ['Bindings', ...trail], reveal };
  }

  #form(): CompatForm {
    const { path } = this.#bindings.file ?? badCall('This project has no bindings');
    const [{ edition }, page] = [this.#workspace, this.#page];
    if (this.#last?.edition !== edition || this.#last.page !== page) {
      this.#last = { edition, page, form: this.#workspace.outline().compatForm(path, { page }) };
    }
    return this.#last.form;
  }
}
