/** The validator reads its messages as Markdown, in which a character reference is only ever text. */
const asText = (text) => text.replace(/[^\p{L}\p{N} ›]/gu, (sign) => `&#${sign.codePointAt(0)};`);
export function addBadge() {
    let errors = [];
    const check = new ValidatorCheck('rigsmith', {
        update_triggers: [],
        run() {
            for (const { message, trail, reveal } of errors) {
                const click = () => {
                    Dialog.open?.hide();
                    reveal?.();
                };
                const buttons = reveal ? [{ name: 'Show', icon: 'my_location', click }] : [];
                check.fail({ message: asText(`${trail.join(' › ')}: ${message}`), buttons });
            }
        },
    });
    const show = (problems) => {
        const hadErrors = errors.length > 0;
        errors = problems.filter(({ severity }) => severity === 'error');
        if (!hadErrors && errors.length === 0)
            return;
        check.update();
        // A trigger that no check has makes the validator gather their results without running them again.
        Validator.validate('rigsmith');
    };
    return {
        show,
        delete() {
            show([]);
            check.delete();
        },
    };
}
