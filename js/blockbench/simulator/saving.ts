// Saves a run as a scenario: one that names the author's files, or one in a zip with a copy of what was played.
import { withSlashes, zipFiles } from '../../embedded.js';
import { type Engine, formatScenario, type OutputFile, type ScenarioFile, type SourceFile } from '../../index.js';
import { hostPath } from '../desktop/access.js';
import { asFileName, guarded, saveFile } from '../host.js';
import { projectName } from '../source/model.js';
import type { OpenState, Workspace } from '../workspace.js';
import type { Run } from './run.js';

const TITLE = 'Save the Run as a Scenario';

/** The run so far, without what was given for the next tick, as a scenario that those files pass. */
function record(engine: Engine, files: readonly SourceFile[], { simulation, steps, tick }: Run): ScenarioFile {
  const project = engine.open(files);
  try {
    const again = project.simulate({ entity: simulation.entity, side: simulation.side });
    again.run(
      tick,
      steps.filter((step) => step.tick <= tick),
    );
    const scenario = again.toScenario([]);
    again.dispose();
    return scenario;
  } finally {
    project.dispose();
  }
}

/** Whether the attached pack plays like the run, without the edits that are only in the editor. */
function isSavedIn(engine: Engine, files: readonly SourceFile[], scenario: ScenarioFile): boolean {
  const project = engine.open(files);
  const reading = engine.scenario({ path: 'run.scenario.json', data: formatScenario({ ...scenario, packs: ['.'] }) });
  const { passed } = reading.test(project);
  for (const handle of [project, reading]) handle.dispose();
  return passed;
}

/** An archive becomes a folder, and no part leads out of the zip. */
const tidied = (path: string): string =>
  path
    .replace(/\.(\w+)!\//g, '_$1/')
    .split('/')
    .filter((part) => /[^.]/.test(part))
    .join('/');

async function saveCopy(engine: Engine, played: readonly SourceFile[], run: Run, name: string): Promise<void> {
  const layers = [...new Set(played.map(({ layer = 0 }) => layer))].sort((a, b) => a - b);
  const folderOf = (index: number): string => (layers.length > 1 ? `files/${index + 1}` : 'files');
  const files = played
    .filter(({ unreadable }) => !unreadable)
    .map(({ path, location = path, data, layer = 0, named = false }) => {
      const index = layers.indexOf(layer);
      const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : new Uint8Array(data);
      return { path: `${folderOf(index)}/${tidied(location)}`, data: bytes, layer: index, named };
    });
  // In a folder, the command passes over a project that is not meant for a data pack.
  const packs = run.simulation.player === 'rig' ? files.map(({ path }) => path) : layers.map((_, i) => folderOf(i));
  const scenario = formatScenario({ ...record(engine, files, run), packs });
  const entries: OutputFile[] = [{ path: `${name}.scenario.json`, data: new TextEncoder().encode(scenario) }, ...files];
  saveFile(`${name}.zip`, 'zip', 'Zip Archive', await zipFiles(entries));
}

/** Only the desktop app tells where the file goes, so only there can an absolute path become one from that place. */
function saveLinked(scenario: ScenarioFile, paths: string[], name: string): void {
  const write = (_: unknown, file: string): void => {
    const { dirname, isAbsolute, relative } = hostPath();
    const packs = paths.map((path) => (isAbsolute(path) ? withSlashes(relative(dirname(file), path)) || '.' : path));
    Blockbench.writeFile(file, { content: formatScenario({ ...scenario, packs }) });
  };
  Blockbench.export({
    resource_id: 'rigsmith_scenario',
    type: 'Rigsmith Scenario',
    name: `${name}.scenario.json`,
    extensions: ['json'],
    savetype: 'text',
    content: formatScenario({ ...scenario, packs: paths }),
    ...(isApp && { custom_writer: write }),
  });
}

/** The author's files that the scenario could play, and whether they play like the run already. */
function ownFiles({ pack }: Workspace, { target, engine }: OpenState, played: SourceFile[], scenario: ScenarioFile) {
  if (target === 'rig') return { paths: [Project.save_path || (played[0]?.path ?? '')], saved: Project.saved };
  const roots = new Set(pack?.files.map(({ path }) => path.replace(/!?\/.*/s, '')));
  const paths = [...(pack?.places.length ? pack.places : roots)];
  if (target === 'moves') {
    const saved = Project.saved && Boolean(Project.save_path);
    return { paths: [...paths, Project.save_path || `${projectName()}.bbmodel`], saved };
  }
  return { paths, saved: pack !== undefined && isSavedIn(engine, pack.files, scenario) };
}

interface Answers {
  name: string;
  plays: 'own' | 'copy';
  paths: string;
}

const HELP = {
  saved: 'The scenario fails when a later edit changes what happens. Run it with `rigsmith test`.',
  unsaved:
    'The run has edits that are not in these files yet. The scenario passes once you have saved or exported them.',
  copy: 'Unpack the zip, and run `rigsmith test` on its folder.',
};

export function askToSave(workspace: Workspace, run: Run): void {
  const state = workspace.opened();
  const played = workspace.playableFiles();
  const scenario = record(state.engine, played, run);
  const { paths, saved } = ownFiles(workspace, state, played, scenario);
  const isOwn = ({ plays }: Answers): boolean => plays === 'own';
  const save = async (answers: Answers): Promise<void> => {
    const name = asFileName(answers.name.replace(/\.scenario\.json$/i, '')).trim() || 'run';
    const own = answers.paths.split('\n').flatMap((line) => line.trim() || []);
    if (!isOwn(answers)) return saveCopy(state.engine, played, run, name);
    if (own.length === 0) throw new Error('Name a pack or a file for the scenario to play');
    saveLinked(scenario, own, name);
  };
  new Dialog({
    id: 'rigsmith_save_scenario',
    title: TITLE,
    form: {
      name: {
        label: 'Name',
        type: 'text',
        value: (state.target === 'bedrock' && /\w+(?=,|$)/.exec(run.simulation.entity)?.[0]) || projectName(),
      },
      plays: {
        label: 'It plays',
        type: 'select',
        value: saved ? 'own' : 'copy',
        options: { own: 'My files', copy: 'A copy of the files, in a zip' },
      },
      paths: {
        label: 'Files',
        description: 'One pack or file on each line, as a path from the folder of the scenario. The last is on top.',
        type: 'textarea',
        height: 60,
        value: paths.join('\n'),
        condition: isOwn,
      },
      own: { type: 'info', text: saved ? HELP.saved : HELP.unsaved, condition: isOwn },
      copy: { type: 'info', text: HELP.copy, condition: (answers: Answers) => !isOwn(answers) },
    },
    onConfirm: (answers) => void guarded('The Scenario Was Not Saved', () => save(answers as unknown as Answers)),
  }).show();
}
