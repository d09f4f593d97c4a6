// Stands for `process` in the plugin's bundle. No other process can be seen, so a staging folder is abandoned by its age.
export const process = { pid: 0, kill: () => true, uptime: () => performance.now() / 1000 };
