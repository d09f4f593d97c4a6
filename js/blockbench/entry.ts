import icon from './store/icon.png';

/** The bundler wraps all other modules in it, so that none runs before the plugin is loaded. */
declare function runModules(): typeof import('./plugin.js');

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
    plugin = runModules().startPlugin();
  },
  onunload() {
    plugin?.delete();
  },
});
