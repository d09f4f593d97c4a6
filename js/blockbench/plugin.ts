import { version } from '../index.js';
import { addProblemsPanel } from './problems/panel.js';
import { Workspace } from './workspace.js';

let parts: Deletable[] = [];

BBPlugin.register('rigsmith', {
  title: 'Rigsmith',
  author: 'The Rigsmith contributors',
  description: 'Finds the mistakes in animations, animation controllers and Molang while you edit them.',
  icon: 'fact_check',
  tags: ['Animation', 'Minecraft: Bedrock Edition'],
  version,
  variant: 'both',
  min_version: '5.0.0',
  onload() {
    const workspace = new Workspace();
    parts = [workspace, addProblemsPanel(workspace)];
  },
  onunload() {
    for (const part of parts.splice(0).reverse()) part.delete();
  },
});
