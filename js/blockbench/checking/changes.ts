// Learns that the open project has changed.
import { on, together } from '../host.js';

/** Importing, switching tabs and undoing all change a project without finishing an edit. */
const CHANGES = [
  'load_animation',
  'load_animation_controller',
  'remove_animation',
  'load_project',
  'convert_format',
  'select_project',
  'select_no_project',
  'unselect_project',
  'update_project_settings',
];
const EDITS = ['finished_edit', 'undo', 'redo', 'load_undo_save'];

interface Fields {
  text?: string;
  controller?: { states: { blend_transition: number; blend_via_shortest_path: boolean }[] };
}

/** By panel: the fields that the editor writes into the project with no event at all. */
const SILENT_FIELDS: Record<string, (fields: Fields) => string | undefined> = {
  variable_placeholders: ({ text }) => text,
  animation_controllers: ({ controller }) =>
    controller?.states.map((state) => [state.blend_transition, state.blend_via_shortest_path]).join(),
};

/** `edited` is told what an edit names, and `changed` is called when anything may have changed. */
export function onChanges(changed: () => void, edited: (aspects: UndoAspects | undefined) => void): Deletable {
  const watchers = Object.entries(SILENT_FIELDS).map(([id, read]) => {
    const fields = Panels[id]?.inside_vue;
    const stop = fields?.$watch(() => read(fields as Fields), changed);
    return { delete: () => stop?.() };
  });
  return together(
    ...watchers,
    ...CHANGES.map((event) => on(event, changed)),
    ...EDITS.map((event) => on(event, ({ aspects }: { aspects?: UndoAspects }) => edited(aspects))),
  );
}
