// Hands the errors to the editor's own validator, whose badge is in the status bar of every mode.
import type { Problem } from './listing.js';

/** The validator reads its messages as Markdown, in which a character reference is only ever text. */
const asText = (text: string): string => text.replace(/[^\p{L}\p{N} ›]/gu, (sign) => `&#${sign.codePointAt(0)};`);

export function addBadge(lead: (problem: Problem) => unknown): { show(problems: Problem[]): void } & Deletable {
  let errors: Problem[] = [];
  const check = new ValidatorCheck('rigsmith', {
    update_triggers: [],
    run() {
      for (const problem of errors) {
        const { message, trail, reveal } = problem;
        const click = (): void => {
          Dialog.open?.hide();
          lead(problem);
        };
        const buttons = reveal ? [{ name: 'Show', icon: 'my_location', click }] : [];
        check.fail({ message: asText(`${trail.join(' › ')}: ${message}`), buttons });
      }
    },
  });
  const show = (problems: Problem[]): void => {
    const hadErrors = errors.length > 0;
    errors = problems.filter(({ severity }) => severity === 'error');
    if (!hadErrors && errors.length === 0) return;
    check.update();
    // A trigger that no check has makes the validator gather their results without running them again.
    Validator.validate('rigsmith' as never);
  };
  return {
    show,
    delete() {
      show([]);
      check.delete();
    },
  };
}
