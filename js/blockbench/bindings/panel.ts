// Draws the Bindings panel, and hands its gestures to the open project's session.
import { messageOf } from '../../embedded.js';
import type { FieldPath, MovesReference } from '../../index.js';
import { addPanel, guarded, showPanel, together } from '../host.js';
import type { Locator, Workspace } from '../workspace.js';
import { idOf } from './fields.js';
import { convertOlder, editText, importCompat, saveCompat } from './files.js';
import { NEW_ITEM_PAGE } from './pages.js';
import css from './panel.css';
import type { Row } from './rows.js';
import { Session } from './session.js';
import type { Bindings } from './store.js';
import { components, TEMPLATE } from './template.js';
import type { View } from './view.js';

const ID = 'rigsmith_bindings';

interface Notice {
  title: string;
  detail?: string;
  offers?: true;
}

const NONE: Notice = {
  title: 'This project has no bindings',
  detail:
    'They tell Punchy! Moves which clip to play when. File > New > Moves Player starts a project that has them. Any project that has them is checked and played as a Moves pack.',
  offers: true,
};
const NEWER: Notice = {
  title: 'A newer Rigsmith saved these bindings',
  detail: 'They are kept as they are. Update the plugin to see them.',
};

/** Vue draws in a microtask, which any timer follows. */
const afterVue = (work: () => void): void => void setTimeout(work);

type Typing = Event & { target: HTMLInputElement };

