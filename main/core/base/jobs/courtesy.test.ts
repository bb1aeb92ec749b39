import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { giveWayToUser, noteUser } from './courtesy.ts';
import { breathe } from './slices.ts';

test('a backfill waits only while someone is typing, and can be stopped meanwhile', async () => {
  const { store } = createSandbox().core;
  const stopped = AbortSignal.abort();
  await expect(giveWayToUser(store, stopped)).resolves.toBeUndefined();
  noteUser(store);
  await expect(giveWayToUser(store, stopped)).rejects.toThrow('aborted');
});

test('a long step of any stage is followed by a wait for someone who is typing', async () => {
  const { core } = createSandbox();
  const [stop, order]: [AbortController, string[]] = [new AbortController(), []];
  noteUser(core.store);
  const resting = breathe({ core, signal: stop.signal }).catch(() => order.push('stopped'));
  await yieldToEvents().then(() => yieldToEvents());
  stop.abort();
  await resting;
  expect(order).toEqual(['stopped']);
});
