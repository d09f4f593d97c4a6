import assert from 'node:assert/strict';
import { test } from 'node:test';
import { wrongWays } from '../../scripts/layers.mjs';

test('an include or an import that points the wrong way is named, with its line', () => {
  for (const [file, right, wrong] of [
    ['native/clip/a.c', '#include "molang/b.h"', '#include "bedrock/b.h"'],
    ['native/moves/player/a.c', '#include "moves/b.h"', '#include "rig/b.h"'],
    ['native/base/a.h', '#include <math.h>', '#include "../json/b.h"'],
    ['native/clip/a.c', '#include "json/json.h"', '#include <cJSON.h>'],
    ['native/api/a.c', '#include "rigsmith.h"', '#include "bindings/b.h"'],
    ['js/cli/a.ts', "import { b } from '../node.js';", "import { b } from '../project.js';"],
    ['js/blockbench/x/a.ts', "import { b } from '../../index.js';", "await import('../../node.js');"],
    ['js/files/a.ts', "import { b } from '../error.js';", "} from '../cli/options.js';"],
  ]) {
    const places = wrongWays(file, `${right}\n${wrong}\n`).map((found) => found.split(': ')[0]);
    assert.deepEqual(places, [`${file}:2`], wrong);
  }
});
