// Loaded with --require: reports the most memory that the process had, in KiB. On Linux, maxRSS would count the
// parent's memory at the fork.
const fs = require('node:fs');

process.on('exit', () => {
  const status = fs.existsSync('/proc/self/status') ? fs.readFileSync('/proc/self/status', 'utf8') : '';
  fs.writeSync(3, String(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS));
});
