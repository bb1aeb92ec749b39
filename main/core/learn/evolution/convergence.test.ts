import { expect, test } from 'vitest';
import { openRepo, tempDir, type Repo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { CENTS, cloneOf, code, createProject, QUEUE } from '../../../../testing/workflow.ts';
import { catchUp } from '../../api/indexing.ts';
import { listCheckouts } from '../../records/projects/checkouts.ts';

const JITTER = 'Always add jitter to retries, because clients that retry in step overload the server.';

/** Steps that give a reinforcement, a replacement, a revert and a stale memory. */
const STORY: ((repo: Repo) => unknown)[] = [
  (repo) => repo.commit(`Spread the retries\n\n${JITTER}`, { 'pay.ts': code('pay') }),
  (repo) => repo.commit('Use Docker containers for the sandbox', { 'sandbox.ts': code('docker') }),
  (repo) => repo.commit(CENTS, { 'price.ts': code('cents') }),
  (repo) => repo.commit(`Spread retries out\n\n${JITTER}`, { 'mail.ts': code('mail') }),
  (repo) => repo.commit('Replace Docker with E2B microVMs', { 'sandbox.ts': code('e2b') }),
  (repo) => repo.commit('Refactor the prices', { 'price.ts': code('amount') }),
  (repo) => repo.git('revert', '--no-edit', 'HEAD~2'),
];

const events = ({ core }: Pick<ReturnType<typeof createSandbox>, 'core'>) =>
  core.store.sql('SELECT count(*) FROM events').pluck().get();

test('commit by commit, all at once, or cut short again and again, the result is the same; and reindex keeps it', async () => {
  const stepwise = await createProject();
  for (const step of STORY) {
    step(stepwise.repo);
    await stepwise.index();
  }
  const expected = await stepwise.memories();
  expect(new Set(expected.map(({ status }) => status))).toEqual(new Set(['active', 'stale', 'superseded']));

  const interrupted = createSandbox();
  await interrupted.call('track', { paths: [stepwise.repo.dir] });
  for (let [checks, done] = [1, false]; !done; checks += 2) {
    const controller = new AbortController();
    let left = checks;
    controller.signal.throwIfAborted = () => {
      if (--left === 0) throw new Error('cut short');
    };
    const [checkout] = listCheckouts(interrupted.core);
    done = await catchUp(interrupted.core, checkout!, controller.signal).then(
      () => true,
      (error: Error) => (error.message === 'cut short' ? false : Promise.reject(error)),
    );
  }
  expect(await interrupted.memories()).toEqual(expected);

  const before = events(stepwise);
  await stepwise.call('reindex', {});
  await stepwise.index();
  expect([await stepwise.memories(), events(stepwise)]).toEqual([expected, before]);
});

test('two computers agree after sync, and the one that lacks a branch or is behind undoes nothing', async () => {
  const [desk, laptop] = [await createProject(), createSandbox()];
  const { repo } = desk;
  for (const step of STORY.slice(0, 5)) step(repo);
  const clone = cloneOf(repo);
  STORY[5]?.(repo);
  repo.git('checkout', '-qb', 'mail');
  repo.commit(QUEUE, { 'queue.ts': code('queue') });
  await desk.index();
  await laptop.index(clone);
  await laptop.call('undo', { id: (await laptop.memories()).find(({ status }) => status === 'superseded')?.id ?? '' });

  const remote = openRepo(tempDir());
  remote.git('init', '-q', '--bare');
  const { key } = await desk.call('syncInit', { remote: remote.dir });
  await desk.call('syncPush', {});
  await laptop.call('syncInit', { remote: remote.dir, key });
  await laptop.call('syncPull', {});
  await laptop.index();
  await laptop.call('syncPush', {});
  await desk.call('syncPull', {});
  expect(await desk.about('queue')).toMatchObject([{ status: 'active', branch: 'mail' }]);
  expect(await desk.about('floats broke')).toMatchObject([{ status: 'stale' }]);
  expect(await desk.about('Use Docker')).toMatchObject([{ status: 'active' }]);
  expect(await desk.about('jitter')).toMatchObject([{ reinforced: 1 }]);

  expect(await laptop.memories()).toEqual(await desk.memories());
});