export class BindingsPanel implements Deletable {
  readonly #data = {
    notice: undefined as Notice | undefined,
    view: undefined as View | undefined,
    search: '',
    onlySet: false,
    /** What is being typed, which a redraw must not take away. */
    draft: { id: '', text: '' },
    newNames: {} as Record<string, string>,
  };
  readonly #sessions = new WeakMap<ModelProject, Session>();
  readonly #workspace: Workspace;
  readonly #bindings: Bindings;
  readonly #parts: Deletable;
  #reference: MovesReference | undefined;

  constructor(workspace: Workspace, bindings: Bindings) {
    this.#workspace = workspace;
    this.#bindings = bindings;
    this.#data.notice = NONE;
    const methods = { ...this.#browsing(), ...this.#editing(), ...this.#filing() };
    const locate: Locator = (found) =>
      found.file === bindings.file?.path ? this.#session.locate(found, (field) => this.#show(field)) : undefined;
    this.#parts = together(
      addPanel({
        id: ID,
        name: 'Bindings',
        icon: 'link',
        css,
        height: 420,
        // Below the list of clips, which leaves the right bar to the panels that are watched meanwhile.
        place: { slot: 'left_bar', attached_to: 'variable_placeholders' },
        template: TEMPLATE,
        components: components(),
        data: this.#data,
        methods,
      }),
      workspace.addLocator(locate),
      workspace.watch(() => this.#draw()),
    );
  }

  importFile(): void {
    importCompat(this.#bindings, () =>
      this.#act((session) => {
        session.showWritten();
        showPanel(ID);
        const view = session.view();
        if (view.verdict.tone === 'error') this.#scrollTo(session.revealFault(view)?.field ?? []);
      }),
    );
  }

  delete(): void {
    this.#parts.delete();
  }

  get #session(): Session {
    this.#reference ??= this.#workspace.started().movesReference();
    const session = this.#sessions.get(Project) ?? new Session(this.#bindings, this.#reference, this.#workspace);
    this.#sessions.set(Project, session);
    return session;
  }

  get #node(): HTMLElement | undefined {
    return Panels[ID]?.node;
  }

  #draw(): void {
    const { state } = this.#workspace;
    const fail = (error: unknown): Notice => ({ title: 'The bindings cannot be shown', detail: messageOf(error) });
    try {
      if (state.kind === 'failed') this.#data.notice = fail(state.error);
      else if (state.kind !== 'open') this.#data.notice = { title: 'Checking…' };
      else if (!this.#bindings.file) this.#data.notice = this.#bindings.data.newer ? NEWER : NONE;
      else {
        if (!this.#sessions.has(Project)) Panels[ID]?.getHostPanel?.()?.selectTab(Panels[ID]);
        const session = this.#session;
        // Frozen, so that Vue does not observe thousands of fields.
        const view = Object.freeze(session.view());
        Object.assign(this.#data, { view, notice: undefined, search: session.search, onlySet: session.onlySet });
        afterVue(() => this.#hint(this.#node?.querySelector('.rigsmith_binding:hover') ? undefined : view.hint));
      }
    } catch (error) {
      this.#data.notice = fail(error);
      this.#workspace.recoverFrom(error);
    }
  }

  #act(gesture: (session: Session) => unknown): void {
    void guarded('The bindings were not changed', () => gesture(this.#session));
    this.#draw();
  }

  /** Not through Vue, which would draw every row again for each move of the mouse. */
  #hint(text: string | undefined): void {
    const node = this.#node?.querySelector('.rigsmith_hint');
    if (node && text !== undefined) node.textContent = text;
  }

  #show(field: FieldPath): void {
    showPanel(ID);
    this.#act((session) => session.reveal(field));
    this.#scrollTo(field);
  }

  /** To the innermost row on the way to the field; else to the top. */
  #scrollTo(field: FieldPath): void {
    const way = field.map((_, i) => idOf(field.slice(0, i + 1)));
    afterVue(() => {
      const rows = Array.from(this.#node?.querySelectorAll<HTMLElement>('.rigsmith_binding') ?? []);
      const row = rows.filter(({ dataset }) => way.includes(dataset.field ?? '')).pop();
      const list = this.#node?.querySelector('.rigsmith_scroll');
      if (list) list.scrollTop = row ? row.offsetTop - Math.max(0, list.clientHeight - row.offsetHeight) / 2 : 0;
      row?.animate([{ backgroundColor: 'var(--color-selected)' }, {}], 1500);
    });
  }

  #askForItem(): void {
    const form = { id: { label: 'Item id', type: 'text', placeholder: 'minecraft:diamond_sword' } } as const;
    const onConfirm = ({ id }: { id: string }): void => this.#act((session) => session.turnToItem(id));
    new Dialog({ id: 'rigsmith_item', title: 'Bindings of One Item', form, onConfirm } as never).show();
  }

  #browsing() {
    const data = this.#data;
    return {
      // A letter that picks from a drop-down must not also be a shortcut of the editor. Undo still is.
      keepKey: (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.stopPropagation(),
      hint: (text: string) => this.#hint(text),
      toggle: (row: Row) => this.#act((session) => session.toggle(row)),
      find: ({ target }: Typing) => this.#act((session) => Object.assign(session, { search: target.value })),
      filter: () => this.#act((session) => Object.assign(session, { onlySet: !session.onlySet })),
      turn: ({ target }: Typing) => {
        if (target.value === NEW_ITEM_PAGE) this.#askForItem();
        else this.#act((session) => session.turnTo(JSON.parse(target.value)));
        target.value = data.view?.page ?? '';
        this.#scrollTo([]);
      },
      showFault: () =>
        this.#act((session) => this.#scrollTo((data.view && session.revealFault(data.view))?.field ?? [])),
    };
  }

  #editing() {
    const data = this.#data;
    /** The box goes back to what the file has, which it then shows even if the edit was refused. */
    const commit = ({ target }: Typing, was: string, edit: (session: Session, text: string) => void): void => {
      const text = target.value;
      data.draft = { id: '', text: '' };
      target.value = was;
      this.#act((session) => edit(session, text));
    };
    return {
      typed: (id: string, text: string) => (data.draft.id === id ? data.draft.text : text),
      type: (id: string, { target }: Typing) => Object.assign(data.draft, { id, text: target.value }),
      isLocked: (row: Row) => data.view?.older || (row.naming === 'new' && !data.newNames[row.id]?.trim()),
      enter: (row: Row, event: Typing) =>
        commit(event, row.control?.text ?? '', (session, text) => {
          session.enter(row, text, data.newNames[row.id]);
          data.newNames = {};
        }),
      rename: (row: Row, event: Typing) => commit(event, row.label, (session, text) => session.rename(row, text)),
      add: (row: Row) => this.#act((session) => session.add(row)),
      shift: (row: Row, kind: Parameters<Session['shift']>[1]) => this.#act((session) => session.shift(row, kind)),
    };
  }

  #filing() {
    const bindings = this.#bindings;
    const withEngine = (work: typeof editText) => () =>
      this.#act((session) => work(bindings, this.#workspace.started(), session.packPath()));
    const save = () => this.#act((session) => saveCompat(bindings, session.packPath()));
    const items = [
      'rigsmith_export_moves',
      '_',
      'rigsmith_import_compat',
      { id: 'save_compat', name: 'Save Compat File', icon: 'save', click: save },
      { id: 'edit_text', name: 'Edit as Text', icon: 'code', click: withEngine(editText) },
      '_',
      {
        id: 'remove',
        name: 'Remove All Bindings',
        icon: 'delete',
        click: () => bindings.data.write(undefined, 'Remove bindings'),
      },
    ];
    return {
      begin: () => this.#act(() => bindings.change({}, 'Add bindings')),
      importFile: () => this.importFile(),
      convert: withEngine(convertOlder),
      editText: withEngine(editText),
      showMenu: ({ currentTarget }: Event) => new Menu(ID, items as never).open(currentTarget as HTMLElement),
    };
  }
}
