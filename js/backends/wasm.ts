import { badCall } from '../error.js';
import type { Core, PlainCalls } from './core.js';

type Export = (...args: number[]) => number;
type Exports = { memory: WebAssembly.Memory } & Record<
  | keyof PlainCalls
  | '_initialize'
  | 'rs_engine_create'
  | 'rs_wasm_block'
  | 'rs_reply'
  | 'rs_reply_length'
  | 'rs_project_put'
  | 'rs_simulation_pose'
  | 'rs_export_read'
  | 'rs_evaluate'
  | 'rs_evaluate_batch'
  | 'rs_sample',
  Export
>;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const INPUTS_WORDS = 4;
const SHORT_TEXT = 128;

/** The block of the module's memory through which a call's arguments and results pass. */
class Block {
  bytes = new Uint8Array();
  words = new Uint32Array();
  floats = new Float32Array();
  #start = 0;
  #size = 0;
  #next = 0;

  constructor(private readonly wasm: Exports) {}

  /** Growing the memory detaches every view of it, which leaves them empty. */
  refresh(): void {
    if (this.bytes.length > 0) return;
    const { buffer } = this.wasm.memory;
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.floats = new Float32Array(buffer);
  }

  begin(size: number): void {
    if (size > this.#size) {
      const wanted = Math.max(size, 1 << 16);
      this.#start = wanted < 2 ** 31 ? this.wasm.rs_wasm_block(this.#start, wanted) >>> 0 : this.#start;
      this.#size = this.#start && wanted < 2 ** 31 ? wanted : 0;
      if (this.#size === 0) badCall('There is not enough memory for this');
    }
    this.refresh();
    this.#next = this.#start;
  }

  /** Returns the address of that many bytes, aligned for a float. */
  take(size: number): number {
    const address = this.#next;
    this.#next += (size + 3) & ~3;
    return address;
  }

  text(value: string): number {
    const { bytes } = this;
    const start = this.#next;
    // A call of the encoder costs more than copying a short text of ASCII.
    let written = 0;
    for (; written < value.length && written < SHORT_TEXT && value.charCodeAt(written) < 0x80; written++)
      bytes[start + written] = value.charCodeAt(written);
    if (written < value.length)
      ({ written } = encoder.encodeInto(value, bytes.subarray(start, this.#start + this.#size)));
    this.bytes[this.#next + written] = 0;
    return this.take(written + 1);
  }

  copy(values: Float32Array): number {
    this.floats.set(values, this.#next / 4);
    return this.take(values.byteLength);
  }

  /** Begins a call, and lays out an rs_inputs without columns. `more` is the bytes that the call needs besides. */
  bindings(bindings: Uint32Array, count: number, more: number): number {
    const length = count * 3;
    this.begin((INPUTS_WORDS + length) * 4 + more);
    const { words } = this;
    const address = this.take((INPUTS_WORDS + length) * 4);
    const at = address >>> 2;
    words[at] = address + INPUTS_WORDS * 4;
    words[at + 1] = count;
    words[at + 3] = 0;
    for (let i = 0; i < length; i++) words[at + INPUTS_WORDS + i] = bindings[i] as number;
    return address;
  }

  /** The same, with columns. */
  inputs(bindings: Uint32Array, count: number, columns: Float32Array[], more: number): number {
    const address = this.bindings(
      bindings,
      count,
      columns.reduce((size, column) => size + 4 + column.byteLength, more),
    );
    const table = this.take(columns.length * 4);
    this.words.set([table, columns.length], address / 4 + 2);
    this.words.set(
      columns.map((column) => this.copy(column)),
      table / 4,
    );
    return address;
  }

  read(address: number, into: Float32Array): void {
    this.refresh();
    into.set(this.floats.subarray(address / 4, address / 4 + into.length));
  }
}

const roomFor = (value: string | number): number => (typeof value === 'string' ? value.length * 3 + 4 : 0);

export async function instantiate(code: Uint8Array<ArrayBuffer> | WebAssembly.Module): Promise<Core> {
  // The C library links these for its formatted output, though the core never writes.
  const unsupported = () => 52;
  const imports = { wasi_snapshot_preview1: { fd_close: unsupported, fd_seek: unsupported, fd_write: unsupported } };
  const module = ArrayBuffer.isView(code) ? await WebAssembly.compile(code as BufferSource) : code;
  const wasm = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  wasm._initialize();
  const engine = wasm.rs_engine_create(0);
  const block = new Block(wasm);

  const plain =
    (call: Export) =>
    (...args: (string | number)[]): number => {
      block.begin(args.reduce<number>((size, value) => size + roomFor(value), 0));
      return call(engine, ...args.map((value) => (typeof value === 'string' ? block.text(value) : value)));
    };

  return {
    rs_release: (handle) => wasm.rs_release(engine, handle),
    rs_list_rules: plain(wasm.rs_list_rules),
    rs_nearest: plain(wasm.rs_nearest),
    rs_project_open: plain(wasm.rs_project_open),
    rs_project_remove: plain(wasm.rs_project_remove),
    rs_project_check: plain(wasm.rs_project_check),
    rs_project_configuration: plain(wasm.rs_project_configuration),
    rs_project_baselines: plain(wasm.rs_project_baselines),
    rs_configuration_schema: plain(wasm.rs_configuration_schema),
    rs_project_broken: plain(wasm.rs_project_broken),
    rs_project_clips: plain(wasm.rs_project_clips),
    rs_project_rigs: plain(wasm.rs_project_rigs),
    rs_project_bake: plain(wasm.rs_project_bake),
    rs_project_look: plain(wasm.rs_project_look),
    rs_rig_reference: plain(wasm.rs_rig_reference),
    rs_rig_ease: plain(wasm.rs_rig_ease),
    rs_clip_open: plain(wasm.rs_clip_open),
    // This one is short enough for the arrays of `plain` to count.
    rs_expression_open(text, version, seed) {
      block.begin(roomFor(text) + roomFor(version));
      return wasm.rs_expression_open(engine, block.text(text), block.text(version), seed);
    },
    rs_describe: plain(wasm.rs_describe),
    rs_input: plain(wasm.rs_input),
    rs_string_bits: plain(wasm.rs_string_bits),
    rs_notices: plain(wasm.rs_notices),
    rs_list_players: plain(wasm.rs_list_players),
    rs_project_playables: plain(wasm.rs_project_playables),
    rs_project_graph: plain(wasm.rs_project_graph),
    rs_simulation_open: plain(wasm.rs_simulation_open),
    rs_simulation_describe: plain(wasm.rs_simulation_describe),
    rs_simulation_set_number: plain(wasm.rs_simulation_set_number),
    rs_simulation_set_text: plain(wasm.rs_simulation_set_text),
    rs_simulation_do: plain(wasm.rs_simulation_do),
    rs_simulation_step: plain(wasm.rs_simulation_step),
    rs_simulation_find_bone: plain(wasm.rs_simulation_find_bone),
    rs_simulation_playing: plain(wasm.rs_simulation_playing),
    rs_simulation_state: plain(wasm.rs_simulation_state),
    rs_simulation_events: plain(wasm.rs_simulation_events),
    rs_simulation_summary: plain(wasm.rs_simulation_summary),
    rs_simulation_scenario: plain(wasm.rs_simulation_scenario),
    rs_scenario_describe: plain(wasm.rs_scenario_describe),
    rs_scenario_test: plain(wasm.rs_scenario_test),
    rs_scenario_blame_pack: plain(wasm.rs_scenario_blame_pack),
    rs_export_datapack: plain(wasm.rs_export_datapack),
    rs_project_images: plain(wasm.rs_project_images),
    rs_export_bedrock: plain(wasm.rs_export_bedrock),
    rs_moves_reference: plain(wasm.rs_moves_reference),
    rs_moves_schema: plain(wasm.rs_moves_schema),
    rs_moves_eval: plain(wasm.rs_moves_eval),
    rs_moves_migrate: plain(wasm.rs_moves_migrate),
    rs_moves_edit: plain(wasm.rs_moves_edit),
    rs_project_compat_form: plain(wasm.rs_project_compat_form),
    rs_project_explain: plain(wasm.rs_project_explain),
    rs_export_moves: plain(wasm.rs_export_moves),
    rs_export_reads: plain(wasm.rs_export_reads),
    rs_export_changes: plain(wasm.rs_export_changes),
    reply() {
      block.refresh();
      const start = wasm.rs_reply(engine) >>> 0;
      return decoder.decode(block.bytes.subarray(start, start + wasm.rs_reply_length(engine)));
    },
    put(project, path, location, layer, flags, data) {
      block.begin(roomFor(path) + roomFor(location) + data.length + 4);
      const address = block.take(data.length);
      block.bytes.set(data, address);
      return wasm.rs_project_put(
        engine,
        project,
        block.text(path),
        block.text(location),
        layer,
        flags,
        address,
        data.length,
      );
    },
    pose(simulation, instance, poses) {
      block.begin(poses.byteLength + 4);
      const address = block.take(poses.byteLength);
      const status = wasm.rs_simulation_pose(engine, simulation, instance, address, poses.length);
      block.read(address, poses);
      return status;
    },
    readExport(exported, bytes) {
      block.begin(bytes.length + 4);
      const address = block.take(bytes.length);
      const status = wasm.rs_export_read(engine, exported, address, bytes.length);
      block.refresh();
      bytes.set(block.bytes.subarray(address, address + bytes.length));
      return status;
    },
    evaluate: (subject, bindings, count) => wasm.rs_evaluate(engine, subject, block.bindings(bindings, count, 0)),
    evaluateBatch(subject, bindings, count, columns, results) {
      const inputs = block.inputs(bindings, count, columns, results.byteLength);
      const address = block.take(results.byteLength);
      const status = wasm.rs_evaluate_batch(engine, subject, inputs, address, results.length);
      block.read(address, results);
      return status;
    },
    sample(subject, bindings, count, columns, times, poses) {
      const inputs = block.inputs(bindings, count, columns, times.byteLength + poses.byteLength);
      const address = block.take(poses.byteLength);
      const status = wasm.rs_sample(engine, subject, inputs, block.copy(times), times.length, address, poses.length);
      block.read(address, poses);
      return status;
    },
  };
}
