import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createSandbox } from '../../../../../testing/sandbox.ts';
import { EMBEDDING_MODEL } from '../../../base/embedding/model.ts';
import { estimateSimilarities } from './binary-quantization.ts';
import { best } from './top-k.ts';
import { deleteVector, dot, saveVector, similarities, vectorTrouble } from './vectors.ts';

it('picks the same best scores as a full sort', () => {
  const score = fc.oneof(fc.integer({ min: -5, max: 5 }), fc.constant(NaN));
  fc.assert(
    fc.property(fc.array(score, { maxLength: 200, size: 'max' }), fc.integer({ min: 1, max: 20 }), (scores, count) => {
      const places = [...scores.keys()].filter((place) => !Number.isNaN(scores[place]));
      const sorted = places.sort((a, b) => scores[b] - scores[a] || b - a);
      expect(best(Float32Array.from(scores), count)).toEqual(sorted.slice(0, count));
    }),
    { seed: 8 },
  );
});

it('estimates a cosine from signs, and gives it closely from the stored vector', () => {
  let state = 8;
  const uniform = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff - 0.5;
  const noise = () =>
    Float32Array.from({ length: EMBEDDING_MODEL.dimensions }, () => uniform() + uniform() + uniform());
  const unit = (vector: Float32Array) => vector.map((value) => value / Math.hypot(...vector));
  const query = unit(noise());
  const { store } = createSandbox().core;
  expect(vectorTrouble(store)).toBeUndefined();
  const rows = [1, 255, 256, 1000].map((no, i) => {
    const vector = unit(unit(noise()).map((value, at) => value + (i - 1) * 0.5 * query[at]));
    saveVector(store, 'vectors', no, vector);
    return { no, cosine: dot(vector, query) };
  });
  deleteVector(store, 'vectors', 255);

  const estimates = estimateSimilarities(store, 'vectors', query);
  const exact = similarities(store, 'vectors', query, [1, 2, 255, 256, 1000]);
  expect(best(estimates, 10)).toEqual([1000, 256, 1]);
  expect([...estimateSimilarities(store, 'vectors', query, Int32Array.of(1000, 255, 9999))]).toEqual([
    estimates[1000],
    NaN,
    NaN,
  ]);
  expect([...exact.keys()]).toEqual([1, 256, 1000]);
  for (const { no, cosine } of rows.filter((row) => row.no !== 255)) {
    expect(Math.abs(estimates[no] - cosine)).toBeLessThan(0.2);
    expect(exact.get(no)).toBeCloseTo(cosine, 2);
  }
});
