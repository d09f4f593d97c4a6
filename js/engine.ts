import { type Core, checked, replyTo, text, wholeNumber } from './backends/core.js';
import { loadCore } from './backends/load.js';
import type { CompatEdit } from './compat.js';
import { Expression } from './expression.js';
import type { Migration, MovesReference, MovesValue } from './moves.js';
import { Project } from './project.js';
import type { RigReference } from './rig.js';
import { Scenario } from './scenario.js';
import { holding } from './source-file.js';
import type { Player } from './trace.js';
import type { Backend, Inputs, Rule, SourceFile } from './types.js';

export interface LoadOptions {
  /** Default: `RIGSMITH_BACKEND`, else the addon if it is present, else WebAssembly. */
  backend?: Backend | undefined;
}

export interface CompileOptions {
  /** The `min_engine_version` whose rules apply, such as "1.18.10". Default: the newest. */
  engineVersion?: string | undefined;
  /** Of the random functions. Default 0. */
  seed?: number | undefined;
}

export class Engine {
  readonly backend: Backend;
  readonly #core: Core;

  /** @internal */
  constructor(core: Core, backend: Backend) {
    this.#core = core;
    this.backend = backend;
  }

  open(files: Iterable<SourceFile> = []): Project {
    const project = new Project(this.#core, checked(this.#core, this.#core.rs_project_open()));
    try {
      for (const file of files) project.update(file);
    } catch (error) {
      project.dispose();
      throw error;
    }
    return project;
  }

  /** Throws a RigsmithError, with its diagnostics, when the Molang has an error. */
  compile(source: string, { engineVersion = '', seed = 0 }: CompileOptions = {}): Expression {
    const core = this.#core;
    const handle = core.rs_expression_open(
      text(source, 'An expression'),
      text(engineVersion, 'A version'),
      wholeNumber(seed, 'The seed'),
    );
    return new Expression(core, checked(core, handle));
  }

  /** Reads a scenario file. Its mistakes are its `diagnostics`, and are not thrown. */
  scenario(file: SourceFile): Scenario {
    return new Scenario(this.#core, file);
  }

  /** What can play an entity, a pack or a rig, with the inputs and actions that each has. */
  players(): Player[] {
    return replyTo(this.#core, this.#core.rs_list_players());
  }

  /** Works out an expression of a Moves compat file, which is not Molang. Names that are not given are 0. */
  evaluateMoves(source: string, inputs: Inputs = {}, { seed = 0 }: Pick<CompileOptions, 'seed'> = {}): MovesValue {
    const core = this.#core;
    return replyTo(
      core,
      core.rs_moves_eval(text(source, 'An expression'), JSON.stringify(inputs), wholeNumber(seed, 'The seed')),
    );
  }

  /** Turns a Moves compat file of the older layout into format 2. */
  migrate(file: SourceFile): Migration {
    const core = this.#core;
    return holding(core, file, (holder) => replyTo(core, core.rs_moves_migrate(holder)));
  }

  /** The text of a compat file in format 2 after one edit. All that the edit is not about stays, byte for byte. */
  editCompat(file: SourceFile, edit: CompatEdit): string {
    const core = this.#core;
    return holding(core, file, (holder) => replyTo(core, core.rs_moves_edit(holder, JSON.stringify(edit))));
  }

  /** The keys of a Moves compat file, the item groups, the names that expressions read, and the player's bones. */
  movesReference(): MovesReference {
    return replyTo(this.#core, this.#core.rs_moves_reference());
  }

  /** A JSON Schema, of draft 7, for a Moves compat file. */
  movesSchema(): Record<string, unknown> {
    return replyTo(this.#core, this.#core.rs_moves_schema());
  }

  /** The easings of a rig's keyframes, and the versions of Minecraft that a data pack can be for. */
  rigReference(): RigReference {
    return replyTo(this.#core, this.#core.rs_rig_reference());
  }

  /** How far a rig's keyframe with that easing has been reached, at a `progress` from 0 to 1. */
  ease(easing: string, progress: number, argument?: number): number {
    const status = this.#core.rs_rig_ease(text(easing, 'An easing'), Number(argument), Number(progress));
    return replyTo(this.#core, status);
  }

  /** A JSON Schema for rigsmith.json. */
  configurationSchema(): Record<string, unknown> {
    return replyTo(this.#core, this.#core.rs_configuration_schema());
  }

  rules(): Rule[] {
    return replyTo(this.#core, this.#core.rs_list_rules());
  }

  /** The candidate that `word` is most likely a misspelling of. */
  nearest(word: string, candidates: readonly string[]): string | undefined {
    const status = this.#core.rs_nearest(text(word, 'A word'), text(candidates.join('\n'), 'A candidate'));
    return replyTo<string | null>(this.#core, status) ?? undefined;
  }
}

export async function load(options: LoadOptions = {}): Promise<Engine> {
  const { core, backend } = await loadCore(options.backend);
  return new Engine(core, backend);
}
