import { checked, replyTo, text, wholeNumber } from './backends/core.js';
import { Clip } from './clip.js';
import { type CompatForm, type CompatFormOptions, formOf } from './compat.js';
import type { DatapackOptions, DatapackReport } from './datapack.js';
import { badCall } from './error.js';
import { Export } from './export.js';
import { Handle } from './handle.js';
import type { ExplainOptions, Explanation, ExplanationTable, MovesExportOptions, MovesExportReport } from './moves.js';
import type { Bake, BakeOptions, BedrockExportOptions, BedrockExportReport, Look, RigSummary } from './rig.js';
import { type SimulateOptions, Simulation } from './simulation.js';
import { holding, putFile, withSlashes } from './source-file.js';
import type { Graph, Playable } from './trace.js';
import type { Baseline, Configuration, Diagnostic, Dialect, Report, SourceFile } from './types.js';

// Flags of rigsmith.h.
const KEEP_TRACE = 1;
const STANDALONE = 1;

export interface ClipOptions {
  /** Default: found from the clip's file. */
  dialect?: Dialect | undefined;
  /** In seconds, for a clip that has no length. */
  length?: number | undefined;
  /** Of the random functions. Default 0. */
  seed?: number | undefined;
}

/** A set of files: packs, a stack of them, or loose files. Unrelated files are passed over. */
export class Project extends Handle {
  /** Adds a file, or replaces the one at its path. The next check reads only what changed. */
  update(file: SourceFile): void {
    putFile(this.core, this.handle, file);
  }

  remove(path: string): void {
    checked(this.core, this.core.rs_project_remove(this.handle, withSlashes(path)));
  }

  check(): Report {
    return replyTo(this.core, this.core.rs_project_check(this.handle));
  }

  /** What its files named rigsmith.json say. Everything else that a project does heeds them without this. */
  configuration(): Configuration {
    return replyTo(this.core, this.core.rs_project_configuration(this.handle));
  }

  /** A new text for each of its files named rigsmith.baseline.json, which accepts what a check finds now. */
  baselines(): Baseline[] {
    return replyTo(this.core, this.core.rs_project_baselines(this.handle));
  }

  /** The names that `clip` takes. */
  clips(): string[] {
    return replyTo(this.core, this.core.rs_project_clips(this.handle));
  }

  /** The findings of every file that cannot be read. The other calls report only those that may bear on their answers. */
  broken(): Diagnostic[] {
    return replyTo(this.core, this.core.rs_project_broken(this.handle));
  }

  /** Compiles the topmost clip of that name. It is a snapshot, and outlives changes to the project and its disposal. */
  clip(name: string, { dialect, length = 0, seed = 0 }: ClipOptions = {}): Clip {
    const { core } = this;
    const handle = core.rs_clip_open(
      this.handle,
      text(name, 'The name of a clip'),
      text(dialect ?? '', 'A dialect'),
      Number(length),
      wholeNumber(seed, 'The seed'),
    );
    return new Clip(core, checked(core, handle));
  }

  /** The blueprints and Blockbench projects that can be read. */
  rigs(): RigSummary[] {
    return replyTo(this.core, this.core.rs_project_rigs(this.handle));
  }

  /** A rig's display transformations, for every frame of its animations. */
  bake({ file = '', animation = '', inputs = {}, seed = 0 }: BakeOptions = {}): Bake {
    const status = this.core.rs_project_bake(
      this.handle,
      withSlashes(file),
      text(animation, 'The name of an animation'),
      JSON.stringify(inputs),
      wholeNumber(seed, 'The seed'),
    );
    return replyTo(this.core, status);
  }

  /** The textures that an editor shows on a frame: from the animation's preview settings on, with every condition met. */
  look(animation: string, frame: number, { file = '' }: Pick<BakeOptions, 'file'> = {}): Look {
    const name = text(animation, 'The name of an animation');
    const status = this.core.rs_project_look(this.handle, withSlashes(file), name, wholeNumber(frame, 'The frame'));
    return replyTo(this.core, status);
  }

