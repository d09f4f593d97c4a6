// File > Export > Java Data Pack.
import { badCall } from '../../embedded.js';
import type { DatapackReport, ExportedRig } from '../../index.js';
import { plural } from '../../index.js';
import { addExport, type FormValues, placeKey } from '../exporting.js';
import { isBlueprint } from '../source/model.js';
import type { Workspace } from '../workspace.js';
import type { PackChoices } from './settings-dialog.js';
import type { RigStorage } from './storage.js';

export function packChoices(workspace: Workspace): PackChoices {
  const [usual] = workspace.playable().rigs();
  if (!usual) return badCall('This project cannot be read as a rig', 'The Problems panel says why');
  return { usual, versions: workspace.opened().engine.rigReference().minecraft.reverse() };
}

const standaloneKey = (): string => placeKey('rigsmith_standalone');

function describeRig({ id, entities, idleCommands, animations }: ExportedRig): string[] {
  const most = Math.max(idleCommands, ...animations.map(({ mostCommands }) => mostCommands));
  return [
    `Summon it with:\n/function ${id}/summon {args: {}}`,
    `It is ${entities} ${entities === 1 ? 'entity' : 'entities'}, and runs ${plural(idleCommands, 'command')} a tick when idle and at most ${most} with an animation.`,
  ];
}

/** A blueprint's settings are Animated Java's, so what is chosen for one holds for that export alone. */
export function addDatapackExport(workspace: Workspace, storage: RigStorage, isRig: () => boolean): Deletable {
  return addExport<DatapackReport>(workspace, {
    id: 'rigsmith_export_datapack',
    name: 'Java Data Pack',
    icon: 'folder_zip',
    description: 'Export the model as a data pack and a resource pack of display entities',
    condition: () => isBlueprint() || isRig(),
    form() {
      const { usual, versions } = packChoices(workspace);
      const options = Object.fromEntries(versions.map((version) => [version, version]));
      return {
        id: {
          label: 'Id',
          description: 'namespace:path, below which the functions lie',
          type: 'text',
          value: usual.id,
        },
        minecraft: { label: 'Minecraft', type: 'select', options, value: usual.minecraft },
        standalone: {
          label: 'Standalone',
          description: 'For a map with no pack from Animated Java: also writes animated_java:global/remove/everything',
          type: 'checkbox',
          value: localStorage.getItem(standaloneKey()) === 'true',
        },
      };
    },
    fileName: ({ id }) => (id.trim() || packChoices(workspace).usual.id).replace(/\W/g, '_'),
    make(project, { id, minecraft, standalone }) {
      // An older blueprint keeps its former functions only under its own id.
      return project.exportDatapack({
        id: id.trim() === project.rigs()[0]?.id ? '' : id.trim(),
        minecraft,
        standalone,
      });
    },
    describe: ({ minecraft, rigs }) => [
      `Copy its folder datapack into a world's datapacks, and resourcepack into resourcepacks. They are for Minecraft ${minecraft}.`,
      ...rigs.flatMap(describeRig),
    ],
    done({ id, minecraft, standalone }: FormValues) {
      localStorage.setItem(standaloneKey(), String(standalone));
      const { usual } = packChoices(workspace);
      const chosen = { blueprint_id: id.trim() || usual.id, target_minecraft_version: minecraft };
      if (isBlueprint()) return;
      const rig = storage.read();
      // Also an id that came from the project's name is kept, so that the functions stay when it is renamed.
      if (chosen.blueprint_id === rig.settings.blueprint_id && minecraft === usual.minecraft) return;
      storage.write({ ...rig, settings: { ...rig.settings, ...chosen } }, 'Edit rig settings');
    },
  });
}
