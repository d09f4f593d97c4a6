// What the entries of File > Export share: the dialog, the place, progress, and what happens to a failure.
import { badCall, messageOf, writeExport } from '../embedded.js';
import {
  type Project as CoreProject,
  type Diagnostic,
  type Engine,
  type Export,
  plural,
  RigsmithError,
} from '../index.js';
import { askForFolder, hostPath } from './desktop/access.js';
import { afterDrawing, asFileName, guarded, saveFile, tell } from './host.js';
import type { PartFile, Workspace } from './workspace.js';

// biome-ignore lint/suspicious/noExplicitAny: each form has its own fields.
export type FormValues = Record<string, any>;

export type Form = Record<string, FormElementOptions | '_'>;

export interface ExportKind<Report> {
  id: string;
  /** As in "Export NAME". */
  name: string;
  icon: string;
  description: string;
  condition(): boolean;
  /** The fields of its dialog. */
  form?(): Form;
  /** Of the zip, without its ending. */
  fileName(values: FormValues): string;
  /** `project` holds the open project's file, with its textures. */
  make(project: CoreProject, values: FormValues, engine: Engine): Export<Report>;
  /** Lines for the message that ends it. */
  describe(report: Report): string[];
  /** Called when the dialog is confirmed and the export has been delivered. */
  done?(values: FormValues): void;
}

interface Place {
  zip: boolean;
  folder: string;
}

/** What is known of an export's place is kept on this computer and not in the project, which may be passed round. */
export const placeKey = (id: string): string => `${id} ${Project.save_path || Project.name}`;

function recallPlace(id: string): Place {
  try {
    return { zip: true, folder: '', ...JSON.parse(localStorage.getItem(placeKey(id)) ?? '{}') };
  } catch {
    return { zip: true, folder: '' };
  }
}

function placeFields(id: string): Form {
  const { zip, folder } = recallPlace(id);
  const options = { zip: 'A zip in the folder', folder: 'The folder itself' };
  return {
    rigsmith_folder: { label: 'Folder', type: 'folder', value: folder },
    rigsmith_as: { label: 'Write', type: 'select', options, value: zip ? 'zip' : 'folder' },
  };
}

/** Returns the lines that say where it went. */
async function deliver(id: string, exported: Export, name: string, values: FormValues): Promise<string[]> {
  if (!isApp) {
    saveFile(`${name}.zip`, 'zip', 'Zip Archive', await exported.zip());
    return [`${name}.zip has ${plural(exported.files.length, 'file')}.`];
  }
  const place: Place = { zip: values.rigsmith_as !== 'folder', folder: values.rigsmith_folder };
  const key = placeKey(id);
  askForFolder(place.folder, 'Rigsmith writes the export there. It replaces only what it wrote before.');
  const out = place.zip ? hostPath().join(place.folder, `${name}.zip`) : place.folder;
  const { written, unchanged, removed, notices } = await writeExport(exported, out, { zip: place.zip });
  localStorage.setItem(key, JSON.stringify(place));
  return [`${out}: ${written.length} written, ${unchanged.length} unchanged, ${removed.length} removed.`, ...notices];
}

/** The editor is held up while the core works, so the stage is drawn first. */
function progressDialog(title: string): { reach(stage: string, share: number): Promise<void> } & Deletable {
  const data = { stage: '', share: 0 };
  const dialog = new Dialog({
    id: 'rigsmith_progress',
    title,
    width: 400,
    buttons: [],
    // What follows the export acts on the open project, so that must not change meanwhile.
    cancel_on_click_outside: false,
    onCancel: () => false,
    component: {
      template: '<div class="rigsmith_progress" role="status">{{ stage }}<progress :value="share"></progress></div>',
      data: () => data,
    },
  });
  dialog.show();
  return {
    reach(stage, share) {
      Object.assign(data, { stage, share });
      return afterDrawing();
    },
    delete() {
      dialog.hide();
      dialog.delete();
    },
  };
}

function announce(workspace: Workspace, model: PartFile, diagnostics: Diagnostic[]): void {
  const { sources } = workspace.opened();
  const locate = (found: Diagnostic) => (found.file === model.path && model.locate?.(found)) || sources.locate(found);
  workspace.announce(diagnostics.map((finding) => ({ finding, located: locate(finding) })));
}

function refusal(error: unknown): string[] {
  const errors = error instanceof RigsmithError ? error.diagnostics.filter(({ severity }) => severity === 'error') : [];
  if (errors.length === 0) return [messageOf(error)];
  const shown = errors.slice(0, 3).map(({ message }) => message);
  return [
    `${plural(errors.length, 'error')} stopped the export. The Problems panel, in Animate, leads to each.`,
    ...shown,
  ];
}

async function runExport<Report>(workspace: Workspace, kind: ExportKind<Report>, values: FormValues): Promise<void> {
  if (isApp && !values.rigsmith_folder) badCall('No folder was chosen', 'Export again, and choose one');
  const { engine } = workspace.opened();
  const model = workspace.modelFile();
  const project = engine.open([model]);
  const progress = progressDialog(`Exporting ${kind.name}`);
  let exported: Export<Report> | undefined;
  let outcome: [title: string, lines: string[]];
  try {
    await progress.reach('Baking the animations…', 0.2);
    exported = kind.make(project, values, engine);
    await progress.reach(`Writing ${plural(exported.files.length, 'file')}…`, 0.7);
    const where = await deliver(kind.id, exported, asFileName(kind.fileName(values)), values);
    kind.done?.(values);
    announce(workspace, model, exported.diagnostics);
    const warnings = exported.diagnostics.filter(({ severity }) => severity === 'warning').length;
    const advice = warnings ? [`The Problems panel has ${plural(warnings, 'warning')} about it.`] : [];
    outcome = [`Exported ${kind.name}`, [...where, ...kind.describe(exported.report), ...advice]];
  } catch (error) {
    if (error instanceof RigsmithError) announce(workspace, model, error.diagnostics);
    outcome = ['Nothing was exported', refusal(error)];
  } finally {
    progress.delete();
    exported?.dispose();
    project.dispose();
  }
  tell(...outcome);
}

export function addExport<Report>(workspace: Workspace, kind: ExportKind<Report>): Deletable {
  const { id, name, icon, description } = kind;
  const run = (values: FormValues) => guarded('Nothing was exported', () => runExport(workspace, kind, values));
  const ask = (): void => {
    const form = { ...kind.form?.(), ...(isApp ? placeFields(id) : {}) };
    if (Object.keys(form).length === 0) return void run({});
    // The next dialog may only open once the editor has closed this one.
    const onConfirm = (values: FormValues): void => void setTimeout(() => run(values));
    new Dialog({ id, title: `Export ${name}`, form, onConfirm }).show();
  };
  const action = new Action(id, {
    name: `Export ${name}`,
    icon,
    description,
    category: 'file',
    condition: () => Boolean(Project) && kind.condition(),
    click: () => void guarded('Nothing was exported', ask),
  });
  MenuBar.addAction(action, 'file.export');
  return action;
}
