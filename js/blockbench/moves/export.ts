// File > Export > Moves Pack.
import { badCall } from '../../embedded.js';
import type { MovesExportReport } from '../../index.js';
import { plural } from '../../index.js';
import type { Bindings } from '../bindings/store.js';
import { addExport, type Form, type FormValues } from '../exporting.js';
import { projectName } from '../source/model.js';
import type { Workspace } from '../workspace.js';

const TOLERANCE = 0.1;

const nameOf = (bindings: Bindings): string => String(bindings.data.read()?.name || projectName());

function describe({ clips, minecraft, binds }: MovesExportReport): string[] {
  const baked = clips.filter((clip) => clip.baked > 0).length;
  const retargeted = clips.filter(({ rig }) => rig === 'bedrock').length;
  const how = [baked && `${baked} baked`, retargeted && `${retargeted} retargeted from Bedrock's player`].filter(
    Boolean,
  );
  return [
    `${[plural(clips.length, 'clip'), ...how].join(', ')}, for Minecraft ${minecraft}.`,
    binds
      ? "Put the pack into the game's resourcepacks folder, and turn it on."
      : 'Nothing plays these clips yet. Bind them in the Bindings panel, in Animate.',
  ];
}

function formOf(workspace: Workspace, bindings: Bindings): Form {
  if (bindings.data.newer) badCall('A newer Rigsmith saved the bindings of this project', 'Update the plugin');
  if (Animator.animations.length === 0) badCall('This project has no animations', 'Add one in Animate');
  const versions = workspace.opened().engine.movesReference().minecraft.reverse();
  const { minecraft = '', tolerance = TOLERANCE } = bindings.data.read() ?? {};
  return {
    name: {
      label: 'Name',
      description: 'Of the pack and its compat file. Of two compat files, the later name in the alphabet wins.',
      type: 'text',
      value: nameOf(bindings),
    },
    minecraft: {
      label: 'Minecraft',
      type: 'select',
      options: Object.fromEntries(versions.map((version) => [version, version])),
      value: versions.includes(minecraft) ? minecraft : versions[0],
    },
    tolerance: {
      label: 'Tolerance',
      description: 'Curves and Molang that Moves cannot play are baked to within this many degrees or pixels.',
      type: 'number',
      min: 0.001,
      step: 0.05,
      value: tolerance,
    },
  } as Form;
}

export function addMovesExport(workspace: Workspace, bindings: Bindings): Deletable {
  const nameIn = (values: FormValues): string => values.name.trim() || nameOf(bindings);
  return addExport(workspace, {
    id: 'rigsmith_export_moves',
    name: 'Moves Pack',
    icon: 'directions_run',
    description: "The project's clips and bindings, as a resource pack for Punchy! Moves",
    condition: () => Format.animation_mode,
    form: () => formOf(workspace, bindings),
    fileName: nameIn,
    make(project, values) {
      // The bindings may name the clips of the attached packs, as they may in Problems and in the Simulator.
      for (const file of workspace.pack?.files ?? []) project.update({ ...file, context: true });
      return project.exportMoves({ name: nameIn(values), minecraft: values.minecraft, tolerance: values.tolerance });
    },
    describe,
    done(values) {
      const name = nameIn(values) === nameOf(bindings) ? {} : { name: nameIn(values) };
      if (bindings.file)
        bindings.change(
          { ...name, minecraft: values.minecraft, tolerance: values.tolerance },
          'Change export settings',
        );
    },
  });
}
