import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createRepo, openRepo, tempDir } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import {
  ACME,
  APART,
  clientsByProject,
  cloneAs,
  commitCounts,
  createClients,
  createStarter,
  GLOBEX,
  REMOTES,
} from '../../../../testing/starter.ts';
import { cloneOf, code, QUEUE } from '../../../../testing/workflow.ts';
import { normaliseRemote, sameRemote } from '../../base/git/remote.ts';

describe.each(REMOTES)('two apps from one starter, with %s', (_how, remote) => {
  test.each(['before', 'after'])('are two when tracked %s they diverge, and that is said', async (when) => {
    const { acme, globex, diverge } = createClients(remote);
    const device = createSandbox();
    if (when === 'before') await device.index(acme, globex);
    diverge();
    await device.index(acme, globex);
    expect(await clientsByProject(device)).toEqual(APART);
    expect(await commitCounts(device)).toEqual({ acme: 3, globex: 3 });
    expect(await device.memories()).toHaveLength(6);
    expect(JSON.stringify(device.notices)).toContain('projects join acme globex');
  });
});

describe('kept apart', () => {
  test('a clone that is given a remote of its own later', async () => {
    const { acme, globex } = createClients(() => undefined);
    const device = createSandbox();
    await device.index(acme, globex);
    globex.git('remote', 'set-url', 'origin', 'git@example.com:globex/app.git');
    globex.commit(GLOBEX);
    await device.index();
    expect(await clientsByProject(device)).toEqual({ acme: '', globex: 'Globex' });
  });

  test('a tracked starter and the two apps that were cloned from it', async () => {
    const { starter, acme, globex, diverge } = createClients(() => undefined);
    diverge();
    const device = createSandbox();
    await device.index(starter, acme, globex);
    expect(await clientsByProject(device)).toEqual({ ...APART, starter: '' });
  });

  test.each([true, false])('a fork retires nothing upstream (it has an origin: %s)', async (origin) => {
    const upstream = cloneAs(createStarter(), 'shop', 'https://example.com/org/shop');
    const fork = cloneAs(upstream, 'fork', 'https://example.com/org/shop');
    const device = createSandbox();
    await device.index(upstream, fork);
    fork.git('remote', 'rename', 'origin', 'upstream');
    if (origin) fork.git('remote', 'add', 'origin', 'git@example.com:me/shop.git');
    fork.git('revert', '--no-edit', 'HEAD');
    await device.index();
    const cents = (await device.memories()).filter(({ text }) => text.startsWith('Keep prices'));
    expect(Object.fromEntries(cents.map(({ project, status }) => [project, status]))).toEqual({
      shop: 'active',
      fork: 'superseded',
    });
  });

  test.each(['subtree', 'orphan branch'])('a library and the app that holds its history as a %s', async (how) => {
    const [library, app, device] = [createStarter('library'), createRepo('app'), createSandbox()];
    app.commit(ACME);
    app.git('fetch', '-q', library.dir, 'main:vendored');
    if (how === 'subtree') app.git('merge', '-q', '--allow-unrelated-histories', '-m', 'Add the library', 'vendored');
    await device.index(library, app);
    expect(await clientsByProject(device)).toEqual({ library: '', app: 'Acme' });
  });
});

