// The examples of the rule table, as they are written. scenes.txt describes the notation.
import bedrock from '../../native/base/rules/examples/bedrock.txt';
import clip from '../../native/base/rules/examples/clip.txt';
import config from '../../native/base/rules/examples/config.txt';
import datapack from '../../native/base/rules/examples/datapack.txt';
import json from '../../native/base/rules/examples/json.txt';
import molang from '../../native/base/rules/examples/molang.txt';
import moves from '../../native/base/rules/examples/moves.txt';
import play from '../../native/base/rules/examples/play.txt';
import rig from '../../native/base/rules/examples/rig.txt';
import scenes from '../../native/base/rules/examples/scenes.txt';
export const text = [scenes, json, molang, clip, bedrock, play, moves, rig, datapack, config].join('\n');
