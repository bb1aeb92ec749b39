import { expect, test } from 'vitest';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { giveWayToUser, noteUser } from './courtesy.ts';

test('a backfill waits only while someone is typing, and can be stopped meanwhile', async () => {
  const { store } = createSandbox().core;
  const stopped = AbortSignal.abort();
  await expect(giveWayToUser(store, stopped)).resolves.toBeUndefined();
  noteUser(store);
  await expect(giveWayToUser(store, stopped)).rejects.toThrow('aborted');
});
