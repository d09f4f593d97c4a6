import icon from './store/icon.png';

let plugin: Deletable | undefined;

BBPlugin.register('rigsmith', {
  title: 'Rigsmith',
  author: 'The Rigsmith contributors',
  description: 'Checks, plays and exports animations for Bedrock add-ons, Punchy! Moves packs and Java data packs.',
  icon,
  tags: ['Animation', 'Minecraft: Bedrock Edition', 'Minecraft: Java Edition'],
  version: RIGSMITH_VERSION,
  variant: 'both',
  min_version: '4.12.0',
  onload() {
    // The store's validator runs this file with dummies for all globals, so no other module may run before now.
    plugin = (require('./plugin.js') as typeof import('./plugin.js')).startPlugin();
  },
  onunload() {
    plugin?.delete();
  },
});
