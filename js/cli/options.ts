// Options that several commands take.
import { InvalidArgumentError, Option } from 'commander';
import {
  type Engine,
  type Project,
  RigsmithError,
  readPaths,
  readWanted,
  requireSoundConfiguration,
  type SourceFile,
} from '../node.js';
import { counter } from './progress.js';
import { rememberBroken, tellDiagnostics } from './terminal.js';

export function choiceOption(engine: Engine, flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((value: string) => {
    if (choices.includes(value)) return value;
    const near = engine.nearest(value, choices);
    throw new InvalidArgumentError(`${near ? `Did you mean "${near}"? ` : ''}The choices are ${choices.join(', ')}.`);
  });
}

export function formatOption(engine: Engine, others: readonly string[]): Option {
  return choiceOption(engine, '--format <format>', 'what to print', ['text', ...others]).default('text');
}

export function numberOption(flags: string, description: string, kind: 'whole' | 'positive' | 'time'): Option {
  const forms = {
    whole: 'a whole number, 0 or more',
    positive: 'a number above 0, such as 2.5',
    time: 'a number of seconds, such as 0.25',
  };
  return new Option(flags, description).argParser((text: string) => {
    const value = Number(text);
    const written = kind === 'whole' ? /^\d+$/ : /^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
    if (written.test(text) && Number.isFinite(Math.fround(value)) && (kind !== 'positive' || value > 0)) return value;
    throw new InvalidArgumentError(`Write ${forms[kind]}.`);
  });
}

export const DIALECTS = ['bedrock', 'geckolib', 'moves'];

export const repeatedOption = (flags: string, description: string): Option =>
  new Option(flags, description).argParser((value: string, earlier: string[] = []) => [...earlier, value]);

export const setOption = (): Option =>
  repeatedOption('--set <name=value>', 'give a query or a variable a value; unset queries are 0');

export const seedOption = (): Option =>
  numberOption('--seed <number>', 'the seed of the random functions (default: 0)', 'whole');

export const PATHS = 'files, folders, or .zip, .mcpack and .mcaddon archives; several are a stack, the last on top';

export function refuseEmpty(paths: readonly string[]): never {
  throw new RigsmithError({
    message: `There is nothing to read in ${paths.map((path) => `"${path}"`).join(', ')}`,
    help: "Give a Bedrock or Moves pack or a folder of packs, a GeckoLib mod's assets, an .ajblueprint or a .bbmodel, or an animation, controller, entity or geometry file. An archive is only read when it is named itself",
  });
}

export async function readOrRefuse(engine: Engine, paths: readonly string[]): Promise<SourceFile[]> {
  const files = await readPaths(paths, engine, { baseline: false, onProgress: counter('Reading', 'files') });
  tellDiagnostics(requireSoundConfiguration(engine, files), files);
  return files.length > 0 ? files : refuseEmpty(paths);
}

/** For work other than a check, which must not pass over a file in silence. */
export function openProject(engine: Engine, files: readonly SourceFile[]): Project {
  const project = engine.open(files);
  rememberBroken(project.broken());
  return project;
}

export function readOneFile(engine: Engine, path: string): SourceFile {
  const [file] = readWanted(path, () => false, engine);
  if (file) return file;
  throw new RigsmithError({ message: `"${path}" is not a JSON file`, help: 'Name the compat file itself' });
}
