import fs from 'node:fs';
import type { Command } from 'commander';
import {
  type Engine,
  formatControls,
  formatTrace,
  formatTraceHtml,
  isScenario,
  type Plan,
  packsOf,
  parseSteps,
  RigsmithError,
  readWanted,
  type Side,
  type SourceFile,
  type Step,
  speltAsOnDisk,
  type Trace,
  writeScenario,
} from '../node.js';
import { reportingContent } from './failure.js';
import {
  choiceOption,
  formatOption,
  numberOption,
  openProject,
  PATHS,
  readOrRefuse,
  repeatedOption,
  seedOption,
} from './options.js';
import { counter } from './progress.js';
import {
  CONTENT_AT_FAULT,
  paintFor,
  print,
  printJson,
  stdout,
  tell,
  tellDiagnostics,
  tellNotices,
} from './terminal.js';

interface Options {
  ticks?: number;
  entity?: string;
  side?: Side;
  set?: string[];
  do?: string[];
  seed?: number;
  scenario?: string;
  update?: boolean;
  fold: boolean;
  format: 'text' | 'json' | 'html';
}

/** The plan of a scenario file, with its packs as paths from here. Undefined when its errors have been reported. */
function readPlan(engine: Engine, target: string, format: string): Plan | undefined {
  const [file] = readWanted(target, () => false, engine);
  if (!file) throw new RigsmithError({ message: `"${target}" is not a scenario file` });
  const scenario = engine.scenario(file);
  reportingContent(format, [file], () => {
    const { plan, diagnostics } = scenario;
    if (!plan) throw new RigsmithError({ message: 'The scenario has errors', diagnostics, content: true });
  });
  return scenario.plan && { ...scenario.plan, packs: packsOf(scenario) };
}

const keysOf = ({ tick, set = {}, do: actions = [] }: Step): string[] => [
  ...Object.entries(set).map(([name, value]) =>
    JSON.stringify([tick, name, typeof value === 'boolean' ? +value : value]),
  ),
  ...actions.map((action) => JSON.stringify([tick, action])),
];

/** The options win over the scenario, and their steps come after its own. A step that both have is taken once. */
function combine(plan: Partial<Plan>, paths: string[], options: Options): Plan {
  const packs = paths.length > 0 ? paths : plan.packs;
  if (!packs) throw new RigsmithError({ message: 'Say what to simulate', help: `Give ${PATHS}` });
  const ticks = options.ticks ?? plan.ticks;
  if (!ticks) {
    const message = ticks === 0 ? '--ticks must be 1 or more' : 'Say how long to simulate';
    throw new RigsmithError({ message, help: 'Give --ticks 100 for five seconds' });
  }
  const own = (plan.steps ?? []).filter(({ tick }) => tick <= ticks);
  const planned = new Set(own.flatMap(keysOf));
  const given = parseSteps(options.set ?? [], options.do);
  const late = given.find(({ tick }) => tick > ticks);
  if (late) tell('note', `The run ends at tick ${ticks}, so what is given for tick ${late.tick} never happens`);
  const { entity = plan.entity, side = plan.side, seed = plan.seed } = options;
  return {
    packs,
    ...(entity !== undefined && { entity }),
    ...(side && { side }),
    ...(seed && { seed }),
    ticks,
    steps: [...own, ...given.filter((step) => step.tick <= ticks && !keysOf(step).every((key) => planned.has(key)))],
  };
}

async function show(trace: Trace, files: SourceFile[], { format, fold }: Options): Promise<void> {
  if (format === 'json') printJson(trace);
  else if (format === 'html') print(await formatTraceHtml(trace, { fold }));
  else print(formatTrace(trace, { fold, paint: paintFor(stdout) }));

  const errors = trace.diagnostics.filter(({ severity }) => severity === 'error');
  tellDiagnostics(errors, files);
  tellNotices(trace.notices);
  if (errors.length > 0) tell('error', 'These files have errors, so the game may not play them like this');
  if (errors.length > 0 || trace.events.some(({ kind }) => kind === 'error')) process.exitCode = CONTENT_AT_FAULT;
}

/** The scenario that is played with the options on top. One that is replaced by a whole run gives nothing to it. */
function sourceOf(
  named: string | undefined,
  paths: string[],
  { scenario, ticks, update }: Options,
): string | undefined {
  if (named !== undefined || scenario === undefined) return named;
  if (paths.length === 0) return scenario;
  return fs.existsSync(scenario) && !(update && ticks) ? scenario : undefined;
}

