import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contract } from '../../../../shared/contract/index.ts';
import type { Selection } from '../../../../shared/contract/profile.ts';
import { createRemote, joinSync, syncAll, type Device } from '../../../../testing/devices.ts';
import { createRepo, openRepo, type Repo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { call } from '../../api/call.ts';
import { requireProject } from '../../records/projects/resolve.ts';
import { depthOf, trendOf } from './technologies.ts';

const OTHER = 'Sam Other <sam@example.com>';
const NOW = Date.parse('2025-03-04T12:00:00Z');
let version = 0;
const touch = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, `value = ${++version}\n`]));

async function careerOf(...repos: Repo[]) {
  const sandbox = createSandbox({ now: () => NOW });
  await sandbox.call('configure', { changes: { identities: ['Dev@Example.com'] } });
  await sandbox.index(...repos);
  return sandbox;
}

function twoProjects() {
  const [shop, blog] = [createRepo('shop'), createRepo('blog')];
  shop.commit('Add a checkout page', touch('src/pay.py'), { date: '2022-12-31T23:30:00-08:00' });
  shop.commit('Retry webhooks\n\nThe provider drops calls, so we lost events.', touch('src/hooks.py'), {
    date: '2023-01-01T09:00:00+09:00',
  });
  shop.commit(
    'Fix a race condition in the cart\n\nIt turns out that two tabs wrote at once.',
    touch('src/cart.py', 'tests/test_cart.py'),
    { date: '2023-01-02T10:00:00+01:00' },
  );
  const login = shop.commit('Fix login for new users', touch('src/login.py'), { date: '2023-01-02T11:00:00+01:00' });
  shop.commit(`Revert "Fix login for new users"\n\nThis reverts commit ${login}.`, touch('src/login.py'), {
    author: OTHER,
  });
  shop.commit('Fix a crash in a library', touch('vendor/lib/x.go'), { date: '2023-06-01T10:00:00Z' });
  shop.commit('Bump x from 1.0 to 1.1', undefined, { author: 'dependabot[bot] <bot@example.com>' });
  blog.commit('Retry uploads with back-off', touch('src/upload.ts'), { date: '2025-03-03T20:00:00Z' });
  blog.git('checkout', '-qb', 'side');
  blog.commit('Describe the set-up in Rust terms', touch('README.md'), { date: '2025-03-04T08:00:00Z' });
  blog.git('checkout', '-q', 'main');
  blog.git('merge', '-q', '--no-ff', 'side');
  return [shop, blog];
}

test("statistics count the user's own commits, on the author's own calendar", async () => {
  const { call } = await careerOf(...twoProjects());
  const stats = contract.stats.output.parse(await call('stats', {}));
  expect(stats).toMatchObject({
    state: 'ready',
    commits: 7,
    projects: 2,
    activeDays: 6,
    careerYears: [2022, 2023, 2025],
  });
  expect(stats.firstCommit).toBe('2023-01-01T09:00:00+09:00');
  expect(stats.years[0]?.days).toEqual({ '2022-12-31': 1 });
  expect(stats.longestStreak).toMatchObject({ days: 3, from: '2022-12-31', to: '2023-01-02' });
  expect(stats.currentStreak).toMatchObject({ days: 2 });
  expect(stats.busiestDay).toMatchObject({ day: '2023-01-02', commits: 2 });
  expect(Object.fromEntries(stats.categories.map(({ id, count }) => [id, count]))).toEqual({
    bug: 2,
    race: 1,
    auth: 1,
    feature: 1,
    docs: 1,
  });
  // Neither the vendored Go nor the Rust that a message names was written.
  expect(stats.languages.map(({ name, commits }) => [name, commits])).toEqual([
    ['Python', 4],
    ['TypeScript', 1],
  ]);
  expect(stats.hardestFixes.map(({ commit }) => commit.subject)).toEqual(['Fix a race condition in the cart']);
  expect(await call('stats', { project: 'SHOP', from: '2023', to: '2023-01' })).toMatchObject({
    commits: 3,
    projects: 1,
  });
});

test('DNA has technologies, patterns across projects, style with its samples, and a rhythm', async () => {
  const { call } = await careerOf(...twoProjects());
  const dna = contract.dna.output.parse(await call('dna', {}));
  expect(dna.technologies).toMatchObject([
    { name: 'Python', firstUsed: '2022-12-31', lastUsed: '2023-01-02', months: 2, trend: 'dormant' },
    { name: 'TypeScript', trend: 'new', depth: 'occasional' },
  ]);
  expect(dna.patterns).toMatchObject([{ id: 'retry', commits: 2, projects: ['blog', 'shop'] }]);
  const style = Object.fromEntries(dna.style.map((measure) => [measure.id, measure]));
  expect(style.tested).toMatchObject({ count: 1, sample: 2, rate: 0.5, reliable: false });
  expect(style.reverted).toMatchObject({ count: 1, sample: 7 });
  expect(style.reason).toMatchObject({ count: 2, sample: 7 });
  expect(dna.rhythm.grid[5]?.[23]).toBe(1);
  expect(dna.narrative.map(({ period }) => period)).toEqual(['2022', '2023', '2025']);
  expect(dna.narrative[2]?.text).toBe(
    'You moved from Python to TypeScript. Your main project was now blog, after shop.',
  );
});

