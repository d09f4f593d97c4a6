// Stands for `process` in the plugin's bundle. No other process can be seen, so no staging folder is taken as abandoned.
export const process = { pid: 0, kill: (): boolean => true };
