import { expect, test } from 'vitest';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { code, createProject } from '../../../../testing/workflow.ts';
import type { Call } from '../../../../shared/contract/index.ts';

test('a fulfilled commitment is open again, and only such kinds can be', async () => {
  const { call } = createSandbox();
  const { id } = await call('add', { project: 'shop', text: 'Send the audit to finance', kind: 'commitment' });
  await call('fulfil', { id });
  await call('reopen', { id });
  expect((await call('questions', {})).commitments).toMatchObject([{ id }]);
  const fact = await call('add', { project: 'shop', text: 'Invoices are numbered per year', kind: 'fact' });
  await expect(call('reopen', { id: fact.id })).rejects.toThrow('not a commitment');
});

async function contradiction(): Promise<Call> {
  const { call } = createSandbox();
  await call('add', { project: 'shop', text: 'Always run the migrations inside a transaction' });
  await call('add', { project: 'shop', text: 'Never run the migrations inside a transaction' });
  await call('index', { vectors: false });
  return call;
}

async function doubtfulReplacement(): Promise<Call> {
  const { repo, call } = await createProject();
  repo.commit('Use Docker for the CI builds', { 'ci.ts': code('builds') });
  repo.commit('Use Docker containers for the sandbox', { 'sandbox.ts': code('docker') });
  repo.commit('Replace Docker with E2B microVMs\n\nContainers share the kernel.', { 'e2b.ts': code('e2b') });
  await call('index', { vectors: false });
  return call;
}

test.each([
  ['contradiction', contradiction],
  ['doubtful replacement', doubtfulReplacement],
])('each decision on a %s can be taken back', async (_name, prepare) => {
  const call = await prepare();
  const { pending } = await call('review', {});
  const [older, newer] = pending[0].memories.map(({ id }) => id);
  let { id } = pending[0];
  await expect(call('undecide', { id, older, newer })).rejects.toThrow('not an item of the review that was decided');
  for (const accept of [true, false, true, false]) {
    await call('decide', { id, accept });
    expect((await call('show', { id: older })).status).toBe(accept ? 'superseded' : 'active');
    expect((await call('review', {})).totals.pending).toBe(pending.length - 1);

    ({ id } = await call('undecide', { id, older, newer }));
    await call('index', { vectors: false });
    const again = (await call('review', {})).pending;
    expect(again).toHaveLength(pending.length);
    expect(again.find((item) => item.id === id)?.memories).toMatchObject([
      { id: older, status: 'active' },
      { id: newer },
    ]);
  }
  expect(await call('verify', {})).toMatchObject({ ok: true });
});
