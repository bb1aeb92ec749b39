import { describe, expect, test } from 'vitest';
import { CENTS, code, createProject, QUEUE } from '../../../../testing/workflow.ts';

const DOCKER = 'Use Docker containers for the sandbox';
const E2B = 'Replace Docker with E2B microVMs\n\nContainers share the kernel, so untrusted code could escape.';
const manifest = (dependencies: Record<string, string>) => JSON.stringify({ dependencies }, null, 2);

describe('a named replacement', () => {
  test.each([
    ['rewrites the same file', 'sandbox.ts'],
    ['has no line in common', 'e2b.ts'],
  ])('that %s retires the choice, and records what was given up', async (_how, file) => {
    const { repo, about, call } = await createProject();
    repo.commit(`${DOCKER}\n\nWe chose it because everyone has it.`, {
      'sandbox.ts': code('docker'),
    });
    repo.commit('Use Docker for the CI builds', { 'ci.ts': code('builds') });
    const commit = repo.commit(file === 'e2b.ts' ? E2B.replace('microVMs', 'microVMs in the sandbox') : E2B, {
      [file]: code('e2b'),
    });
    const [old] = await about('because everyone has it');
    const detail = await call('show', { id: old?.id ?? '' });
    expect(detail).toMatchObject({
      status: 'superseded',
      successor: { text: expect.stringMatching(/^Replace Docker/) },
    });
    expect(detail.links).toMatchObject([{ rule: 'replacement', state: 'applied', commit }]);
    expect(await about('CI builds')).toMatchObject([{ status: 'active' }]);
    expect(await about('could escape')).toMatchObject([
      { claims: [{ how: 'replaced', what: 'Docker', instead: 'E2B microVMs' }] },
    ]);
  });

  test('can be undone, and indexing does not redo it', async () => {
    const { repo, about, call } = await createProject();
    repo.commit(DOCKER, { 'sandbox.ts': code('docker') });
    repo.commit(E2B, { 'sandbox.ts': code('e2b') });
    const [old] = await about(DOCKER);
    expect(await call('undo', { id: old?.id ?? '' })).toMatchObject({ status: 'active', supersededBy: null });
    repo.commit(CENTS);
    expect(await about(DOCKER)).toMatchObject([{ status: 'active' }]);
  });

  test('that could mean two choices goes to review', async () => {
    const { repo, about, call } = await createProject();
    repo.commit('Use Docker for the CI builds', { 'ci.ts': code('builds') });
    repo.commit(DOCKER, { 'sandbox.ts': code('docker') });
    repo.commit(E2B, { 'e2b.ts': code('e2b') });
    expect((await about('Use Docker')).map(({ status }) => status)).toEqual(['active', 'active']);
    const { pending } = await call('review', {});
    expect(pending).toMatchObject([{ type: 'supersession' }, { type: 'supersession' }]);
    await call('decide', { id: pending.find(({ text }) => text.includes(DOCKER))?.id ?? '', accept: true });
    expect((await about('Use Docker')).map(({ status }) => status)).toEqual(['active', 'superseded']);
  });

  test('retires a note', async () => {
    const { repo, about, call } = await createProject({ now: () => Date.UTC(2024, 0, 1) });
    await call('add', { project: 'shop', text: DOCKER });
    repo.commit(E2B, { 'e2b.ts': code('e2b') });
    expect(await about(DOCKER)).toMatchObject([{ status: 'superseded' }]);
  });

  test('on a branch retires nothing until it is merged, even by a squash', async () => {
    const { repo, about } = await createProject();
    repo.commit(DOCKER, { 'sandbox.ts': code('docker') });
    repo.git('checkout', '-qb', 'e2b');
    repo.commit(E2B, { 'sandbox.ts': code('e2b') });
    expect(await about(DOCKER)).toMatchObject([{ status: 'active' }]);

    repo.git('checkout', '-q', 'main');
    repo.git('merge', '--squash', 'e2b');
    repo.git('commit', '-qm', 'New sandbox (#7)');
    expect(await about(DOCKER)).toMatchObject([{ status: 'superseded' }]);
    expect(await about('could escape')).toMatchObject([
      { status: 'active', branch: undefined, claims: [{ what: 'Docker' }] },
    ]);
  });

  test.each([true, false])('that swaps a dependency is one link after a squash (read before: %s)', async (early) => {
    const { repo, about, call } = await createProject();
    repo.commit(DOCKER, { 'package.json': manifest({ dockerode: '^4.0.0' }), 'sandbox.ts': code('docker') });
    repo.git('checkout', '-qb', 'e2b');
    repo.commit(E2B, { 'package.json': manifest({ e2b: '^1.0.0' }), 'sandbox.ts': code('e2b') });
    if (early) await about('');
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '--squash', 'e2b');
    repo.git('commit', '-qm', 'New sandbox (#7)');
    expect(await about(DOCKER)).toMatchObject([{ successor: { text: expect.stringContaining('could escape') } }]);
    expect(await about('could escape')).toMatchObject([{ claims: [{ what: 'Docker', dependency: 'dockerode' }] }]);
    expect((await call('links', {})).links).toHaveLength(1);
  });

  test('survives a reword, and lapses when it is reset away', async () => {
    const { repo, about } = await createProject();
    repo.commit(DOCKER, { 'sandbox.ts': code('docker') });
    repo.commit(E2B, { 'sandbox.ts': code('e2b') });
    await about('');
    repo.git('commit', '-q', '--amend', '-m', 'Replace Docker with E2B');
    expect(await about('Docker')).toHaveLength(2);
    expect(await about(DOCKER)).toMatchObject([{ successor: { text: 'Replace Docker with E2B.' } }]);
    repo.git('reset', '-q', '--hard', 'HEAD~');
    expect((await about('Docker')).map(({ status }) => status)).toEqual(['active', 'abandoned']);
  });
});

