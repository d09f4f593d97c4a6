// The bindings as a whole file: importing it, saving it, editing its text, and converting an older one.
import { badCall } from '../../embedded.js';
import type { Engine } from '../../index.js';
import { guarded, saveFile, tell } from '../host.js';
import type { Bindings } from './store.js';

type Chosen = { name: string; content?: unknown };

/** A byte order mark is kept, like every other byte. */
function decode(name: string, bytes: ArrayBuffer): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {}
  return badCall(`${name} is not UTF-8 text, which is what the game reads`, 'Save it as UTF-8, and import it again');
}

export function importCompat(bindings: Bindings, imported: () => void): void {
  const take = ({ name, content }: Chosen): void => {
    const compat = decode(name, content as ArrayBuffer);
    bindings.change({ compat, name: name.replace(/\.json$/i, '') }, 'Import Moves compat file');
    if (!bindings.data.newer) imported();
  };
  Blockbench.import(
    { resource_id: 'rigsmith_json', type: 'Moves compat file', extensions: ['json'], readtype: 'buffer' },
    ([file]: Chosen[]) => void guarded('Nothing was imported', () => file && take(file)),
  );
}

export function saveCompat({ file }: Bindings, packPath: string): void {
  if (file) saveFile(packPath.replace(/.*\//, ''), 'json', 'Moves compat file', file.data);
}

export function convertOlder(bindings: Bindings, engine: Engine): void {
  const { file } = bindings;
  if (!file) return;
  const { text, diagnostics } = engine.migrate(file);
  bindings.change({ compat: text }, 'Convert bindings to format 2');
  tell('Converted to format 2', [
    ...diagnostics.map(({ line, message }) => `Line ${line}: ${message}.`),
    'Comments, and keys that mean nothing in the older layout, are not carried over. Undo brings the older file back.',
  ]);
}

const TEXT_TEMPLATE = `
<div class="rigsmith_compat_text">
  <textarea ref="text" v-model="text" class="code" spellcheck="false" wrap="off" aria-label="Compat file" @keydown.enter.stop></textarea>
  <div class="rigsmith_compat_faults" role="status">
    <div v-if="!faults.length" class="rigsmith_subtle">The game loads this file.</div>
    <a v-for="fault in faults" class="rigsmith_finding rigsmith_error" @click="select(fault)">Line {{ fault.line }}: {{ fault.message }}</a>
  </div>
</div>`;

type Spot = { line: number; column: number; endLine: number; endColumn: number };

function select(box: HTMLTextAreaElement, { line, column, endLine, endColumn }: Spot): void {
  const lines = box.value.split('\n');
  const offset = (row: number, at: number): number =>
    lines.slice(0, row - 1).reduce((sum, { length }) => sum + length + 1, at - 1);
  box.focus();
  box.setSelectionRange(offset(line, column), offset(endLine, endColumn));
  box.scrollTop = (box.scrollHeight * line) / lines.length - box.clientHeight / 2;
}

export function editText(bindings: Bindings, engine: Engine, packPath: string): void {
  const { file } = bindings;
  if (!file) return;
  // A text box has only one kind of line break, and no use for a byte order mark.
  const shown = file.data.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const data = { text: shown };
  const faults = () => {
    const project = engine.open([{ path: packPath, data: data.text }]);
    try {
      return project.check().diagnostics.filter(({ dropsFile }) => dropsFile);
    } finally {
      project.dispose();
    }
  };
  const methods = {
    select(this: { $refs: { text: HTMLTextAreaElement } }, spot: Spot) {
      select(this.$refs.text, spot);
    },
  };
  new Dialog({
    id: 'rigsmith_compat_text',
    title: 'Bindings as Text',
    width: 720,
    cancel_on_click_outside: false,
    component: { template: TEXT_TEMPLATE, data: () => data, computed: { faults }, methods } as never,
    onConfirm() {
      const compat = file.data.includes('\r\n') ? data.text.replaceAll('\n', '\r\n') : data.text;
      if (data.text !== shown) bindings.change({ compat }, 'Edit bindings as text');
    },
  }).show();
}
