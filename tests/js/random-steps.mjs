/** Steps that set a simulation's own inputs and fire its events, every few ticks and the same for one seed. */
export function randomSteps({ inputs, actions }, ticks, seed) {
  let state = seed + 1;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const pick = (list) => list[below(list.length)];
  const valueFor = ({ takes, choices }) =>
    takes === 'text' ? pick(choices) : takes === 'flag' ? below(2) : pick([0, 1, 2, below(8), below(2000) / 100 - 5]);
  const steps = [];
  for (let tick = 1; tick <= ticks; tick += 1 + below(8)) {
    const changed = inputs.length > 0 ? [pick(inputs), pick(inputs)] : [];
    const set = Object.fromEntries(changed.map((input) => [input.name, valueFor(input)]));
    const events = below(4) === 0 ? (actions[0]?.choices ?? []) : [];
    const done = events.length > 0 ? [`event ${pick(events)}`] : below(100) === 0 ? ['reload'] : [];
    steps.push({ tick, set, do: done });
  }
  return steps;
}
