import type { Inputs } from './types.js';

export interface DatapackOptions {
  /** A release from 1.21.4 to 26.2. Default: the newest that the rigs name. */
  minecraft?: string | undefined;
  /** `namespace:path`, in place of the rig's own. Only for a project with one rig. */
  id?: string | undefined;
  /** For a map without Animated Java's own packs: also writes `animated_java:global/remove/everything`. */
  standalone?: boolean | undefined;
  /** Values for the queries and variables that keyframes read. */
  inputs?: Inputs | undefined;
  /** Of the random functions. Default 0. */
  seed?: number | undefined;
}

/** Counts of commands are for one tick of one rig that stands still, and leave out the author's own commands. */
export interface ExportedRig {
  id: string;
  /** Where a blueprint from before Animated Java 1.10 has its public functions as well. */
  formerId?: string;
  file: string;
  entities: number;
  /** While no animation plays. */
  idleCommands: number;
  /** While each plays alone. These are upper bounds. */
  animations: { name: string; frames: number; averageCommands: number; mostCommands: number }[];
}

export interface DatapackReport {
  minecraft: string;
  rigs: ExportedRig[];
}
