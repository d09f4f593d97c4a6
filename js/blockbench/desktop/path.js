// Stands for node:path in the plugin's bundle. The editor's module is only asked for when it is used.
import { hostPath } from './access.js';
export default new Proxy({}, { get: (_, name) => Reflect.get(hostPath(), name) });
