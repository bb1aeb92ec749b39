import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo, openRepo, tempDir } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { skippedAtHome, usualPlaces } from './places.ts';
import { walk } from './walk.ts';

function repoAt(...path: string[]) {
  mkdirSync(join(...path), { recursive: true });
  const repo = openRepo(join(...path));
  repo.git('init', '-q', '-b', 'main');
  return repo;
}

test('finds nested repositories, and passes over dependencies, worktrees and loops', async () => {
  const { call, user } = createSandbox();
  writeFileSync(join(user, '.gitconfig'), '[user]\n\temail = dev@example.com\n');
  const shop = repoAt(user, 'Code', 'clients', 'acme', 'web', 'shop');
  shop.commit('Start', undefined, { date: '2020-01-01T00:00:00Z' });
  shop.git('worktree', 'add', '-q', join(user, 'Code', 'shop-hotfix'));
  repoAt(shop.dir, 'plugins', 'pay').commit('Start', undefined, { author: 'Sam <sam@example.com>' });
  repoAt(user, 'Documents', 'my notes');
  shop.git('clone', '-q', '--bare', '.', join(user, 'Code', 'mirror.git'));
  for (const hidden of ['Code/node_modules/pad', '.cache/tool', 'Downloads/demo']) repoAt(user, hidden);
  symlinkSync(user, join(user, 'Code', 'loop'), 'junction');
  openRepo(user).write({ 'Code/broken/.git': 'gitdir: nowhere' });
  await call('track', { paths: [shop.dir] });

  const { repositories, truncated } = await call('discover', {});
  expect(truncated).toBe(false);
  expect(
    repositories.map(({ name, commits, ownCommits, tracked, problem }) => [
      name,
      commits,
      ownCommits,
      tracked,
      Boolean(problem),
    ]),
  ).toEqual([
    ['shop', 1, 1, true, false],
    ['mirror', 1, 1, false, false],
    ['pay', 1, 0, false, false],
    ['broken', 0, 0, false, true],
    ['my notes', 0, 0, false, false],
  ]);
});

test('a chosen folder may hold repositories, be one, or lie inside one', async () => {
  const { call } = createSandbox();
  const repo = createRepo();
  repo.commit('Start', { 'src/deep/a.ts': '' });
  for (const folder of ['..', '.', 'src/deep', 'src/deep/a.ts']) {
    const { repositories } = await call('discover', { folders: [join(repo.dir, folder)] });
    expect(repositories.map(({ path }) => path)).toEqual([repo.dir]);
  }
  await expect(call('discover', { folders: ['nowhere'] })).rejects.toThrow(/There is no folder .*nowhere/);
});

test('a search that reaches its limit says so, and keeps the nearest', async () => {
  const root = tempDir();
  for (const path of ['near', 'a/b/c/far']) repoAt(root, path);
  const { repositories, truncated } = await walk([{ folder: root, depth: 8 }], () => false, {
    folders: 3,
    repositories: 9,
  });
  expect([repositories.map((path) => relative(root, path)), truncated]).toEqual([['near'], true]);
});

test('each system has its own folders', () => {
  expect(usualPlaces('C:\\Users\\dev', ['source', 'Saved Games'], 'win32')[0]?.folder).toBe('C:\\Users\\dev\\source');
  expect(usualPlaces('/Users/dev', ['Developer'], 'darwin')[0]?.folder).toBe('/Users/dev/Developer');
  expect([skippedAtHome('darwin').has('library'), skippedAtHome('win32').has('appdata')]).toEqual([true, true]);
  expect(skippedAtHome('linux').has('library')).toBe(false);
});

test("suggests the user's other addresses, and only hints at doubtful ones", async () => {
  const { call, user, index } = createSandbox();
  writeFileSync(
    join(user, '.gitconfig'),
    '[user]\n\tname = Zoë Adler\n\temail = Zoe@home.example\n[github]\n\tuser = zadler\n',
  );
  const repo = createRepo();
  repo.commit(
    'Start',
    { '.mailmap': 'Zoë Adler <zoe@home.example> <z@laptop.local>\n' },
    { author: 'z <z@laptop.local>' },
  );
  for (const author of [
    'Zoe Adler <adler@work.example>',
    'za <123+zadler@users.noreply.github.com>',
    'Zoe Other <zoe@elsewhere.example>',
    'Sam <sam@example.com>',
    'dependabot[bot] <bot@example.com>',
  ]) {
    repo.commit('Work', undefined, { author });
  }
  const { identities, confirmed } = await call('identities', { paths: [repo.dir] });
  expect(confirmed).toBe(false);
  expect(identities.map(({ email, selected, suggested, reason }) => [email, selected, suggested, reason])).toEqual([
    ['zoe@home.example', true, true, "In git's settings"],
    ['123+zadler@users.noreply.github.com', false, true, 'Your no-reply address'],
    ['adler@work.example', false, true, 'The same full name'],
    ['zoe@elsewhere.example', false, false, 'A similar address'],
    ['sam@example.com', false, false, null],
  ]);

  await index(repo);
  await call('untrack', { project: 'shop' });
  expect((await call('identities', { query: 'SAM' })).identities).toMatchObject([{ name: 'Sam', commits: 1 }]);
});

test('the commits that two clones share count once for their author, and those of either count', async () => {
  const { call, user } = createSandbox();
  const shop = createRepo();
  const author = 'Sam <sam@example.com>';
  shop.commit('Start', undefined, { author });
  const copy = openRepo(join(user, 'copy'));
  shop.git('clone', '-q', '.', copy.dir);
  shop.commit('Go on here', undefined, { author });
  copy.commit('Go on there', undefined, { author });
  const paths = [shop.dir, copy.dir];
  expect((await call('identities', { paths, query: 'sam' })).identities).toMatchObject([{ commits: 3 }]);
  expect((await call('discover', { folders: paths })).repositories).toMatchObject([{ commits: 2 }, { commits: 2 }]);
  await call('track', { paths });
  expect((await call('identities', { query: 'sam' })).identities).toMatchObject([{ commits: 3, projects: 1 }]);
});
