import { type Core, checked, replyTo, text } from './backends/core.js';
import type { RigsmithError } from './error.js';
import { Handle } from './handle.js';
import type { Project } from './project.js';
import { putFile, withSlashes } from './source-file.js';
import type { Coverage, Miss, Plan, TestReport, TestResult } from './trace.js';
import type { Diagnostic, SourceFile } from './types.js';

interface Facts {
  plan?: Plan;
  diagnostics: Diagnostic[];
}

type Outcome = Partial<Omit<TestResult, 'misses'>> & {
  misses?: Omit<Miss, keyof Diagnostic>[];
  diagnostics: Diagnostic[];
};

const isMiss = ({ rule }: Diagnostic): boolean => rule === 'scenario/missed';

/** A scenario file. The core holds it as a project of that one file. */
export class Scenario extends Handle {
  readonly file: string;
  /** Undefined when the file has an error. */
  readonly plan: Plan | undefined;
  readonly diagnostics: Diagnostic[];

  /** @internal */
  constructor(core: Core, file: SourceFile) {
    super(core, checked(core, core.rs_project_open()));
    putFile(core, this.handle, file);
    this.file = withSlashes(file.path);
    const facts = replyTo<Facts>(core, core.rs_scenario_describe(this.handle, this.file));
    this.plan = facts.plan;
    this.diagnostics = facts.diagnostics;
  }

  /** Plays it on a project that holds the packs of its plan, each in the layer of its index. */
  test(packs: Project): TestResult {
    return this.#result(this.core.rs_scenario_test(this.handle, this.file, packs.handle));
  }

  /**
   * The result when a pack of its plan could not be read.
   * @internal
   */
  withoutPack(index: number, { reason, help }: RigsmithError): TestResult {
    const [message, remedy] = [text(reason, 'A path'), text(help, 'A path')];
    return this.#result(this.core.rs_scenario_blame_pack(this.handle, this.file, index, message, remedy));
  }

  #result(status: number): TestResult {
    const { diagnostics, misses = [], ...outcome } = replyTo<Outcome>(this.core, status);
    return {
      file: this.file,
      passed: !diagnostics.some(({ severity }) => severity === 'error'),
      expectations: 0,
      errorEvents: 0,
      packErrors: [],
      coverage: [],
      notices: [],
      ...outcome,
      // Both lists are in the order of the file.
      misses: diagnostics.filter(isMiss).map((diagnostic, index) => ({ ...diagnostic, ...misses[index] }) as Miss),
      diagnostics: diagnostics.filter((diagnostic) => !isMiss(diagnostic)),
    };
  }
}

/** Counts the results, and adds up their coverage. */
export function summarizeTests(results: readonly TestResult[]): TestReport {
  const coverage = new Map<string, Coverage>();
  for (const result of results) {
    // A minified file has two transitions between the same states on one line.
    const repeats = new Map<string, number>();
    for (const goal of result.coverage) {
      const place = JSON.stringify([goal.file, goal.line, goal.kind, goal.owner, goal.name]);
      repeats.set(place, (repeats.get(place) ?? 0) + 1);
      const key = place + repeats.get(place);
      coverage.set(key, { ...goal, count: goal.count + (coverage.get(key)?.count ?? 0) });
    }
  }
  const passed = results.filter((result) => result.passed).length;
  return {
    passed,
    failed: results.length - passed,
    scenarios: results.map(({ coverage: _, ...result }) => result),
    coverage: [...coverage.values()],
  };
}
