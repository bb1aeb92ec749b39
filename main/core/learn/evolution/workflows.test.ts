import { describe, expect, test } from 'vitest';
import { CENTS, code, createProject, prune, QUEUE } from '../../../../testing/workflow.ts';

const once = (commit: string, more = {}) => [{ status: 'active', reinforced: 0, source: { commit }, ...more }];

describe('a rewritten commit is one memory, at the commit that carries it', () => {
  test('amend, with the old commit pruned', async () => {
    const { repo, about, head } = await createProject();
    repo.commit(CENTS, { 'price.ts': code('cents') });
    const [before] = await about('cents');
    repo.write({ 'price.ts': code('cents') + code('round') });
    repo.git('commit', '-qa', '--amend', '--no-edit');
    prune(repo);
    expect(await about('cents')).toMatchObject(once(head(), { id: before?.id }));
  });

  test('reword, which keeps the old id and the pin; and back again', async () => {
    const { repo, about, head, call } = await createProject();
    const first = repo.commit(CENTS, { 'price.ts': code('cents') });
    const id = (await about('cents'))[0]?.id ?? '';
    await call('edit', { id, pinned: true });
    repo.git('commit', '-q', '--amend', '-m', 'Count money in cents\n\nDoubles drift because they are binary.');
    expect(await about('cents')).toMatchObject(once(head(), { pinned: true, text: expect.stringContaining('drift') }));
    expect((await call('show', { id })).source.commit).toBe(head());

    repo.git('reset', '-q', '--hard', first);
    expect(await about('cents')).toMatchObject(once(first, { id, text: expect.stringContaining('floats') }));
  });

  test('rebase, also while it is in progress', async () => {
    const { repo, about, head } = await createProject();
    repo.git('checkout', '-qb', 'feature');
    const cents = repo.commit(CENTS, { 'price.ts': code('cents') });
    repo.commit(QUEUE, { 'mail.ts': code('queue') });
    repo.git('checkout', '-q', 'main');
    repo.commit('Send mail', { 'mail.ts': code('direct') });
    await about('');
    expect(() => repo.git('rebase', 'main', 'feature')).toThrow();
    expect(await about('cents')).toMatchObject(once(cents, { branch: 'feature' }));

    repo.write({ 'mail.ts': code('queue') });
    repo.git('add', '-A');
    repo.git('rebase', '--continue');
    expect(await about('queue')).toMatchObject(once(head(), { branch: 'feature' }));
    expect(await about('cents')).toMatchObject(once(repo.git('rev-parse', 'HEAD~'), { branch: 'feature' }));
  });

  test('cherry-pick onto the main line, and from it', async () => {
    const { repo, about, head } = await createProject();
    repo.git('branch', 'release');
    repo.git('checkout', '-qb', 'feature');
    const original = repo.commit(CENTS, { 'price.ts': code('cents') });
    await about('');
    repo.git('checkout', '-q', 'main');
    repo.git('cherry-pick', '-x', original);
    const picked = head();
    expect(await about('cents')).toMatchObject(once(picked, { branch: undefined }));

    repo.git('checkout', '-q', 'release');
    repo.commit('Prepare the branch');
    repo.git('cherry-pick', picked);
    repo.git('branch', '-D', 'feature');
    expect(await about('cents')).toMatchObject(once(picked, { branch: undefined }));
  });
});

