export type Backend = 'native' | 'wasm';
export type Severity = 'error' | 'warning' | 'note';
export type Dialect = 'bedrock' | 'geckolib' | 'moves';

/** Lines and columns count from 1, columns in UTF-16 units, and the end is exclusive. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** The way through the JSON, such as `animations.walk.bones.leg.rotation[0]`. Empty in a file that does not parse. */
  path: string;
}

/** An edit of the finding's file. The bytes are those of the file as it was given, with any byte order mark. */
export interface Fix extends Omit<Place, 'file' | 'path'> {
  text: string;
  byteOffset: number;
  byteLength: number;
}

export interface Diagnostic extends Place {
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  /** Punchy! Moves skips the whole file for it. */
  dropsFile?: true;
  /** A safe remedy: only one thing can have been meant. */
  fix?: Fix;
  /** Other places that belong to the finding, such as an earlier definition. */
  related?: (Place & { message: string })[];
}

/** What the game does with a Moves compat file. */
export interface Verdict {
  file: string;
  /** `hidden`: a higher pack has the same path. `unread`: Java Edition does not get to the file. */
  verdict: 'loads' | 'dropped' | 'hidden' | 'unread';
}

export interface Report {
  /** How many of the files were related, and so were checked. */
  files: number;
  diagnostics: Diagnostic[];
  /** How many more findings a baseline accepts. Left out when there are none. */
  accepted?: number;
  /** In the order in which the game reads them. Left out when there is no compat file. */
  verdicts?: Verdict[];
}

/** What the rigsmith.json files of a project say about which files are read. */
export interface Configuration {
  /** The locations of the packs to lean on, from the bottom of the stack up. */
  packs: string[];
  /** The paths of the project's files that are ignored. */
  ignored: string[];
  /** The findings in those files, and in the baselines. */
  diagnostics: Diagnostic[];
}

export interface Baseline {
  file: string;
  /** How many findings it accepts. */
  accepted: number;
  text: string;
}

/** Told how much of some work is done, and how much there is if that is known. */
export type Progress = (done: number, total?: number) => void;

export interface Rule {
  name: string;
  severity: Severity;
  summary: string;
}

export interface SourceFile {
  path: string;
  data: Uint8Array | ArrayBuffer | string;
  /** Packs in a higher layer override those below. Default 0. */
  layer?: number;
  /** The user pointed at this file, so it is reported when broken even if it looks unrelated. */
  named?: boolean;
  /** Other files may refer to this one, but it is not reported on, and its clips are not offered. */
  context?: boolean;
  /** Its archive has backslashes in its name, which `path` does not show. */
  backslashed?: boolean;
  /** Takes the place of `path` in finding the file's pack. */
  location?: string;
  /** Why its bytes could not be had. This becomes a finding, and `data` is ignored. */
  unreadable?: string;
}

export type Value = number | boolean | string;
/** Values by name, written as in Molang: `q.is_baby`, `variable.size`, `q.property('demo:mood')`. */
export type Inputs = Readonly<Record<string, Value | undefined>>;
/** As Inputs, but a list gives one value for each row or time. */
export type BatchInputs = Readonly<Record<string, Value | ArrayLike<number> | undefined>>;

/** Something that the last run met and went past. */
export interface Notice {
  kind: 'unset' | 'unused' | 'not-finite';
  message: string;
}

export type Vector = [x: number, y: number, z: number];

export interface BonePose {
  position: Vector;
  rotation: Vector;
  scale: Vector;
}

export interface Frame {
  time: number;
  bones: Record<string, BonePose>;
}

export interface Samples {
  clip: string;
  /** In seconds; 0 when the clip has none. */
  length: number;
  frames: Frame[];
}
