import fs from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import {
  type Engine,
  formatControls,
  formatScenario,
  formatTrace,
  formatTraceHtml,
  isScenario,
  type Plan,
  packsOf,
  parseSteps,
  RigsmithError,
  readScenarios,
  type Side,
  type Simulation,
  type SourceFile,
  type Step,
  type Trace,
} from '../node.js';
import { reportingContent } from './failure.js';
import {
  choiceOption,
  formatOption,
  numberOption,
  PATHS,
  readOrRefuse,
  repeatedOption,
  seedOption,
} from './options.js';
import { CONTENT_AT_FAULT, paintFor, print, printJson, tell, tellDiagnostics, tellNotices } from './terminal.js';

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
  const [file, other] = readScenarios([target], engine);
  if (!file || other) throw new RigsmithError({ message: `"${target}" is not a scenario file` });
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
  const ticks = options.ticks ?? plan.ticks;
  if (!ticks)
    throw new RigsmithError({ message: 'Say how long to simulate', help: 'Add --ticks 100 for five seconds' });
  const own = (plan.steps ?? []).filter(({ tick }) => tick <= ticks);
  const planned = new Set(own.flatMap(keysOf));
  const given = parseSteps(options.set ?? [], options.do);
  const late = given.find(({ tick }) => tick > ticks);
  if (late) tell('note', `The run ends at tick ${ticks}, so what is given for tick ${late.tick} never happens`);
  const { entity = plan.entity, side = plan.side, seed = plan.seed } = options;
  return {
    packs: paths.length > 0 ? paths : (plan.packs ?? []),
    ...(entity !== undefined && { entity }),
    ...(side && { side }),
    ...(seed && { seed }),
    ticks,
    steps: [...own, ...given.filter((step) => step.tick <= ticks && !keysOf(step).every((key) => planned.has(key)))],
  };
}

function save(simulation: Simulation, packs: string[], file: string): void {
  const folder = path.dirname(file);
  const relative = packs.map((pack) => path.relative(folder, pack).replaceAll(path.sep, '/') || '.');
  const staged = `${file}.${process.pid}.tmp`;
  const scenario = formatScenario(simulation.toScenario(relative));
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(staged, scenario);
    fs.renameSync(staged, file);
  } catch (error) {
    throw new RigsmithError({ message: `"${file}" cannot be written: ${(error as NodeJS.ErrnoException).code}` });
  }
  tell(
    'note',
    `Saved the run as ${file}${isScenario(file) ? '' : '; "rigsmith test" only finds it as *.scenario.json'}`,
  );
}

async function show(trace: Trace, files: SourceFile[], { format, fold }: Options): Promise<void> {
  if (format === 'json') printJson(trace);
  else if (format === 'html') print(await formatTraceHtml(trace, { fold }));
  else print(formatTrace(trace, { fold, paint: paintFor(process.stdout) }));

  const errors = trace.diagnostics.filter(({ severity }) => severity === 'error');
  tellDiagnostics(errors, files);
  tellNotices(trace.notices);
  if (errors.length > 0) tell('error', 'These files have errors, so the game may not play them like this');
  if (errors.length > 0 || trace.events.some(({ kind }) => kind === 'error')) process.exitCode = CONTENT_AT_FAULT;
}

async function simulate(engine: Engine, given: string[], options: Options): Promise<void> {
  const named = given.find(isScenario);
  const target = options.scenario ?? named;
  const source = named ?? (target !== undefined && fs.existsSync(target) ? target : undefined);
  const written = source === undefined ? {} : readPlan(engine, source, options.format);
  if (!written) return;
  const plan = combine(
    written,
    given.filter((each) => each !== named),
    options,
  );
  if (plan.packs.length === 0) throw new RigsmithError({ message: 'Say what to simulate', help: `Give ${PATHS}` });
  const files = await readOrRefuse(engine, plan.packs);
  const simulation = reportingContent(options.format, files, () => engine.open(files).simulate(plan));
  if (!simulation) return;
  simulation.run(plan.ticks, plan.steps);
  await show(simulation.trace(), files, options);
  if (target !== undefined && (options.update || !fs.existsSync(target))) save(simulation, plan.packs, target);
  else if (options.scenario) tell('note', `Played the steps of ${source}; --update saves this run over it`);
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
    .description('play an entity tick by tick, and show what happens and why')
    .argument('[path...]', `${PATHS}; or a *.scenario.json, to play that`)
    .addOption(numberOption('--ticks <count>', 'how long to play; 20 ticks are a second', 'whole'))
    .option('--entity <id>', 'what to play (default: the only one)')
    .addOption(
      choiceOption(engine, '--side <side>', 'of a Bedrock entity (default: server, if it has one)', [
        'server',
        'client',
      ]),
    )
    .addOption(repeatedOption('--set <name=value[@tick]>', 'give an input a value, from that tick on (default: 1)'))
    .addOption(repeatedOption('--do <action@tick>', 'do something before that tick, such as "event demo:soak@20"'))
    .addOption(seedOption())
    .option('--scenario <file>', 'save the run as a scenario; if the file exists, play its steps instead')
    .option('--update', 'save the run over the scenario, in place of its expectations')
    .option('--no-fold', 'list every repeat of an event, and not only its pace')
    .addOption(formatOption(engine, ['json', 'html']))
    .addHelpText('after', () => playersHelp(engine))
    .action((paths: string[], options: Options) => simulate(engine, paths, options));
}
