import { version } from '../index.js';
import { addAuthoring } from './authoring/authoring.js';
import { addExportHook } from './bedrock/hook.js';
import { forgetFolders } from './desktop/access.js';
import { guarded, together } from './host.js';
import { addMoves } from './moves/part.js';
import { addPackActions } from './pack/attach.js';
import { addProblemsPanel } from './problems/panel.js';
import { addSimulatorPanel } from './simulator/panel.js';
import icon from './store/icon.png';
import css from './style.css';
import { Workspace } from './workspace.js';

const PARTS: ((workspace: Workspace) => Deletable)[] = [
  addPackActions,
  addMoves,
  addExportHook,
  addAuthoring,
  // Panels, from the top of the sidebar down.
  addProblemsPanel,
  addSimulatorPanel,
];

let loaded: Deletable[] = [];

BBPlugin.register('rigsmith', {
  title: 'Rigsmith',
  author: 'The Rigsmith contributors',
  description: 'Checks, plays and exports animations for Bedrock add-ons, Punchy! Moves packs and Java data packs.',
  icon,
  tags: ['Animation', 'Minecraft: Bedrock Edition', 'Minecraft: Java Edition'],
  version,
  variant: 'both',
  min_version: '4.12.0',
  onload() {
    const workspace = new Workspace();
    loaded = [{ delete: forgetFolders }, Blockbench.addCSS(css), workspace];
    // The editor hides what a plugin throws, and one part that fails need not take the others with it.
    for (const add of PARTS) void guarded('A part of Rigsmith did not load', () => loaded.push(add(workspace)));
  },
  onunload() {
    together(...loaded.splice(0)).delete();
  },
});
