import { expect, test } from 'vitest';
import { joinSync } from '../../../../testing/devices.ts';
import { comment, createCircle, EVERYWHERE } from '../../../../testing/leaks.ts';
import type { Repo } from '../../../../testing/repo.ts';
import { CENTS, cloneOf, code, createProject, prune, QUEUE } from '../../../../testing/workflow.ts';

const SECRET = 'Use door code hunterplum seven because the vault is down';
const CLEAN = 'Use the door because the vault is down';

test.each<[string, (repo: Repo) => unknown]>([
  ['an amend', (repo) => repo.git('commit', '-q', '--amend', '-m', CLEAN)],
  ['an amend with a new date', (repo) => repo.git('commit', '-q', '--amend', '--reset-author', '-m', CLEAN)],
  ['reset --soft', (repo) => (repo.git('reset', '--soft', 'HEAD~'), repo.commit(CLEAN, {}))],
  [
    'reset --soft with more work',
    (repo) => (repo.git('reset', '--soft', 'HEAD~'), repo.commit('Open the door', { 'lock.ts': code('lock') })),
  ],
  [
    'a reset that does the code again too',
    (repo) => (repo.git('reset', 'HEAD~'), repo.commit(CLEAN, { 'door.ts': code('porch') })),
  ],
  [
    'a squash that leaves a gap in the sentence',
    (repo) => (repo.git('reset', '--soft', 'HEAD~2'), repo.commit(`Checkout flow\n\n${CLEAN}`, {})),
  ],
])('words that %s takes out leave every place', async (_name, rewrite) => {
  const { repo, placesOf, verifyAll } = await createCircle();
  repo.commit(CENTS, { 'price.ts': code('cents') });
  repo.commit(SECRET, { 'door.ts': code('door') });
  expect(await placesOf('hunterplum')).toEqual(EVERYWHERE);
  rewrite(repo);
  prune(repo);
  expect(await placesOf('hunterplum')).toEqual([]);
  for (const word of ['the door', 'floats broke']) expect(await placesOf(word)).toEqual(EVERYWHERE);
  expect(await verifyAll()).toEqual([]);
});

test('a filter takes out a comment, a file and an author, and leaves the later commits', async () => {
  const { desk, repo, placesOf } = await createCircle();
  const start = repo.git('rev-parse', 'HEAD');
  const date = '2025-03-01T00:00:00Z';
  const files = { 'door.ts': code('door'), 'deal.js': comment('wumpus'), 'snark.txt': 'x' };
  repo.commit(CLEAN, files, { date, author: 'Boojum <boojum@client.example>' });
  const later = repo.commit(QUEUE, { 'mail.ts': code('queue') });
  expect(await placesOf('wumpus')).toEqual(EVERYWHERE);
  const ids = (await desk.memories()).filter(({ title }) => title).map(({ id }) => id);
  repo.git('reset', '--hard', start);
  repo.commit(CLEAN, { 'door.ts': code('door') }, { date });
  repo.git('cherry-pick', later);
  expect(await placesOf('wumpus')).toEqual([]);
  for (const word of ['snark', 'boojum'])
    expect((await placesOf(word)).filter((at) => /remote|team|export/.test(at))).toEqual([]);
  expect((await desk.memories()).map(({ id, status }) => [id, status]).sort()).toEqual(
    ids.map((id) => [id, 'active']).sort(),
  );
});

test('a reason that a squash merely drops survives, also when the squash is reworded', async () => {
  const { repo, placesOf } = await createCircle();
  repo.git('checkout', '-qb', 'feature');
  repo.commit(CENTS, { 'price.ts': code('cents') });
  expect(await placesOf('floats broke')).not.toContain('team');
  repo.git('checkout', '-q', 'main');
  repo.git('merge', '--squash', 'feature');
  repo.commit('Keep prices as integer cents for hunterplum (#12)', {});
  repo.git('branch', '-D', 'feature');
  expect(await placesOf('floats broke')).toEqual(EVERYWHERE);
  repo.git('commit', '-q', '--amend', '-m', 'Checkout flow (#12)');
  expect(await placesOf('floats broke')).toEqual(EVERYWHERE);
  expect(await placesOf('hunterplum')).toEqual([]);
});

test('thrown-away work stays on its computer, leaves the remote and the team, and returns with its commit', async () => {
  const { desk, repo, remote, placesOf, verifyAll } = await createCircle();
  repo.git('checkout', '-qb', 'idea');
  repo.commit(QUEUE, { 'mail.ts': code('queue') });
  await desk.index();
  repo.git('checkout', '-q', 'main');
  repo.git('branch', '-D', 'idea');
  expect(await desk.about('server is slow')).toMatchObject([{ status: 'abandoned' }]);
  expect(await placesOf('server is slow')).toEqual(['desk']);

  const dropped = repo.commit(SECRET, { 'door.ts': code('door') });
  expect(await placesOf('hunterplum')).toEqual(EVERYWHERE);
  repo.git('reset', '--hard', 'HEAD~');
  expect(await placesOf('hunterplum')).toEqual(['desk', 'laptop']);
  expect(await verifyAll()).toEqual([]);
  const late = await joinSync(remote);

  repo.git('reset', '--hard', dropped);
  expect(await placesOf('hunterplum')).toEqual(EVERYWHERE);
  await late.call('syncPull', {});
  expect(await late.memories()).toContainEqual(expect.objectContaining({ title: SECRET, status: 'active' }));
});