describe('a squash keeps the reasoning of its branch', () => {
  async function withBranch() {
    const project = await createProject();
    const { repo } = project;
    repo.git('checkout', '-qb', 'feature');
    repo.commit(CENTS, { 'price.ts': code('draft') });
    repo.commit(QUEUE, { 'mail.ts': code('queue'), 'price.ts': code('cents') });
    await project.about('');
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '--squash', 'feature');
    return project;
  }

  test.each([
    ['a new message', ['-m', 'Checkout flow (#12)']],
    ["git's own message", ['--no-edit']],
    ['a list of the messages', ['-m', `Checkout flow (#12)\n\n* ${CENTS}\n\n* ${QUEUE}`]],
  ])('with %s, after the branch is deleted and pruned', async (_name, args) => {
    const { repo, about, head } = await withBranch();
    repo.git('commit', '-q', ...args);
    repo.git('branch', '-D', 'feature');
    prune(repo);
    expect(await about('floats broke')).toMatchObject(once(head(), { branch: undefined }));
    expect(await about('server is slow')).toMatchObject(once(head(), { branch: undefined }));
  });

  test('while the branch still exists', async () => {
    const { repo, about, head } = await withBranch();
    repo.git('commit', '-qm', 'Checkout flow');
    expect(await about('floats broke')).toMatchObject(once(head(), { branch: undefined }));
  });

  test('when it arrives after the branch was deleted', async () => {
    const { repo, about, head } = await withBranch();
    repo.git('branch', '-D', 'feature');
    expect(await about('floats broke')).toMatchObject([{ status: 'abandoned' }]);
    repo.git('commit', '-qm', 'Checkout flow');
    expect(await about('floats broke')).toMatchObject(once(head(), { branch: undefined }));
  });

  test('when commits of the main line are squashed into their first', async () => {
    const { repo, about, head } = await createProject();
    repo.commit(CENTS, { 'price.ts': code('cents') });
    repo.commit(QUEUE, { 'mail.ts': code('queue') });
    await about('');
    repo.git('reset', '--soft', 'HEAD~');
    repo.git('commit', '-q', '--amend', '-m', 'Checkout flow');
    expect([...(await about('floats broke')), ...(await about('server is slow'))]).toMatchObject([
      ...once(head()),
      ...once(head()),
    ]);
  });
});

describe('work that is thrown away is abandoned', () => {
  test('a reset, until it is undone', async () => {
    const { repo, about, call } = await createProject();
    const date = '2025-06-01T00:00:00Z';
    repo.commit(QUEUE, { 'shop.ts': code('queue') }, { date });
    const cents = repo.commit(CENTS, { 'shop.ts': code('queue') + code('cents') }, { date });
    await about('');
    repo.git('reset', '-q', '--hard', 'HEAD~');
    // The same author, second and file, but other work.
    repo.commit('Log each order', { 'shop.ts': code('queue') + code('orders') }, { date });
    expect(await about('cents')).toMatchObject([{ status: 'abandoned', source: { commit: cents } }]);
    expect(await about('queue')).toMatchObject([{ status: 'active' }]);
    expect((await call('why', { path: 'shop.ts', project: 'shop' })).results).toContainEqual(
      expect.objectContaining({ relation: 'tried', status: 'abandoned' }),
    );

    repo.git('reset', '-q', '--hard', cents);
    expect(await about('cents')).toMatchObject(once(cents));
  });

  test('a deleted branch; a merged one is not', async () => {
    const { repo, about } = await createProject();
    repo.git('checkout', '-qb', 'mail');
    const queue = repo.commit(QUEUE, { 'mail.ts': code('queue') });
    repo.git('checkout', '-qb', 'prices', 'main');
    repo.commit(CENTS, { 'price.ts': code('cents') });
    expect(await about('queue')).toMatchObject(once(queue, { branch: 'mail' }));
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '-q', '--no-ff', 'mail');
    repo.git('branch', '-D', 'mail', 'prices');
    expect(await about('cents')).toMatchObject([{ status: 'abandoned' }]);
    expect(await about('queue')).toMatchObject(once(queue, { branch: undefined }));
  });

  test('a detached HEAD that is left', async () => {
    const { repo, about } = await createProject();
    repo.git('checkout', '-q', '--detach');
    const cents = repo.commit(CENTS, { 'price.ts': code('cents') });
    expect(await about('cents')).toMatchObject(once(cents, { branch: 'a detached HEAD' }));
    repo.git('checkout', '-q', 'main');
    expect(await about('cents')).toMatchObject([{ status: 'abandoned' }]);
  });
});

test('forgetting a rewritten memory erases its earlier wordings and commits too', async () => {
  const { repo, about, call, filesHolding } = await createProject();
  repo.commit(CENTS, { 'price.ts': code('money') });
  await about('');
  repo.git('commit', '-q', '--amend', '-m', `${CENTS} Twice.`.replace('Keep', 'Hold'));
  const [memory] = await about('floats broke');
  await call('forget', { id: memory?.id ?? '' });
  expect(await about('floats broke')).toEqual([]);
  expect(filesHolding('floats broke')).toEqual([]);
});
