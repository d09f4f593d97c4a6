import type { Command } from 'commander';
import { type Engine, type Example, formatRule, formatRules, RigsmithError, type Rule, ruleExamples } from '../node.js';
import { formatOption } from './options.js';
import { paintFor, print, printJson, stdout } from './terminal.js';

/** A rule by its whole name, else those of a group, else those whose name ends so. */
function choose(engine: Engine, wanted: string): Rule[] {
  const all = engine.rules();
  const typed = wanted.toLowerCase().replace(/\/\*?$/, '');
  const chosen = all.filter(({ name }) => name === typed || name.split('/').includes(typed));
  if (chosen.length > 0) return chosen;
  const near = engine.nearest(typed, [...new Set(all.flatMap(({ name }) => [name, ...name.split('/')]))]);
  throw new RigsmithError({
    message: `No rule is named "${wanted}"`,
    help: near ? `Did you mean "${near}"?` : '"rigsmith rules" lists them',
  });
}

async function rules(engine: Engine, name: string | undefined, { format }: { format: 'text' | 'json' }): Promise<void> {
  const chosen = name === undefined ? engine.rules() : choose(engine, name);
  const paint = paintFor(stdout);
  if (format === 'text' && chosen.length > 1)
    return print(`${formatRules(chosen, { paint })}\n"rigsmith rules NAME" shows a wrong and a right example.\n`);
  const examples = await ruleExamples();
  const explained = chosen.flatMap((rule) => {
    const own = examples[rule.name];
    return own ? [{ ...rule, ...own }] : [];
  });
  const brief = ({ excerpts, command }: Example): object => ({ excerpts, command });
  if (format === 'text') print(explained.map((rule) => formatRule(rule, { paint })).join(''));
  else printJson({ rules: explained.map((rule) => ({ ...rule, wrong: brief(rule.wrong), right: brief(rule.right) })) });
}

export function addRules(program: Command, engine: Engine): void {
  program
    .command('rules')
    .description('list the rules, or explain one with a wrong and a right example')
    .argument('[name]', 'a rule such as molang/no-value, or a group such as molang')
    .addOption(formatOption(engine, ['json']))
    .action((name: string | undefined, options: { format: 'text' | 'json' }) => rules(engine, name, options));
}
