// The Molang in a pack's files, and molangjs at its best.
import Molang from 'molangjs/dist/molang.esm.js';
import { RigsmithError } from 'rigsmith';
import { engines } from './measure.mjs';

/** molangjs starts to evict at 400 cached expressions. */
const PER_INSTANCE = 380;

/** An instance of molangjs for each of `count` expressions. */
export function tunedMolangjs(count, variableHandler) {
  const instances = Array.from({ length: Math.ceil(count / PER_INSTANCE) }, () =>
    Object.assign(new Molang(), { variableHandler }),
  );
  return Array.from({ length: count }, (_, index) => instances[Math.floor(index / PER_INSTANCE)]);
}

/** The names that an expression reads, as molangjs asks for them; undefined when it is not Molang. */
export function inputsOf(text) {
  try {
    const expression = engines.addon.compile(text);
    const { inputs } = expression;
    expression.dispose();
    return inputs.filter((input) => !input.includes('->')).map((input) => input.replace(/\(.*\)/, ''));
  } catch (error) {
    if (error instanceof RigsmithError) return undefined;
    throw error;
  }
}

/** A script's value is 0, which would prove nothing. So it is made to return the last variable that it sets. */
function withResult(script) {
  const variable = [...script.matchAll(/\b((?:v|variable)\.[\w.]+)\s*=(?!=)/gi)].at(-1)?.[1];
  return variable && !/\breturn\b/.test(script) ? `${script} return ${variable};` : script;
}

/** Every distinct string in the files that is Molang and is not random. Those with statements are `stateful`. */
export function expressionsIn(files) {
  const tokens = files
    .filter(({ path }) => /\/(animations|animation_controllers|entity|attachables)\//.test(path))
    .flatMap(({ data }) => String(data).match(/"(?:\\.|[^"\\])*"(\s*:)?|\/\/.*/g) ?? []);
  const strings = tokens
    .filter((token) => token.startsWith('"') && token.endsWith('"'))
    .map((token) => JSON.parse(token));
  const texts = [...new Set(strings)].filter(
    (text) => !/^$|random|die_roll|^(geometry|texture|material|array)\.|^\d+\.\d+\.\d+$/i.test(text) && inputsOf(text),
  );
  return {
    stateless: texts.filter((text) => !text.includes(';')),
    stateful: texts.filter((text) => text.includes(';')).map(withResult),
  };
}