test('a revert retires its commit, and a revert of the revert brings it back', async () => {
  const { repo, about } = await createProject();
  repo.commit(QUEUE, { 'mail.ts': code('queue') });
  const states = async () =>
    (await about('queue'))
      .map(({ kind, status, reinforced }) => `${kind === 'rejected' ? 'rejected ' : ''}${status} ${reinforced}`)
      .sort();
  repo.git('revert', '--no-edit', 'HEAD');
  expect(await states()).toEqual(['rejected active 0', 'superseded 0']);
  repo.git('revert', '--no-edit', 'HEAD');
  expect((await states()).map((state) => state.replace('rejected superseded', 'superseded'))).toEqual([
    'active 0',
    'active 0',
    'superseded 0',
  ]);
  expect(await about('server is slow')).toMatchObject([{ status: 'active', supersededBy: null }]);
  repo.git('revert', '--no-edit', 'HEAD');
  expect(await about('server is slow')).toMatchObject([{ status: 'superseded' }]);
});

test('a swapped dependency retires the commit that chose it; an upgrade does not', async () => {
  const { repo, about, call } = await createProject();
  repo.commit('Add a logger', { 'package.json': manifest({ pino: '^9.0.0' }) });
  repo.commit('Use moment for dates', { 'package.json': manifest({ moment: '^2.1.0', pino: '^9.0.0' }) });
  repo.commit('Take the newer date parser', { 'package.json': manifest({ moment: '^2.30.0', pino: '^9.0.0' }) });
  expect(await about('Use moment')).toMatchObject([{ status: 'active' }]);
  repo.commit('Shrink the bundle', { 'package.json': manifest({ dayjs: '^1.11.0', pino: '^9.0.0' }) });
  expect(await about('Use moment')).toMatchObject([
    {
      status: 'superseded',
      successor: { text: 'Shrink the bundle. Read from the diff: Replaced moment with dayjs as the date library.' },
    },
  ]);
  expect(await about('logger')).toMatchObject([{ status: 'active' }]);
  expect((await call('links', {})).links).toMatchObject([{ evidence: expect.stringContaining('moment for dayjs') }]);
  expect((await call('graph', { focus: 'moment' })).edges).toContainEqual(
    expect.objectContaining({ from: 'technology:dayjs', type: 'replaced', to: 'technology:moment' }),
  );
});

test('a removal retires the commit that added the thing, past a rename; its fixes only go stale', async () => {
  const { repo, about } = await createProject();
  repo.commit('Add the coupon engine', { 'coupon.ts': code('coupon') });
  repo.commit('Fix a crash in the coupon engine', { 'coupon.ts': code('coupon') + code('guard') });
  repo.git('mv', 'coupon.ts', 'offers.ts');
  repo.commit('Tidy the layout', {});
  repo.commit('Remove the coupon engine\n\nIt was abused because codes leaked.', { 'offers.ts': null });
  expect(await about('coupon engine')).toMatchObject([
    { status: 'superseded' },
    { status: 'stale' },
    { status: 'active', kind: 'rejected' },
  ]);
});

test('an explicit supersession is a link like any other, and cannot go in a circle', async () => {
  const { call } = await createProject();
  const old = await call('add', { project: 'shop', text: 'Deploy on Fridays' });
  const next = await call('add', { project: 'shop', text: 'Deploy on Tuesdays', supersedes: old.id });
  const { links, status } = await call('show', { id: old.id });
  expect([status, links]).toMatchObject(['superseded', [{ rule: 'stated', newer: next.id }]]);
  await expect(call('supersede', { id: next.id, by: old.id })).rejects.toThrow(/already replaces/);
  expect(await call('undo', { id: links[0]?.id ?? '' })).toMatchObject({ id: old.id, status: 'active' });
  expect(await call('supersede', { id: old.id, by: next.id })).toMatchObject({ supersededBy: next.id });
  expect(await call('outdate', { id: next.id })).toMatchObject({ status: 'stale' });
});

test('a fix that blames a commit is a caused edge, with its evidence', async () => {
  const { repo, about, call } = await createProject();
  const cause = repo.commit(QUEUE, { 'src/mail/send.ts': code('queue') });
  const commit = repo.commit(`Keep the order of mails\n\nFixes a regression introduced in ${cause.slice(0, 9)}.`, {
    'src/mail/order.ts': code('order'),
  });
  const [queue] = await about('from a queue');
  const { nodes, edges } = await call('graph', { focus: queue?.id });
  expect(edges).toContainEqual(
    expect.objectContaining({
      from: queue?.id,
      type: 'caused',
      evidence: expect.objectContaining({ commits: [commit] }),
    }),
  );
  expect(nodes.map(({ type, label }) => `${type} ${label}`)).toEqual(
    expect.arrayContaining(['module src/mail', 'technology TypeScript', 'project shop']),
  );
  expect(edges.every(({ evidence }) => evidence.memories.length > 0)).toBe(true);
});
