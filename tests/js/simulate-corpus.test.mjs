// Plays every entity of other people's packs, in the folder that RIGSMITH_CORPUS names.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { formatScenario } from 'rigsmith';
import { load, readPaths } from 'rigsmith/node';
import { engine } from './helpers.mjs';
import { randomSteps } from './random-steps.mjs';

const CORPUS = process.env.RIGSMITH_CORPUS;
const TICKS = 1200;
// Both builds run here, so once is enough.
const skip = !CORPUS ? 'RIGSMITH_CORPUS is not set' : engine.backend === 'wasm' && 'it ran with the addon';

/** The trace, and the bits of the pose at every tenth tick. */
function play(project, playable, seed) {
  const simulation = project.simulate({ ...playable, seed });
  const steps = randomSteps(simulation, TICKS, seed);
  const poses = [];
  for (let end = 10; end <= TICKS; end += 10) {
    simulation.run(
      end,
      steps.filter(({ tick }) => tick > end - 10 && tick <= end),
    );
    poses.push(Buffer.from(simulation.pose().buffer));
  }
  const result = { trace: simulation.trace(), poses: Buffer.concat(poses), scenario: simulation.toScenario(['.']) };
  simulation.dispose();
  return result;
}

for (const name of ['vanilla', 'sheepomelon', 'ms-robot', 'origins-pe', 'prehistoric-rift']) {
  test(`every entity of ${name} plays the same on both builds, and passes its own saved run`, { skip }, async (t) => {
    const files = await readPaths([path.join(CORPUS, 'bedrock', name)]);
    const [native, wasm] = [engine.open(files), (await load({ backend: 'wasm' })).open(files)];
    const playables = native.playables();
    let events = 0;
    for (const [seed, playable] of playables.entries()) {
      const [a, b] = [native, wasm].map((project) => play(project, playable, seed));
      const label = `${playable.entity} (${playable.side})`;
      assert.ok(JSON.stringify(a.trace) === JSON.stringify(b.trace) && a.poses.equals(b.poses), label);
      const saved = engine.scenario({ path: 'a.scenario.json', data: formatScenario(a.scenario) });
      assert.ok(saved.test(native).passed, label);
      saved.dispose();
      events += a.trace.events.length;
    }
    assert.ok(events > 0);
    t.diagnostic(`${playables.length} sides of entities, ${events} events`);
  });
}
