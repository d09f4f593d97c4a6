export type { Clip, LoopMode } from './clip.js';
export { type CompileOptions, type Engine, type LoadOptions, load } from './engine.js';
export { RigsmithError } from './error.js';
export type { ChangeOptions, Changes, Export, OutputFile, ReadFile } from './export.js';
export type { Expression } from './expression.js';
export { readArchive } from './files/archive.js';
export { formatGithub, formatSarif } from './formats/ci.js';
export { formatSvg } from './formats/plot.js';
export { formatDiagnostics, formatReport, type Paint, type TextOptions } from './formats/report.js';
export { formatCsv, formatTable } from './formats/samples.js';
export { printable } from './formats/text.js';
export { shortest } from './numbers.js';
export type { ClipOptions, Project } from './project.js';
export { parseSettings } from './settings.js';
export type * from './types.js';

export const version: string = RIGSMITH_VERSION;