test('a test inside the fixed file counts alike as a pattern and as style', async () => {
  const repo = createRepo();
  for (const name of ['empty', 'long', 'nested']) {
    repo.commit(`Fix parsing of ${name} input`, { [`src/${name}.rs`]: `#[test]\nfn regression_${name}() {}\n` });
  }
  const { patterns, style } = await (await careerOf(repo)).call('dna', {});
  expect(style.find(({ id }) => id === 'tested')?.count).toBe(3);
  expect(patterns.find(({ id }) => id === 'regression-test')?.commits).toBe(3);
});

/** Every count in a result, with the selection that it carries. */
function figuresIn(value: unknown): [number, Selection][] {
  if (typeof value !== 'object' || value === null) return [];
  const { behind, sampleBehind, count, commits, sample, commit } = value as Record<string, never>;
  const shown = count ?? commits ?? ((behind as Selection | undefined)?.commit || commit ? 1 : undefined);
  return [
    ...(behind && shown !== undefined ? [[shown, behind] as [number, Selection]] : []),
    ...(sampleBehind ? [[sample, sampleBehind] as [number, Selection]] : []),
    ...Object.values(value).flatMap(figuresIn),
  ];
}

test.each([{}, { project: 'shop' }, { from: '2023-01-02', to: '2025-03-03' }])(
  'every number opens its commits in %o',
  async (range) => {
    const { call } = await careerOf(...twoProjects());
    const [dna, stats] = [await call('dna', range), await call('stats', range)];
    const cells = dna.rhythm.grid.flatMap((hours, weekday) =>
      hours.flatMap((count, hour) => (count > 0 ? [[count, { ...dna.behind, weekday, hour }] as const] : [])),
    );
    const figures = [...figuresIn(dna), ...figuresIn(stats), ...cells];
    expect(figures.length).toBeGreaterThan(25);
    for (const [count, selection] of figures) {
      const { total, commits } = await call('commitsBehind', selection);
      expect([selection, total, commits.length]).toEqual([selection, count, count]);
    }
  },
);

test('milestones name the commit that reached them', async () => {
  const repo = createRepo();
  const commits = Array.from({ length: 105 }, (_, i) => {
    const file = i < 40 ? `a${i}.py` : `a${i}.rs`;
    const who = `Dev <dev@example.com> ${1_600_000_000 + i * 25_000} +0200`;
    return `commit refs/heads/main\ncommitter ${who}\ndata <<.\nStep ${i + 1}\n.\nM 644 inline ${file}\ndata 2\nx\n`;
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.dir, input: commits.join('\n') });
  const { call } = await careerOf(repo);
  const reached = (await call('stats', {})).milestones.map(async ({ title, behind }) => {
    return [title, (await call('commitsBehind', behind)).commits[0]?.subject];
  });
  expect(await Promise.all(reached)).toEqual([
    ['First commit', 'Step 1'],
    ['First commit in Rust', 'Step 41'],
    ['100 commits', 'Step 100'],
  ]);
});

test("commits and active days equal git's, whatever the authors, dates and offsets", async () => {
  const commit = fc.record({
    own: fc.boolean(),
    hour: fc.integer({ min: 0, max: 120 }),
    offset: fc.constantFrom('-1100', '+0000', '+0530', '+1300'),
  });
  const [history = []] = await fc.sample(fc.array(commit, { minLength: 40, maxLength: 40 }), { seed: 4, numRuns: 1 });
  const repo = createRepo();
  for (const { own, hour, offset } of history) {
    repo.commit('Update', undefined, {
      date: `${1_703_900_000 + hour * 3600} ${offset}`,
      author: own ? undefined : OTHER,
    });
  }
  const days = repo.git('log', '--no-merges', '--author=dev@example.com', '--format=%as').split('\n');
  const { call } = await careerOf(repo);
  expect(await call('stats', {})).toMatchObject({ commits: days.length, activeDays: new Set(days).size });
});

test('amended, rebased, squashed and cherry-picked copies count once', async () => {
  const repo = createRepo();
  repo.commit('Start the shop');
  repo.commit('Add a cart');
  repo.git('checkout', '-qb', 'feature');
  repo.commit('Add coupons');
  repo.commit('Add gift cards');
  const sandbox = await careerOf(repo);
  const counted = async () => {
    await sandbox.index();
    return (await sandbox.call('stats', {})).commits;
  };
  expect(await counted()).toBe(4);
  repo.git('commit', '-q', '--amend', '-m', 'Sell gift cards');
  expect(await counted()).toBe(4);
  repo.git('checkout', '-q', 'main');
  const fix = repo.commit('Fix the total');
  repo.git('rebase', '-q', 'main', 'feature');
  expect(await counted()).toBe(5);
  repo.git('checkout', '-qb', 'release', 'main~2');
  repo.git('cherry-pick', fix);
  repo.git('checkout', '-q', 'main');
  expect(await counted()).toBe(5);
  repo.git('merge', '-q', '--squash', 'feature');
  repo.commit('Add coupons and gift cards', {});
  expect(await counted()).toBe(4);
  expect(sandbox.cli('identities').stdout).toMatch(/dev@example.com +Dev +7\b[^]*Your profile counts 4 commits/);
  repo.git('branch', '-qD', 'feature');
  expect(await counted()).toBe(Number(repo.git('rev-list', '--count', '--no-merges', 'main')));
});

