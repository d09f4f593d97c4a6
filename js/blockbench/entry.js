import icon from './store/icon.png';
let plugin;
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