describe('kept together', () => {
  test('clones by ssh, https and a renamed remote, each with a commit that is not pushed', async () => {
    const source = createStarter();
    const clones = [
      cloneAs(source, 'shop', 'git@example.com:Org/Shop.git'),
      cloneAs(source, 'review', 'https://me@example.com/org/shop/'),
      cloneAs(source, 'shop-2', 'ssh://git@ssh.example.com:443/org/shop'),
    ];
    clones[1]?.git('remote', 'rename', 'origin', 'forge');
    for (const clone of clones) clone.commit(`Work in ${clone.dir}`);
    const device = createSandbox();
    await device.index(...clones);
    expect(await commitCounts(device)).toEqual({ shop: 5 });
  });

  test('a clone of a clone, a shallow one that came first, and one on an orphan branch', async () => {
    const shop = createStarter('shop');
    const second = cloneAs(shop, 'second');
    const third = cloneAs(second, 'third');
    second.git('checkout', '-q', '--orphan', 'site');
    second.commit('Write the site by hand');
    const device = createSandbox();
    await device.index(cloneOf(shop, '--depth=1'), shop, second, third);
    expect(await commitCounts(device)).toEqual({ clone: 3 });
  });

  test('a repository whose remote changes, and a new clone of that', async () => {
    const shop = cloneAs(createStarter(), 'shop', 'git@example.com:old/shop.git');
    const device = createSandbox();
    await device.index(shop);
    shop.git('remote', 'set-url', 'origin', 'git@example.org:new/store.git');
    shop.commit(QUEUE);
    await device.index(cloneAs(shop, 'store', 'https://example.org/new/store'));
    expect((await device.call('projects', {})).projects).toMatchObject([
      { name: 'shop', remote: 'example.org/new/store' },
    ]);
  });

  test.each(['renamed', 'copied to another disk'])('a folder with no remote that was %s and worked in', async (how) => {
    const [shop, device, dir] = [createStarter('shop'), createSandbox(), join(tempDir(), 'store')];
    await device.index(shop);
    if (how === 'renamed') renameSync(shop.dir, dir);
    else cpSync(shop.dir, dir, { recursive: true });
    rmSync(shop.dir, { recursive: true, force: true });
    openRepo(dir).commit(QUEUE);
    await device.index(openRepo(dir));
    expect(await commitCounts(device)).toEqual({ shop: 3 });
  });
});

test.each([
  ['git@ssh.dev.azure.com:v3/org/web/shop', 'https://org@dev.azure.com/org/web/_git/shop', true],
  ['ssh://git@git.example.com:7999/web/shop.git', 'https://git.example.com/scm/web/shop.git', true],
  ['github-work:org/shop', 'https://github.com/org/shop', true],
  ['git@github.com-work:org/shop', 'https://github.com/org/shop', true],
  ['git@gitlab.com:org/shop', 'https://github.com/org/shop', false],
  ['git@github.com:me/shop', 'https://github.com/org/shop', false],
])('%s and %s are one remote: %s', (a, b, same) => {
  expect(sameRemote(normaliseRemote(a), normaliseRemote(b))).toBe(same);
});

describe('a repository that was not tracked is not read', () => {
  test.each(['emptied', 'taken into the outer one'])('around a folder that was %s', async (how) => {
    const [outer, device] = [createRepo('client'), createSandbox()];
    outer.commit(GLOBEX, undefined, { author: 'Hank <hank@globex.example>' });
    outer.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', createStarter().dir, 'lib');
    outer.commit('Add the library', {});
    const lib = openRepo(join(outer.dir, 'lib'));
    await device.index(lib);
    if (how === 'emptied') outer.git('submodule', 'deinit', '-q', 'lib');
    else {
      outer.git('rm', '-q', '--cached', 'lib');
      outer.commit('Take the library in', { 'lib/.git': null });
    }
    expect((await device.index()).projects).toMatchObject([{ health: expect.stringContaining('no longer a git') }]);
    await expect(device.index(lib)).rejects.toThrow('no longer a git');
    expect(await clientsByProject(device)).toEqual({ lib: '' });
    expect(JSON.stringify(await device.call('identities', {}))).not.toContain('globex');
  });

  test('but settings may name a folder of its files', async () => {
    const [repo, device] = [createRepo(), createSandbox()];
    repo.commit(QUEUE, { 'web/mail.ts': code('queue') });
    device.core.config.save({ projects: [{ path: join(repo.dir, 'web'), name: 'web' }] });
    expect((await device.index()).projects).toMatchObject([{ commits: 1, health: 'ok' }]);
  });
});

test('the journal of a name stays when a repository of that name is tracked', async () => {
  const device = createSandbox();
  await device.call('journalWrite', { project: 'shop', text: 'Met the client about invoices' });
  await device.index(createStarter('shop'));
  expect((await device.call('journal', { project: 'shop' })).entries).toHaveLength(1);
});
