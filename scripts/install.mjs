// npm runs this after it has unpacked the package. Where the prebuilt addon does not load, it tries to build one.
// It never fails the install, since the WebAssembly build does the same work.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT, succeeds } from './shell.mjs';

// A checkout is built by "npm run build".
const isPackage = !fs.existsSync(path.join(ROOT, 'js'));
const addonLoads = () =>
  succeeds(process.execPath, [
    '--input-type=module',
    '--eval',
    "await (await import('./dist/index.js')).load({ backend: 'native' })",
  ]);

if (isPackage && process.env.RIGSMITH_BACKEND !== 'wasm' && !addonLoads()) {
  const built = succeeds(process.execPath, ['scripts/build.mjs', 'addon']) && addonLoads();
  fs.rmSync(path.join(ROOT, 'build'), { recursive: true, force: true });
  console.log(built ? 'Rigsmith has built its addon' : 'Rigsmith could not build its addon, and runs as WebAssembly');
}
