import assert from 'node:assert/strict';
import { test } from 'node:test';
import { engine, rulesOf, sources } from './helpers.mjs';
import { blueprint, bone, texture } from './rigs.mjs';

const refusal = (files) => {
  try {
    engine.open(sources(files)).exportDatapack();
  } catch (error) {
    return rulesOf(error.diagnostics);
  }
};

test('what stops an export is named', () => {
  const rig = blueprint([bone('a')]);
  assert.deepEqual(refusal({ 'a.ajblueprint': rig, 'b.ajblueprint': rig }), ['datapack/duplicate-id']);
  const textures = [texture('skin', { source: undefined })];
  assert.deepEqual(refusal({ 'a.ajblueprint': { ...rig, textures } }), ['datapack/missing-image']);
});