test.each([
  ['date', ['--date', '2019-05-05T10:00:00Z']],
  ['author', ['--author', 'Ann <ann@example.com>']],
])('an amend of only the %s keeps the memory and its id', async (_name, args) => {
  for (const files of [{ 'price.ts': code('cents') }, { 'price.png': Buffer.from([0, 1, 2]) }]) {
    const { repo, about, head } = await createProject();
    repo.commit(CENTS, files);
    const [before] = await about('cents');
    repo.git('commit', '-q', '--amend', '--no-edit', ...args);
    const [author, date] = repo.git('log', '-1', '--format=%an%n%aI').split('\n');
    const after = { id: before?.id, status: 'active', date, source: { commit: head(), author } };
    expect(await about('cents')).toMatchObject([after]);
  }
});

test('a clone that has only fetched the new words does not bring the old ones back', async () => {
  const { desk, laptop, repo, placesOf } = await createCircle();
  repo.commit(SECRET, { 'door.ts': code('door') });
  const clone = cloneOf(repo);
  await placesOf('');
  await laptop.index(clone);
  repo.git('commit', '-q', '--amend', '-m', CLEAN);
  clone.git('fetch', '-q');
  await laptop.index();
  expect(await placesOf('hunterplum')).toEqual([]);
  clone.git('reset', '--hard', 'origin/main');
  await laptop.index();
  expect(await placesOf('hunterplum')).toEqual([]);
  expect(await desk.about('door')).toMatchObject([{ title: CLEAN, status: 'active' }]);
});

test('an answer outlives a reword, and a restore does not undo one', async () => {
  const { repo, about, call, filesHolding } = await createProject();
  repo.commit(SECRET, { 'door.ts': code('door') });
  const id = (await about('door'))[0]?.id ?? '';
  const { path } = await call('backup', { file: 'safe' });
  await call('edit', { id, text: `${SECRET}. Ask the porter first.` });
  repo.git('commit', '-q', '--amend', '-m', CLEAN);
  expect(await about('porter')).toHaveLength(1);
  expect(filesHolding('hunterplum')).toEqual([]);
  await call('restore', { file: path });
  expect(await about('door')).toMatchObject([{ title: CLEAN }]);
  expect(filesHolding('hunterplum')).toEqual([]);
});

test('a reworded merge loses its old words', async () => {
  const { repo, about, filesHolding } = await createProject();
  repo.git('checkout', '-qb', 'feature');
  repo.commit(CENTS, { 'price.ts': code('cents') });
  repo.git('checkout', '-q', 'main');
  repo.git('merge', '--no-ff', 'feature', '-m', `Merge the door\n\n${SECRET}`);
  expect(await about('hunterplum')).toHaveLength(1);
  repo.git('commit', '-q', '--amend', '-m', `Merge the door\n\n${CLEAN}`);
  expect(await about('door')).toMatchObject([{ status: 'active' }]);
  expect(filesHolding('hunterplum')).toEqual([]);
});

test.each(['together with', 'before'])('fixups that are folded in %s a reword keep no old title', async (when) => {
  const { repo, about, filesHolding } = await createProject();
  const autosquash = (base: string) => repo.git('-c', 'sequence.editor=:', 'rebase', '-qi', '--autosquash', base);
  repo.commit(SECRET, { 'door.ts': code('door') });
  repo.commit(`fixup! ${SECRET}`, { 'lock.ts': code('lock') });
  if (when === 'together with') repo.commit(`amend! ${SECRET}\n\nOpen up the front`, {});
  await about('');
  autosquash(when === 'before' ? 'HEAD~2' : 'HEAD~3');
  if (when === 'before') {
    expect(await about('hunterplum')).toMatchObject([{ title: SECRET, status: 'active' }]);
    repo.git('commit', '-q', '--amend', '-m', 'Open up the front');
  }
  expect(await about('front')).toMatchObject([{ status: 'active' }]);
  expect(filesHolding('hunterplum')).toEqual([]);
});

test('a document’s revision that left the history is erased, and one that is only old stays', async () => {
  const { desk, repo, placesOf } = await createCircle();
  const record = (who: string) => ({
    'docs/adr/0001-price.md': `# Price\n\n## Decision\n\nWe bill the ${who} account monthly because it pays late.\n`,
  });
  repo.commit('Record how we bill', record('boojum'));
  await desk.index();
  const named = repo.commit('Name the account', record('snark'));
  expect(await placesOf('snark')).toEqual(EVERYWHERE);
  repo.git('reset', '--soft', 'HEAD~');
  repo.commit('Name the account', record('largest'));
  expect(await placesOf('snark')).toEqual([]);
  expect(await placesOf('boojum')).toEqual(EVERYWHERE);
  repo.git('reset', '--hard', named);
  expect(await desk.about('snark')).toMatchObject([{ status: 'active' }]);
});

test('a commit with a comment is reworded twice, then thrown away', async () => {
  const { repo, placesOf } = await createCircle();
  repo.commit(SECRET, { 'door.ts': code('door'), 'deal.js': comment('wumpus') });
  await placesOf('');
  repo.git('commit', '-q', '--amend', '-m', SECRET.replace('hunterplum', 'tangerine'));
  await placesOf('');
  repo.git('reset', '--soft', 'HEAD~');
  repo.commit(CLEAN, {});
  expect(await placesOf('tangerine')).toEqual([]);
  repo.git('reset', '--hard', 'HEAD~');
  expect(await placesOf('wumpus')).toEqual(['desk', 'laptop']);
});
