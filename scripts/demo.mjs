// Shows the command at work on the examples, and on a copy of the add-on with three slips.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fail, ROOT } from './shell.mjs';

const COPY = 'build/demo/moth';
const SLIPS = [
  ['resource_pack/animations/moth.animation.json', 'query.life_time', 'query.life_tiem'],
  ['resource_pack/animation_controllers/moth.animation_controllers.json', '["fly"]', '["flyy"]'],
  ['behavior_pack/animation_controllers/moth.animation_controllers.json', '"/playsound', '"playsound'],
];

/** @type {(status: number, args: string[], into?: string) => void} */
const show = (status, args, into) => {
  console.log(
    `\n$ rigsmith ${args.map((arg) => (/[ (]/.test(arg) ? `"${arg}"` : arg)).join(' ')}${into ? ` > ${into}` : ''}`,
  );
  const result = spawnSync(process.execPath, ['dist/cli.cjs', ...args], {
    stdio: ['ignore', into ? fs.openSync(into, 'w') : 'inherit', 'inherit'],
  });
  if (result.status !== status) fail(`rigsmith exited with ${result.status}, not ${status}`);
};

process.chdir(ROOT);
fs.cpSync('examples/moth', COPY, { recursive: true });
for (const [file, right = '', wrong = ''] of SLIPS) {
  fs.writeFileSync(`${COPY}/${file}`, fs.readFileSync(`${COPY}/${file}`, 'utf8').replace(right, wrong));
}

show(0, ['check', 'examples/moth']);
console.log(`\n${COPY} is the same add-on with three slips:`);
show(1, ['check', COPY]);
show(0, ['simulate', 'examples/moth', '--ticks', '40', '--set', 'q.is_on_fire=1@20']);
show(
  0,
  ['sample', 'examples/moth', '--clip', 'animation.moth.fly', '--fps', '60', '--format', 'svg'],
  'build/demo/fly.svg',
);
show(0, ['explain', 'examples/wanderer', '--action', 'attack', '--item', 'iron_sword']);
show(0, ['export', 'datapack', 'examples/chest', '--out', 'build/demo/chest']);
show(0, ['test', 'examples/scenarios']);
