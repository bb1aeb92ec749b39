import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRepo } from '../../testing/repo.ts';
import { watchRefs } from './refs.ts';

test('a poll reports what the system has not reported, and only that', async () => {
  const repo = createRepo();
  repo.commit('Start', { a: '1' });
  const onChange = vi.fn();
  const watcher = watchRefs(join(repo.dir, '.git'), onChange);
  onTestFinished(() => watcher.close());

  repo.commit('Go on', { a: '2' });
  await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 30_000);
  await yieldToEvents();
  onChange.mockClear();
  watcher.poll();
  expect(onChange).not.toHaveBeenCalled();

  // No event can arrive between these two.
  repo.git('branch', 'fix/prices');
  watcher.poll();
  expect(onChange).toHaveBeenCalledOnce();
});
