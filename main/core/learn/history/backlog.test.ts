import { expect, test } from 'vitest';
import { createRepo, type Repo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { commitCounts } from '../../../../testing/starter.ts';
import { CENTS, cloneOf, code, createProject, QUEUE } from '../../../../testing/workflow.ts';

function orphan(repo: Repo, commits: readonly (readonly [message: string, file: string])[]) {
  repo.git('checkout', '-q', '--orphan', 'side');
  repo.git('rm', '-qrf', '.');
  for (const [place, [message, file]] of commits.entries()) repo.commit(message, { [file]: `${place}\n` });
  repo.git('checkout', '-q', 'main');
}

const thrice = (make: (i: number) => [string, string]) => [1, 2, 3].map(make);

test.each([
  ['checkpoints', 0, thrice((i) => [`Checkpoint: ab12cd34ef5${i}`, `a${i}/0/metadata.json`])],
  [
    'one checkpoint',
    0,
    [
      ['Set up', 'README.md'],
      ['Checkpoint: ab12cd34ef56', 'a/metadata.json'],
    ] as const,
  ],
  ['deployments', 0, thrice((i) => [`Deploying from 9f8e7d6${i}`, 'index.html'])],
  ['a log', 0, thrice((i) => ['update', `${i}/uuid.log`])],
  [
    'a rewrite',
    2,
    [
      ['Start afresh in Rust', 'main.rs'],
      ['Parse the settings', 'settings.json'],
    ] as const,
  ],
  ['chapters', 3, thrice((i) => [`Write chapter ${i}`, `${i}.md`])],
])('an orphan branch of %s adds %i commits', async (_what, count, commits) => {
  const device = await createProject();
  orphan(device.repo, commits);
  device.repo.commit(CENTS, { 'price.ts': code('cents') });
  await device.index();
  device.repo.git('revert', '--no-edit', 'HEAD');
  expect((await device.about('cents'))[0]).toMatchObject({ status: 'superseded' });
  expect((await device.call('status', {})).projects).toMatchObject([{ commits: 3 + count, pending: 0 }]);
});

test.each(['--unshallow', '--deepen=1'])(
  'the oldest commit of a shallow clone is read again after fetch %s',
  async (how) => {
    const repo = createRepo();
    repo.commit('Start the shop');
    repo.commit('Add charging', {
      'pay.ts': `// We must never retry a charge because the gateway bills twice\n${code('pay')}`,
    });
    repo.commit(QUEUE);
    const [clone, device, fresh] = [cloneOf(repo, '--depth=2'), createSandbox(), createSandbox()];
    await device.index(clone);
    const early = (await device.memories()).at(-1)?.id ?? '';
    await device.call('edit', { id: early, pinned: true });
    clone.git('fetch', '-q', how);
    await device.index();
    await fresh.index(clone);
    const said = async ({ memories }: typeof device) =>
      (await memories()).map(({ text, source }) => [text, source.files]).sort();
    expect(await said(device)).toEqual(await said(fresh));
    expect(await device.call('show', { id: early })).toMatchObject({ pinned: true, source: { files: ['pay.ts'] } });
    expect(await commitCounts(device)).toEqual({ clone: 3 });
    clone.commit(CENTS);
    expect((await device.index()).projects).toMatchObject([{ commits: 1 }]);
  },
);
