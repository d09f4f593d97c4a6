import type { Command } from 'commander';
import { type Engine, parseSettings, printable, RigsmithError, shortest } from '../node.js';
import { reportingContent } from './failure.js';
import { choiceOption, formatOption, seedOption, setOption } from './options.js';
import { print, printJson, tellDiagnostics, tellNotices } from './terminal.js';

interface Options {
  format: 'text' | 'json';
  dialect: 'molang' | 'moves';
  set?: string[];
  engineVersion?: string;
  seed?: number;
}

function evaluateMoves(engine: Engine, source: string, { set = [], seed, engineVersion, format }: Options): void {
  if (engineVersion !== undefined) throw new RigsmithError({ message: '--engine-version applies only to Molang' });
  const inputs = parseSettings(set);
  const files = [{ path: 'expression', data: source }];
  reportingContent(format, files, () => {
    const { value, unused, diagnostics } = engine.evaluateMoves(source, inputs, { seed });
    tellDiagnostics(diagnostics, files);
    tellNotices(unused.map((name) => ({ message: `${name} is given, but nothing reads it` })));
    if (format === 'json') printJson({ value });
    else print(`${value}\n`);
  });
}

function evaluate(engine: Engine, source: string, options: Options): void {
  const inputs = parseSettings(options.set ?? []);
  const files = [{ path: 'expression', data: source }];
  reportingContent(options.format, files, () => {
    const expression = engine.compile(source, options);
    const result = expression.evaluate(inputs);
    const value = typeof result === 'number' ? shortest(result) : result;
    tellDiagnostics(expression.diagnostics, files);
    tellNotices(expression.notices());
    if (options.format === 'json') printJson({ value });
    else print(typeof value === 'string' ? `'${printable(value)}'\n` : `${value}\n`);
  });
}

// No argument from a shell can hold this character.
const MARK = '\0';

/** An expression such as "-q.anim_time" would be taken for an option, so it is marked before parsing. */
export function markExpression(args: readonly string[]): string[] {
  const isExpression = (arg: string, index: number): boolean =>
    /^--?[^-]/.test(arg) && !/^(-h|--[a-z-]+(=.*)?)$/s.test(arg) && !/^--[a-z-]+$/.test(args[index - 1] ?? '');
  return args.map((arg, index) => (args[0] === 'eval' && isExpression(arg, index) ? MARK + arg : arg));
}

export function addEval(program: Command, engine: Engine): void {
  program
    .command('eval')
    .description('print the value of a Molang expression, or of one in a Moves compat file')
    .argument('<expression>', 'in quotes, so that the shell leaves it whole')
    .addOption(setOption())
    .option('--engine-version <version>', 'apply the rules of this min_engine_version (default: the newest)')
    .addOption(choiceOption(engine, '--dialect <dialect>', 'the language', ['molang', 'moves']).default('molang'))
    .addOption(seedOption())
    .addOption(formatOption(engine, ['json']))
    .addHelpText(
      'after',
      `
Examples:
  rigsmith eval "math.cos(q.anim_time * 38.17) * 80" --set q.anim_time=0.5
  rigsmith eval "q.property('demo:mood') == 'calm'" --set "q.property('demo:mood')='calm'"
  rigsmith eval "0 && 0 || 1" --engine-version 1.18.10
  rigsmith eval "smoothstep(0.12, 0.3, limb_speed)" --dialect moves --set limb_speed=0.2`,
    )
    .action((source: string, options: Options) =>
      (options.dialect === 'moves' ? evaluateMoves : evaluate)(engine, source.replace(MARK, ''), options),
    );
}
