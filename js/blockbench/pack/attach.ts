// Lets the author attach a pack to the open project: a folder or archives.
import { badCall } from '../../error.js';
import { readPaths } from '../../files/disk.js';
import { isArchive, isClutter, isJson } from '../../files/names.js';
import { readArchive, type SourceFile } from '../../index.js';
import { askForFolder, hostPath } from '../desktop/access.js';
import { guarded, on, together } from '../host.js';
import type { Workspace } from '../workspace.js';
import { Pack } from './pack.js';

type Chosen = { name: string; content?: unknown };

const FAILED = 'The pack was not attached';

function packOf(name: string, files: SourceFile[], places?: string[]): Pack {
  if (files.length === 0) badCall(`"${name}" has no JSON files`, 'Choose a pack, or a folder that holds packs');
  return new Pack(name, files, places);
}

async function readFolder(folder: string): Promise<Pack> {
  const path = hostPath();
  askForFolder(folder, 'Rigsmith reads the pack, to check and play it. It writes nothing there.');
  const above = path.dirname(folder).replaceAll(path.sep, '/').replace(/\/?$/, '/');
  const files = (await readPaths([folder])).map(({ location: _, ...file }) => ({
    ...file,
    path: file.path.startsWith(above) ? file.path.slice(above.length) : file.path,
  }));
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

function pickFolder(attach: Attach): void {
  if (isApp) {
    const folder = Blockbench.pickDirectory({ title: 'Attach a Pack', resource_id: 'rigsmith_pack' });
    if (folder) attach(() => readFolder(folder));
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

export function addPackActions(workspace: Workspace): Deletable {
  /** The author may change tabs while a pack is read, so the project is noted first. */
  const attacher = (): Attach => {
    const project = Project;
    return (read) => void guarded(FAILED, async () => workspace.attach(project, await read()));
  };
  const readAgain = (): void => {
    const [folder] = workspace.pack?.places ?? [];
    const project = Project;
    if (!folder) return;
    void guarded('The pack was detached', async () => {
      try {
        workspace.attach(project, await readFolder(folder));
      } catch (error) {
        workspace.attach(project, undefined);
        throw error;
      }
    });
  };
  const action = (id: string, name: string, icon: string, click: () => void, condition = () => Boolean(Project)) =>
    new Action(id, { name, icon, category: 'animation', condition, click });
  const choices = [
    action('rigsmith_attach_folder', 'Attach a Pack Folder…', 'folder_open', () => pickFolder(attacher())),
    action('rigsmith_attach_archive', 'Attach a Pack Archive…', 'folder_zip', () => pickArchives(attacher())),
    action('rigsmith_reload_pack', 'Read the Pack Again', 'refresh', readAgain, () =>
      Boolean(workspace.pack?.places[0]),
    ),
    action(
      'rigsmith_detach_pack',
      'Detach the Pack',
      'link_off',
      () => workspace.attach(Project, undefined),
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
  // Other programs change the pack while the editor is behind them, and the editor itself when it saves.
  window.addEventListener('focus', readAgain);
  return together(...choices, menu, on('select_project', readAgain), {
    delete: () => window.removeEventListener('focus', readAgain),
  });
}