  /** The paths of the PNG files that its rigs refer to and do not hold. `exportDatapack` needs them in the project. */
  images(): string[] {
    return replyTo(this.core, this.core.rs_project_images(this.handle));
  }

  /** All its rigs, as the folders `datapack` and `resourcepack`. Throws a RigsmithError when one has an error. */
  exportDatapack(options: DatapackOptions = {}): Export<DatapackReport> {
    const { minecraft = '', id = '', inputs = {}, seed = 0, standalone = false } = options;
    const status = this.core.rs_export_datapack(
      this.handle,
      text(minecraft, 'A version'),
      text(id, 'An id'),
      JSON.stringify(inputs),
      wholeNumber(seed, 'The seed'),
      standalone ? STANDALONE : 0,
    );
    return new Export(this.core, status);
  }

  /** Makes one Bedrock animation file of the rigs' animations. `name` is the name of that file. */
  exportBedrock(
    name: string,
    { tolerance = 0, inputs = {}, seed = 0 }: BedrockExportOptions = {},
  ): Export<BedrockExportReport> {
    const status = this.core.rs_export_bedrock(
      this.handle,
      text(name, 'The name of the file'),
      Number(tolerance),
      JSON.stringify(inputs),
      wholeNumber(seed, 'The seed'),
    );
    return new Export(this.core, status);
  }

  /** What `simulate` takes. */
  playables(): Playable[] {
    return replyTo(this.core, this.core.rs_project_playables(this.handle));
  }

  /** Compiles an entity and all that it plays. Like a clip, the result is a snapshot. */
  simulate({ entity, side, seed = 0, instances = 1, trace = true }: SimulateOptions = {}): Simulation {
    const { core } = this;
    const handle = core.rs_simulation_open(
      this.handle,
      text(entity ?? '', 'The id of an entity'),
      text(side ?? '', 'A side'),
      wholeNumber(seed, 'The seed'),
      wholeNumber(instances, 'The number of instances'),
      trace ? KEEP_TRACE : 0,
    );
    return new Simulation(core, checked(core, handle));
  }

  /** The states and transitions of a controller, or of the only one. Of two with one id, the server's by default. */
  graph(controller = '', { side }: Pick<SimulateOptions, 'side'> = {}): Graph {
    const id = text(controller, 'The id of a controller');
    return replyTo(this.core, this.core.rs_project_graph(this.handle, id, text(side ?? '', 'A side')));
  }

  /** What the project's Moves packs play for an action, and where each value comes from. */
  explain(action: string, options: ExplainOptions = {}): Explanation {
    if (text(action, 'The name of an action').trim() === '') badCall('The name of an action is empty');
    return replyTo(this.core, this.core.rs_project_explain(this.handle, JSON.stringify({ ...options, action })));
  }

  /** The same for every action. */
  explainAll(options: ExplainOptions = {}): ExplanationTable {
    return replyTo(this.core, this.core.rs_project_explain(this.handle, JSON.stringify({ ...options, action: '' })));
  }

  /** One of the project's compat files as a form: its verdict, and the fields of a page with what they inherit. */
  compatForm(path: string, { page = [] }: CompatFormOptions = {}): CompatForm {
    const status = this.core.rs_project_compat_form(this.handle, withSlashes(path), JSON.stringify({ page }));
    return formOf(replyTo(this.core, status));
  }

  /** Makes a Moves pack of the project's clips. Throws a RigsmithError when it would not work in the game. */
  exportMoves({ compat, inputs = {}, seed = 0, ...options }: MovesExportOptions = {}): Export<MovesExportReport> {
    const { core } = this;
    const settings = [JSON.stringify(options), JSON.stringify(inputs), wholeNumber(seed, 'The seed')] as const;
    return holding(core, compat, (holder) => new Export(core, core.rs_export_moves(this.handle, holder, ...settings)));
  }
}
