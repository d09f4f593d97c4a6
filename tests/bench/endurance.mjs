// Whether a run that keeps no trace takes more memory as it goes on.
import { engines, notMeasured, printTable } from './measure.mjs';

const TICKS = 1_000_000;
const WARDEN = { entity: 'minecraft:warden', side: 'client', trace: false };

function kibibytesGained(project) {
  const simulation = project.simulate(WARDEN);
  simulation.set({ 'q.modified_move_speed': 0.4 });
  simulation.step(TICKS / 10);
  const before = process.memoryUsage.rss();
  simulation.step(TICKS);
  const after = process.memoryUsage.rss();
  for (const handle of [simulation, project]) handle.dispose();
  return (after - before) / 1024;
}

export function benchEndurance({ files }) {
  if (!files.some(({ path }) => path.endsWith('/warden.entity.json')))
    return notMeasured('A long run', 'the pack has no warden');
  printTable(
    'A long run',
    ['Build', 'Memory gained'],
    Object.entries(engines).map(([build, engine]) => [build, `${kibibytesGained(engine.open(files))} KiB`]),
  );
}
