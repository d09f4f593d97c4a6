// Lets the author attach a pack to the open project: a folder or archives.
import { badCall, bytesOf, isArchive, isClutter, isJson, messageOf, readStack } from '../../embedded.js';
import { readArchive, type SourceFile } from '../../index.js';
import { askForFolder, hostPath } from '../desktop/access.js';
import { guarded, on, tell, together } from '../host.js';
import type { Workspace } from '../workspace.js';
import { withLeanedPacks } from './leaned.js';
import { Pack } from './pack.js';

type Chosen = { name: string; content?: unknown };

const FAILED = 'The pack was not attached';

function packOf(name: string, files: SourceFile[], places?: string[]): Pack {
  if (files.length === 0) badCall(`"${name}" has no JSON files`, 'Choose a pack, or a folder that holds packs');
  return new Pack(name, files, places);
}

function isSame(a: SourceFile, b: SourceFile): boolean {
  const [first, second] = [bytesOf(a), bytesOf(b)];
  if (a.unreadable !== b.unreadable || a.layer !== b.layer || first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}

/** What has not changed since `earlier` stays the same object, so that nothing reads it again. */
async function readFolder(workspace: Workspace, folder: string, earlier?: Pack, prompts = true): Promise<Pack> {
  const path = hostPath();
  askForFolder(folder, 'Rigsmith reads the pack, to check and play it. It writes nothing there.', prompts);
  const above = path.dirname(folder).replaceAll(path.sep, '/').replace(/\/?$/, '/');
  const known = new Map(earlier?.files.map((file) => [file.path, file]));
  const own = (await readStack([folder])).files.map(({ location: _, ...read }) => ({
    ...read,
    path: read.path.startsWith(above) ? read.path.slice(above.length) : read.path,
  }));
  const { engine } = workspace;
  const files = (engine ? await withLeanedPacks(engine, own, above, prompts) : own).map((file) => {
    const before = known.get(file.path);
    return before && isSame(before, file) ? before : file;
  });
  if (earlier && files.length === known.size && files.every((file) => known.get(file.path) === file)) return earlier;
  return packOf(path.basename(folder), files, [folder]);
}

/** A browser gives the files of a folder as they are now, and no way to read them again. */
async function readUpload(chosen: File[]): Promise<Pack> {
  const wanted = chosen.filter(
    ({ name, webkitRelativePath: path }) => isJson(name) && !path.split('/').some(isClutter),
  );
  const files = wanted.map(async (file) => ({ path: file.webkitRelativePath, data: await file.arrayBuffer() }));
  return packOf(chosen[0]?.webkitRelativePath.split('/')[0] ?? '', await Promise.all(files));
}

async function readArchives(chosen: Chosen[]): Promise<Pack> {
  const stranger = chosen.find(({ name }) => !isArchive(name));
  if (stranger) badCall(`"${stranger.name}" is not a .zip, .mcpack or .mcaddon`);
  const read = chosen.map(({ name, content }) => readArchive(name, new Uint8Array(content as ArrayBuffer)));
  return packOf(chosen.map(({ name }) => name).join(', '), (await Promise.all(read)).flat());
}

type Attach = (read: () => Promise<Pack>) => void;

function pickFolder(workspace: Workspace, attach: Attach): void {
  if (isApp) {
    const folder = Blockbench.pickDirectory({ title: 'Attach a Pack', resource_id: 'rigsmith_pack' });
    if (folder) attach(() => readFolder(workspace, folder));
    return;
  }
  const input = Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true });
  input.addEventListener('change', () => attach(() => readUpload(Array.from(input.files ?? []))));
  input.click();
}

function pickArchives(attach: Attach): void {
  const options = {
    type: 'Pack',
    extensions: ['mcaddon', 'mcpack', 'zip'],
    multiple: true,
    resource_id: 'rigsmith_pack',
  };
  Blockbench.import({ ...options, readtype: 'buffer' }, (files: Chosen[]) => attach(() => readArchives(files)));
}

/** A folder is remembered on this computer, by the project's file. */
const memoryOf = ({ save_path, export_path }: ModelProject): string | undefined =>
  isApp && (save_path || export_path) ? `rigsmith_pack ${save_path || export_path}` : undefined;

function attachAndRemember(workspace: Workspace, project: ModelProject, pack: Pack | undefined): void {
  const key = memoryOf(project);
  if (key) localStorage.setItem(key, pack?.places[0] ?? '');
  workspace.attach(project, pack);
}

/** Reads an attached folder again, or the remembered one where that needs no question. */
async function catchUp(workspace: Workspace): Promise<void> {
  const [project, { pack }] = [Project, workspace];
  const key = project && memoryOf(project);
  const folder = pack ? pack.places[0] : key && localStorage.getItem(key);
  if (!folder) return;
  try {
    const read = await readFolder(workspace, folder, pack, false);
    if (read !== pack) workspace.attach(project, read);
  } catch (error) {
    if (!pack) return;
    workspace.attach(project, undefined);
    tell('The pack was detached', [messageOf(error)]);
  }
}

export function addPackActions(workspace: Workspace): Deletable {
  /** The author may change tabs while a pack is read, so the project is noted first. */
  const attacher = (): Attach => {
    const project = Project;
    return (read) => void guarded(FAILED, async () => attachAndRemember(workspace, project, await read()));
  };
  const readAgain = (): void => void catchUp(workspace);
  const action = (id: string, name: string, icon: string, click: () => void, condition = () => Boolean(Project)) =>
    new Action(id, { name, icon, category: 'animation', condition, click });
  const choices = [
    action('rigsmith_attach_folder', 'Attach a Pack Folder…', 'folder_open', () => pickFolder(workspace, attacher())),
    action('rigsmith_attach_archive', 'Attach a Pack Archive…', 'folder_zip', () => pickArchives(attacher())),
    action('rigsmith_reload_pack', 'Read the Pack Again', 'refresh', readAgain, () =>
      Boolean(workspace.pack?.places[0]),
    ),
    action(
      'rigsmith_detach_pack',
      'Detach the Pack',
      'link_off',
      () => attachAndRemember(workspace, Project, undefined),
      () => Boolean(workspace.pack),
    ),
  ];
  const menu = new Action('rigsmith_attach_pack', {
    name: 'Attach a Pack',
    description: 'Check and play this project together with the other files of its pack',
    icon: 'link',
    category: 'animation',
    condition: () => Boolean(Project),
    children: choices,
    click: (event) => new Menu(choices).open((event ?? window.event ?? document.body) as MouseEvent),
  });
  MenuBar.addAction(menu, 'animation');
  // Other programs change the pack while the editor is behind them. Changing tabs also selects a mode.
  window.addEventListener('focus', readAgain);
  return together(...choices, menu, on('select_mode', readAgain), {
    delete: () => window.removeEventListener('focus', readAgain),
  });
}
