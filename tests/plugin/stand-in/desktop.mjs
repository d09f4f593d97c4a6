// What the desktop app offers a plugin: in version 4 Node's own `require`, in version 5 a folder at a time.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

/** All that version 5 gives of the synchronous file system, but for its `rmSync`, which does not work. */
const OFFERED = ['access', 'copyFile', 'readFile', 'writeFile', 'appendFile', 'exists', 'mkdir', 'readdir', 'rename']
  .concat(['rmdir', 'unlink', 'stat'])
  .map((name) => `${name}Sync`);

function scoped(host, scope) {
  const inScope =
    (name) =>
    (...given) => {
      const paths = given.slice(0, /^(copyFile|rename)/.test(name) ? 2 : 1);
      // The editor throws text here, and not an Error.
      if (paths.some((file) => !path.resolve(file).startsWith(scope))) throw `${paths} is outside ${scope}`;
      host.beforeFileCall?.(name, ...given);
      return fs[name](...given);
    };
  return Object.fromEntries(OFFERED.map((name) => [name, inScope(name)]));
}

export default function (host) {
  /** The folders that the user was asked about, and whether they allow the next. */
  Object.assign(host, { asked: [], allows: true });
  if (!host.desktop) return;
  host.define({ PathModule: path, Plugins: { path: '', registered: {} } });
  if (host.desktop === 4) {
    host.define({ require: createRequire(import.meta.url) });
    return;
  }
  host.restrictedRequire = (name, { scope } = {}) => {
    if (name === 'path') return path;
    if (name !== 'fs' || !scope) throw `The module "${name}" is not supported`;
    host.asked.push(scope);
    return host.allows ? scoped(host, scope) : undefined;
  };
}
