// What the plugin has for Punchy! Moves: a project to start from, its bindings, and their export.
import { BindingsPanel } from '../bindings/panel.js';
import { Bindings, EMPTY_COMPAT } from '../bindings/store.js';
import { guarded, together } from '../host.js';
import type { Workspace } from '../workspace.js';
import { addMovesExport } from './export.js';
import { playerModel } from './player-model.js';
import { paintSkin } from './skin.js';

/** An entry of File > New that is no format of its own. blockbench-types leaves it out. */
declare const ModelLoader: new (id: string, options: object) => Deletable;

function newPlayer(workspace: Workspace, bindings: Bindings): void {
  const engine = workspace.started();
  const model = playerModel(engine.movesReference().bones, paintSkin(), guid);
  newProject('free');
  Codecs.project?.parse?.(model, '');
  bindings.data.set({ compat: EMPTY_COMPAT });
  Preview.selected.loadAnglePreset({ projection: 'perspective', position: [-44, 32, -48], target: [0, 16, 0] });
  Modes.options.animate?.select();
}

export function addMoves(workspace: Workspace): Deletable {
  const bindings = new Bindings(workspace);
  const panel = new BindingsPanel(workspace, bindings);
  const player = new ModelLoader('rigsmith_moves_player', {
    name: 'Moves Player',
    icon: 'directions_run',
    description: 'The player with the bones and pivots of Punchy! Moves, ready to animate',
    category: 'minecraft',
    target: 'Minecraft: Java Edition',
    onStart: () => void guarded('No project was made', () => newPlayer(workspace, bindings)),
  });
  const importer = new Action('rigsmith_import_compat', {
    name: 'Import Moves Compat File',
    icon: 'link',
    description: "Replaces the project's bindings with those of a Punchy! Moves compat file",
    category: 'file',
    condition: () => Boolean(Project) && Format.animation_mode,
    click: () => panel.importFile(),
  });
  MenuBar.addAction(importer, 'file.import');
  return together(bindings, panel, player, importer, addMovesExport(workspace, bindings));
}
