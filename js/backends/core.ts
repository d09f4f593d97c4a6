import { badCall, RigsmithError } from '../error.js';

/** The functions of native/include/rigsmith.h whose parameters are all numbers and strings, without the engine. */
export interface PlainCalls {
  rs_release(handle: number): number;
  rs_list_rules(): number;
  rs_nearest(word: string, candidates: string): number;
  rs_project_open(): number;
  rs_project_remove(project: number, path: string): number;
  rs_project_check(project: number): number;
  rs_project_configuration(project: number): number;
  rs_project_baselines(project: number): number;
  rs_configuration_schema(): number;
  rs_project_broken(project: number): number;
  rs_project_clips(project: number): number;
  rs_project_rigs(project: number): number;
  rs_project_bake(project: number, path: string, animation: string, inputs: string, seed: number): number;
  rs_project_look(project: number, path: string, animation: string, frame: number): number;
  rs_rig_reference(): number;
  rs_rig_ease(easing: string, argument: number, progress: number): number;
  rs_clip_open(project: number, name: string, dialect: string, length: number, seed: number): number;
  rs_expression_open(text: string, engineVersion: string, seed: number): number;
  rs_describe(subject: number): number;
  rs_input(subject: number, name: string): number;
  rs_string_bits(subject: number, text: string): number;
  rs_notices(subject: number): number;
  rs_list_players(): number;
  rs_project_playables(project: number): number;
  rs_project_graph(project: number, controller: string, side: string): number;
  rs_simulation_open(
    project: number,
    entity: string,
    side: string,
    seed: number,
    instances: number,
    flags: number,
  ): number;
  rs_simulation_describe(simulation: number): number;
  rs_simulation_set_number(simulation: number, instance: number, name: string, value: number): number;
  rs_simulation_set_text(simulation: number, instance: number, name: string, value: string): number;
  rs_simulation_do(simulation: number, instance: number, action: string): number;
  rs_simulation_step(simulation: number, ticks: number): number;
  rs_simulation_find_bone(simulation: number, name: string): number;
  rs_simulation_playing(simulation: number, instance: number): number;
  rs_simulation_state(simulation: number, instance: number): number;
  rs_simulation_events(simulation: number, first: number): number;
  rs_simulation_summary(simulation: number): number;
  rs_simulation_scenario(simulation: number): number;
  rs_scenario_describe(holder: number, path: string): number;
  rs_scenario_test(holder: number, path: string, project: number): number;
  rs_scenario_blame_pack(holder: number, path: string, index: number, message: string, help: string): number;
  rs_export_datapack(
    project: number,
    minecraft: string,
    id: string,
    inputs: string,
    seed: number,
    flags: number,
  ): number;
  rs_project_images(project: number): number;
  rs_export_bedrock(project: number, name: string, tolerance: number, inputs: string, seed: number): number;
  rs_moves_reference(): number;
  rs_moves_schema(): number;
  rs_moves_eval(text: string, inputs: string, seed: number): number;
  rs_moves_migrate(holder: number): number;
  rs_moves_edit(holder: number, edit: string): number;
  rs_project_compat_form(project: number, path: string, options: string): number;
  rs_project_explain(project: number, options: string): number;
  rs_export_moves(project: number, holder: number, options: string, inputs: string, seed: number): number;
  rs_export_reads(exported: number, folder: number): number;
  rs_export_changes(exported: number, folder: number, force: number): number;
}

/** One engine of either build. `bindings` holds `count` of the header's rs_binding, three words each. */
export interface Core extends PlainCalls {
  reply(): string;
  put(project: number, path: string, location: string, layer: number, flags: number, data: Uint8Array): number;
  pose(simulation: number, instance: number, poses: Float32Array): number;
  readExport(exported: number, bytes: Uint8Array): number;
  evaluate(subject: number, bindings: Uint32Array, count: number): number;
  evaluateBatch(
    subject: number,
    bindings: Uint32Array,
    count: number,
    columns: Float32Array[],
    results: Float32Array,
  ): number;
  sample(
    subject: number,
    bindings: Uint32Array,
    count: number,
    columns: Float32Array[],
    times: Float32Array,
    poses: Float32Array,
  ): number;
}

/** Returns a status that is no failure. */
export function checked(core: Core, status: number): number {
  if (status < 0) throw new RigsmithError(JSON.parse(core.reply()));
  return status;
}

export function replyTo<T>(core: Core, status: number): T {
  checked(core, status);
  return JSON.parse(core.reply());
}

/** Text for the core, which would take a zero character for its end. */
export function text(value: string, what: string): string {
  if (typeof value !== 'string') badCall(`${what} must be a string`);
  if (value.includes('\0')) badCall(`${what} cannot hold a zero character`);
  return value;
}

export function wholeNumber(value: number, what: string): number {
  if (!Number.isInteger(value) || value < 0 || value > 0xffffffff)
    badCall(`${what} must be a whole number from 0 to 4294967295`);
  return value;
}
