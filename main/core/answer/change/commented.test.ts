import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';

test.each([
  ['one at a time, two pumps together trip the breaker', 1],
  ['keep this serial - the relay board has one bus', 1],
  ['no Promise.all: the supply is rated for one motor', 1],
  ['run the pumps, then log the totals', 0],
  ['if the tank is full, the pumps are started', 0],
  ['loop over the pumps, starting each one that is idle', 0],
])('the line under "%s" gives %i warnings when it is rewritten', async (comment, warnings) => {
  const [repo, { index, call }] = [createRepo(), createSandbox()];
  const file = (line: string) => ({ 'pump.js': `async function water(pumps) {\n  // ${comment}\n  ${line}\n}\n` });
  repo.commit('stuff', file('for (const pump of pumps) await pump.run();'));
  await index(repo);
  repo.write(file('return Promise.all(startAll());'));
  repo.git('add', '-A');
  expect((await call('check', { staged: true, project: 'shop' })).conflicts).toHaveLength(warnings);
});

test('a plan may give an explained value in another unit than its name has', async () => {
  const [repo, { index, call }] = [createRepo(), createSandbox()];
  repo.commit('wip', { 'hub.js': 'const POLL_MS = 5000;\n' });
  repo.commit('fix', { 'hub.js': 'const POLL_MS = 60000; // the hub bans us if we poll more often\n' });
  await index(repo);
  const warnings = async (plan: string) =>
    (await call('check', { plan, project: 'shop' })).conflicts.map(({ text }) => text);
  expect(await warnings('Poll the hub every 10 seconds')).toEqual(['the hub bans us if we poll more often']);
  for (const plan of ['Poll the hub every 60 seconds', 'Poll the hub for 3 sensors', 'Show the hub for 10 seconds'])
    expect.soft(await warnings(plan), plan).toEqual([]);
});
