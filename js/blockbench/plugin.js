import { addAuthoring } from './authoring/authoring.js';
import { addExportHook } from './bedrock/hook.js';
import { forgetFolders } from './desktop/access.js';
import { guarded, together } from './host.js';
import { addMoves } from './moves/part.js';
import { addPackActions } from './pack/attach.js';
import { addProblemsPanel } from './problems/panel.js';
import { addSimulatorPanel } from './simulator/panel.js';
import css from './style.css';
import { Workspace } from './workspace.js';
const PARTS = [
    addPackActions,
    addMoves,
    addExportHook,
    addAuthoring,
    // Panels, from the top of the sidebar down.
    addProblemsPanel,
    addSimulatorPanel,
];
export function startPlugin() {
    const workspace = new Workspace();
    const loaded = [{ delete: forgetFolders }, Blockbench.addCSS(css), workspace];
    // The editor hides what a plugin throws, and one part that fails need not take the others with it.
    for (const add of PARTS)
        void guarded('A part of Rigsmith did not load', () => loaded.push(add(workspace)));
    return together(...loaded);
}
