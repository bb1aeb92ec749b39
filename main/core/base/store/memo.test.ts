import { expect, test } from 'vitest';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { memo, writeAside } from './memo.ts';
import { writeMeta } from './meta.ts';
import { openStore } from './open.ts';

test('a value is kept until this process or another writes', () => {
  const { store, paths } = createSandbox().core;
  let reads = 0;
  const ask = () => memo(store, 'reads', () => ++reads);
  expect([ask(), ask()]).toEqual([1, 1]);
  writeMeta(store, 'probe', 'own');
  expect([ask(), ask()]).toEqual([2, 2]);
  const other = openStore(paths.database);
  writeMeta(other, 'probe', 'foreign');
  other.db.close();
  expect([store.read(ask), ask()]).toEqual([3, 3]);
});

test('a write aside keeps the values, but does not hide an earlier write', () => {
  const { store } = createSandbox().core;
  let reads = 0;
  const ask = () => memo(store, 'reads', () => ++reads);
  ask();
  writeAside(store, () => writeMeta(store, 'probe', 'aside'));
  expect(ask()).toBe(1);
  writeMeta(store, 'probe', 'own');
  writeAside(store, () => writeMeta(store, 'probe', 'aside'));
  expect(ask()).toBe(2);
});