test('a forgotten commit still counts, and its words are gone', async () => {
  const sandbox = await careerOf(...twoProjects());
  const [race] = (await sandbox.call('commitsBehind', { category: 'race' })).commits;
  await sandbox.call('forget', { id: race?.memory as string });
  const stats = await sandbox.call('stats', {});
  expect(stats).toMatchObject({ commits: 7, hardestFixes: [] });
  expect(stats.categories.map(({ id }) => id)).not.toContain('race');
  expect(sandbox.filesHolding('two tabs wrote')).toEqual([]);
});

test('figures kept up step by step equal those after a reindex, and those on another computer', async () => {
  const [shop, blog] = twoProjects() as [Repo, Repo];
  const remote = createRemote();
  const [here, there] = [await joinSync(remote, { now: () => NOW }), await joinSync(remote, { now: () => NOW })];
  const figures = async ({ call }: Device) => [
    await call('stats', {}),
    await call('dna', {}),
    // Only a computer that has the repository can hold a memory against its code.
    JSON.parse(
      JSON.stringify(await call('timeline', {}), (key, value) =>
        ['verified', 'claims'].includes(key) ? undefined : value,
      ),
    ),
  ];
  for (const { call } of [here, there]) await call('configure', { changes: { identities: ['dev@example.com'] } });
  await here.index(shop);
  shop.commit('Fix a memory leak in the cache', touch('src/cache.py'));
  await here.index(blog);
  await syncAll(here, there);
  expect((await figures(there))[0]).toMatchObject({ commits: 8 });

  shop.git('commit', '-q', '--amend', '-m', 'Fix a deadlock in the cache');
  await here.index();
  await here.call('forget', {
    id: (await here.call('commitsBehind', { category: 'race' })).commits[0]?.memory as string,
  });
  await syncAll(here, there);
  const kept = await figures(here);
  expect(JSON.stringify(kept[0])).toMatch(/"commits":8.*deadlock/);
  expect(await figures(there)).toEqual(kept);
  await here.call('reindex', {});
  expect(await figures(here)).toEqual(kept);
});

test("identities come from git's settings and the .mailmap, and a change takes effect at once", async () => {
  const repo = createRepo();
  repo.commit('Start', { '.mailmap': 'Dev <dev@example.com> <dev@old.example>\n' });
  repo.commit('Go on', undefined, { author: 'D <dev@old.example>' });
  repo.commit('Help', undefined, { author: OTHER });
  const { call, index, user } = createSandbox();
  expect(await call('stats', {})).toMatchObject({ state: 'no-history', commits: 0, firstCommit: null });
  await index(repo);
  expect(await call('dna', {})).toMatchObject({ state: 'not-yours', narrative: [] });
  openRepo(user).git('config', '--file', join(user, '.gitconfig'), 'user.email', 'DEV@old.example');
  expect(await call('stats', {})).toMatchObject({ commits: 2 });
  await call('configure', { changes: { identities: ['sam@example.com'] } });
  expect(await call('stats', {})).toMatchObject({ commits: 1 });
  expect(await call('stats', { to: '2001' })).toMatchObject({ state: 'none-in-range' });
});

test('a caller limited to one project sees nothing of another', async () => {
  const { core } = await careerOf(...twoProjects());
  const limited = { ...core, caller: { name: 'ci', readOnly: true, projects: [requireProject(core, 'blog').id] } };
  for (const name of ['dna', 'stats', 'commitsBehind', 'timeline'] as const) {
    const answer = JSON.stringify(await call(limited, name, {}));
    expect(answer).toContain('blog');
    expect(answer).not.toMatch(/shop|python/i);
  }
});

test('a bad range or selection names the remedy', async () => {
  const { call } = createSandbox();
  await expect(call('stats', { from: '2023-02-30' })).rejects.toThrow('"2023-02-30" is not a date');
  await expect(call('dna', { from: '2024', to: '2023' })).rejects.toThrow('before it begins');
  await expect(call('commitsBehind', { category: 'races' })).rejects.toMatchObject({
    remedy: expect.stringContaining('race,'),
  });
});

test('depth needs both time and commits, and a trend needs more than a commit or two', () => {
  expect([depthOf(500, 2), depthOf(12, 12), depthOf(50, 12)]).toEqual(['occasional', 'regular', 'deep']);
  expect([trendOf(2, 1, 0), trendOf(9, 4, 0), trendOf(4, 9, 0), trendOf(1, 0, 5)]).toEqual([
    'steady',
    'rising',
    'falling',
    'steady',
  ]);
});
