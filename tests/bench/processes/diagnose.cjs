// Blockception's diagnoser has no command. This runs it on a pack as its editor extension does, and prints two counts.
const fs = require('node:fs');
const { createRequire } = require('node:module');

const [diagnoserFile, folder] = process.argv.slice(2);
const beside = createRequire(diagnoserFile);
const { Diagnoser } = require(diagnoserFile);
const { MinecraftData, ProjectData } = beside('bc-minecraft-bedrock-project');
const { MCProject } = beside('bc-minecraft-project');

const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.json'));
const documents = new Map(
  names.map((name) => {
    const uri = `${folder}/${name}`;
    const text = fs.readFileSync(uri, 'utf8');
    return [uri, { uri, getText: () => text }];
  }),
);

let findings = 0;
const context = {
  getDocument: (uri) => documents.get(uri),
  getFiles: (below) => [...documents.keys()].filter((uri) => uri.startsWith(below)),
  getProjectData: () => data,
  getDiagnoser: (_, project) => ({ context, project, add: () => findings++, done() {} }),
};
const project = new ProjectData(context);
const data = new MinecraftData(project);

for (const uri of documents.keys()) if (uri.endsWith('/manifest.json')) project.addPack(uri, MCProject.createEmpty());
for (const document of documents.values()) project.process(document);
// Rigsmith does not check render controllers, so neither is this asked to.
const checked = [...documents.values()].filter(({ uri }) => !uri.includes('/render_controllers/'));
const diagnoser = new Diagnoser(context);
for (const document of checked) diagnoser.process(document);
console.log(JSON.stringify({ files: checked.length, findings }));
