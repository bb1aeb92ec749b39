import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Notice } from '../../shared/notices.ts';
import { createRepo } from '../../testing/repo.ts';
import { CENTS, code, createProject, QUEUE } from '../../testing/workflow.ts';
import type { Core } from '../core/base/core/core.ts';
import { startBackground } from './background.ts';

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 25_000, interval: 20 });

/** The watcher alone: no model is started, and no poll comes before a test's time is up. */
function watch(core: Core, overrides: Partial<Core> = {}) {
  const embedder = { ...core.embedder, embed: () => Promise.reject(new Error('no model')) };
  const notices: Notice[] = [];
  const notify = (notice: Notice) => {
    notices.push(notice);
    overrides.notify?.(notice);
  };
  const background = startBackground({ ...core, embedder, ...overrides, notify });
  onTestFinished(() => background.stop());
  const subjects = () => notices.flatMap((notice) => (notice.type === 'commit' ? notice.subject : []));
  const activity = () => notices.findLast((notice) => notice.type === 'activity')?.activity;
  const settled = () =>
    eventually(() =>
      expect([notices.some((n) => n.type === 'activity' && n.activity === 'indexing'), activity()]).toEqual([
        true,
        'idle',
      ]),
    );
  return { ...background, subjects, activity, settled };
}

test('commits made while it was off are caught up, and new ones, on any branch, are followed', async () => {
  const { repo, core, memories } = await createProject();
  repo.commit(QUEUE, { 'mail.ts': code('queue') });
  const { subjects } = watch(core);
  await eventually(() => expect(subjects()).toEqual(['Send mail from a queue']));

  for (const status of ['active', 'abandoned']) {
    if (status === 'active') {
      repo.git('checkout', '-qb', 'fix/prices');
      repo.commit(CENTS, { 'price.ts': code('cents') });
    } else {
      repo.git('checkout', '-q', 'main');
      repo.git('branch', '-D', 'fix/prices');
    }
    await eventually(async () => expect((await memories())[0]).toMatchObject({ status, branch: 'fix/prices' }));
  }
});

test.skipIf(process.platform === 'win32')('a commit behind a slow hook is read when it lands', async () => {
  const { repo, core } = await createProject();
  const [hook, waiting, go] = ['hooks/commit-msg', 'waiting', 'go'].map((name) => join(repo.dir, '.git', name)) as [
    string,
    string,
    string,
  ];
  writeFileSync(
    hook,
    `#!/bin/sh\ntouch "${waiting}"\nfor i in $(seq 600); do [ -e "${go}" ] && break; sleep 0.05; done\n`,
  );
  chmodSync(hook, 0o755);
  const { subjects, settled, activity } = watch(core);
  await settled();
  const identity = ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com'];
  const committing = promisify(execFile)('git', [...identity, 'commit', '--allow-empty', '-m', CENTS], {
    cwd: repo.dir,
  });
  await eventually(() => expect([existsSync(waiting), activity()]).toEqual([true, 'idle']));
  expect(subjects()).toEqual([]);
  writeFileSync(go, '');
  await committing;
  await eventually(() => expect(subjects()).toEqual(['Keep prices as integer cents']));
});

test("a new commit goes ahead of another repository's backfill, which then finishes", async () => {
  const { repo, core, call } = await createProject();
  const [archive, total] = [createRepo('archive'), 2_500];
  const commits = Array.from(
    { length: total },
    (_, i) => `commit refs/heads/main\ncommitter Dev <dev@example.com> ${1e9 + i} +0000\ndata <<END\nStep ${i}\nEND\n`,
  );
  execFileSync('git', ['fast-import', '--quiet'], { cwd: archive.dir, input: commits.join('\n') });
  await call('track', { paths: [archive.dir] });
  const stored = () => core.store.sql<number>('SELECT count(*) FROM commits').pluck().get() ?? 0;
  let [committed, storedThen] = [false, Infinity];
  watch(core, {
    notify(notice) {
      if (notice.type === 'commit') storedThen = Math.min(storedThen, stored());
      if (notice.type !== 'progress' || notice.project !== 'archive' || committed) return;
      committed = true;
      repo.commit(CENTS);
    },
  });
  await vi.waitFor(() => expect(stored()).toBe(total + 2), { timeout: 100_000, interval: 20 });
  expect(storedThen).toBeLessThan(total);
});

test('after sleep it looks for what it missed: a repository that was away is read again', async () => {
  const { repo, core } = await createProject();
  renameSync(repo.dir, `${repo.dir}-away`);
  let slept = 0;
  const { subjects, activity, tick } = watch(core, { now: () => Date.now() + slept });
  await eventually(() => expect(activity()).toBe('trouble'));
  renameSync(`${repo.dir}-away`, repo.dir);
  repo.commit(CENTS);
  slept = 3_600_000;
  tick();
  await eventually(() => expect([subjects(), activity()]).toEqual([['Keep prices as integer cents'], 'idle']));
});

test('while paused it reads nothing, and it catches up afterwards', async () => {
  const { repo, core } = await createProject();
  core.config.save({ paused: true });
  const { subjects, activity, tick } = watch(core);
  repo.commit(CENTS);
  tick();
  expect([subjects(), activity()]).toEqual([[], 'paused']);
  core.config.save({ paused: false });
  tick();
  await eventually(() => expect(subjects()).toHaveLength(1));
});