async function simulate(engine: Engine, typed: string[], chosen: Options): Promise<void> {
  const given = typed.map(speltAsOnDisk);
  const options = chosen.scenario ? { ...chosen, scenario: speltAsOnDisk(chosen.scenario) } : chosen;
  const named = given.find(isScenario);
  const paths = given.filter((each) => each !== named);
  const target = options.scenario ?? named;
  if (options.update && target === undefined)
    throw new RigsmithError({ message: '--update needs a scenario to replace', help: 'Add --scenario FILE' });
  const source = sourceOf(named, paths, options);
  const exists = target !== undefined && fs.existsSync(target);
  // Reading the target also keeps --update from replacing a file that is no scenario.
  const old: Partial<Plan> | undefined = exists ? readPlan(engine, target, options.format) : {};
  const played =
    source === undefined ? {} : exists && source === target ? old : readPlan(engine, source, options.format);
  if (!old || !played) return;
  const plan = combine(played, paths, options);
  const files = await readOrRefuse(engine, plan.packs);
  const simulation = reportingContent(options.format, files, () => openProject(engine, files).simulate(plan));
  if (!simulation) return;
  simulation.run(plan.ticks, plan.steps, { onProgress: counter('Playing', 'ticks') });
  await show(simulation.trace(), files, options);

  if (target !== undefined && (options.update || !exists)) {
    const { version, ...run } = simulation.toScenario(plan.packs);
    const kept = writeScenario(target, { version, ...(old.description && { description: old.description }), ...run });
    const caveat = isScenario(target) ? '' : '; in a folder, "rigsmith test" only finds it as *.scenario.json';
    tell('note', `Saved the run as ${target}${caveat}`);
    if (kept) tell('note', `Comments are not carried over, so the old file is kept as ${kept}`);
  } else if (options.scenario) {
    const what = source === target ? 'its steps were played and it is' : 'it is';
    tell('note', `${target} exists, so ${what} left as it is; --update replaces it`);
  }
}

function playersHelp(engine: Engine): string {
  const sections = engine.players().flatMap(({ name, inputs, actions }) =>
    Object.entries({ [`Inputs (${name}):`]: inputs, [`Actions (${name}):`]: actions })
      .filter(([, controls]) => controls.length > 0)
      .map(([title, controls]) => [title, ...formatControls(controls).map((line) => `  ${line}`)].join('\n')),
  );
  return `
${sections.join('\n\n')}

Examples:
  rigsmith simulate my_addon --entity demo:moth --ticks 100 --set q.is_in_water=1@40
  rigsmith simulate my_addon --entity demo:moth --ticks 100 --side client --format html > moth.html
  rigsmith simulate my_addon --ticks 100 --do "event demo:soak@20" --scenario tests/soak.scenario.json
  rigsmith simulate tests/soak.scenario.json`;
}

export function addSimulate(program: Command, engine: Engine): void {
  program
    .command('simulate')
    .description('play an entity, a Moves pack or a rig tick by tick, and show what happens and why')
    .argument('[path...]', `${PATHS}; or a *.scenario.json, to play that`)
    .addOption(numberOption('--ticks <count>', 'how long to play; 20 ticks are a second', 'whole'))
    .option('--entity <id>', 'an entity or a rig (default: the only one), or a controller or animation by itself')
    .addOption(
      choiceOption(engine, '--side <side>', 'of a Bedrock entity (default: server, if it has one)', [
        'server',
        'client',
      ]),
    )
    .addOption(repeatedOption('--set <name=value[@tick]>', 'give an input a value, from that tick on (default: 1)'))
    .addOption(repeatedOption('--do <action@tick>', 'do something before that tick, such as "event demo:soak@20"'))
    .addOption(seedOption())
    .option('--scenario <file>', 'save the run as a scenario; if the file exists, play its steps and leave it as it is')
    .option('--update', 'replace the scenario with this run')
    .option('--no-fold', 'list every repeat of an event, and not only its pace')
    .addOption(formatOption(engine, ['json', 'html']))
    .addHelpText('after', () => playersHelp(engine))
    .action((paths: string[], options: Options) => simulate(engine, paths, options));
}
