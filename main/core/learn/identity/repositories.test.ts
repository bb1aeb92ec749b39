import { chmodSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createRepo, openRepo, tempDir } from '../../../../testing/repo.ts';
import { createHome, createSandbox } from '../../../../testing/sandbox.ts';
import { CENTS, cloneOf, code, createProject, QUEUE } from '../../../../testing/workflow.ts';

describe('a project is a repository', () => {
  test('worktrees and clones are one, and a clone that lacks a branch abandons nothing', async () => {
    const { repo, about, call, index } = await createProject();
    const clone = cloneOf(repo);
    const shallow = cloneOf(repo, '--depth=1');
    const worktree = openRepo(join(tempDir(), 'tree'));
    repo.git('worktree', 'add', '-qb', 'prices', worktree.dir);
    worktree.commit(CENTS, { 'price.ts': code('cents') });
    await index(worktree, clone, shallow);
    clone.commit(QUEUE, { 'mail.ts': code('queue') });
    expect(await about('cents')).toMatchObject([{ status: 'active', branch: 'prices', project: 'shop' }]);
    expect(await about('queue')).toMatchObject([{ status: 'active', project: 'shop' }]);
    expect((await call('status', {})).projects).toMatchObject([{ name: 'shop', commits: 3, health: 'ok' }]);
  });

  test('a force-push abandons a commit once no clone has it', async () => {
    const { repo, about, index } = await createProject();
    repo.commit(CENTS, { 'price.ts': code('cents') });
    const clone = cloneOf(repo);
    await index(clone);
    repo.git('reset', '-q', '--hard', 'HEAD~');
    expect(await about('cents')).toMatchObject([{ status: 'active' }]);
    clone.git('fetch', '-q');
    clone.git('reset', '-q', '--hard', 'origin/main');
    expect(await about('cents')).toMatchObject([{ status: 'abandoned' }]);
  });

  test('a folder that is cloned afresh, even shallowly, abandons nothing', async () => {
    const { repo, about } = await createProject();
    repo.commit(CENTS, { 'price.ts': code('cents') });
    repo.commit('Describe the shop');
    const origin = cloneOf(repo);
    repo.git('checkout', '-qb', 'mail');
    repo.commit(QUEUE, { 'mail.ts': code('queue') });
    await about('');
    rmSync(repo.dir, { recursive: true });
    origin.git('clone', '-q', '--depth=1', `file://${origin.dir}`, repo.dir);
    expect((await about('')).map(({ status }) => status)).toEqual(['active', 'active', 'active', 'active']);
  });

  test('another repository in the same folder is another project', async () => {
    const { repo, about } = await createProject();
    repo.commit(CENTS, { 'price.ts': code('cents') });
    await about('');
    rmSync(repo.dir, { recursive: true });
    mkdirSync(repo.dir);
    repo.git('init', '-q', '-b', 'main');
    repo.commit(QUEUE, { 'mail.ts': code('queue') });
    const [[cents], [queue]] = [await about('cents'), await about('queue')];
    expect(cents).toMatchObject({ status: 'active', project: 'shop' });
    expect(queue?.project).not.toBe('shop');
  });

  test('two with one folder name are two', async () => {
    const [first, second] = [createRepo('api'), createRepo('api')];
    first.commit(CENTS);
    second.commit(QUEUE);
    const sandbox = createSandbox();
    await sandbox.index(first, second);
    expect(new Set((await sandbox.memories()).map(({ project }) => project)).size).toBe(2);
  });

  test('a missing one shows in health and keeps its memories, and is recognised at its new place', async () => {
    const { repo, about, call, index } = await createProject();
    repo.commit(CENTS, { 'price.ts': code('cents') });
    const before = await about('cents');
    const moved = join(tempDir(), 'store');
    renameSync(repo.dir, moved);
    expect(await about('cents')).toEqual(before);
    expect((await call('status', {})).projects).toMatchObject([{ health: expect.stringContaining('missing') }]);
    expect(await call('why', { path: 'price.ts', project: 'shop' })).toMatchObject({
      results: [{ id: before[0]?.id }],
    });

    await index(openRepo(moved));
    expect((await call('status', {})).projects).toMatchObject([
      { name: 'shop', path: moved, memories: 2, health: 'ok' },
    ]);
  });
});

describe('kinds of repository', () => {
  test('empty, until its first commit', async () => {
    const [repo, sandbox] = [createRepo(), createSandbox()];
    expect((await sandbox.index(repo)).projects).toMatchObject([{ commits: 0, health: 'ok' }]);
    repo.commit(CENTS);
    await sandbox.index();
    expect((await sandbox.call('status', {})).projects).toMatchObject([{ name: 'shop', memories: 1 }]);
  });

  test.each([
    ['bare', ['--bare']],
    ['shallow', ['--depth=2']],
    ['partial', ['--filter=blob:none', '--no-checkout']],
  ])('%s, with nothing fetched', async (_kind, args) => {
    const repo = createRepo();
    repo.git('config', 'uploadpack.allowFilter', 'true');
    repo.commit('Start the shop');
    repo.commit(QUEUE, { 'mail.ts': code('queue') });
    repo.commit(CENTS, { 'price.ts': code('cents') });
    const [clone, sandbox] = [cloneOf(repo, ...args), createSandbox()];
    const objects = clone.git('count-objects', '-v');
    expect((await sandbox.index(clone)).projects).toMatchObject([{ health: 'ok' }]);
    expect((await sandbox.memories()).slice(0, 2)).toMatchObject([
      { status: 'active', branch: undefined },
      { status: 'active' },
    ]);
    const { results } = await sandbox.call('why', { path: 'price.ts', lines: '2', project: 'clone' });
    expect(results).toMatchObject([{ text: expect.stringContaining('cents') }]);
    expect(clone.git('count-objects', '-v')).toBe(objects);
  });

  test('SHA-256, packed refs, accents and spaces in paths, and a Latin-1 message', async () => {
    const [repo, sandbox] = [createRepo('mon café', ['--object-format=sha256']), createSandbox()];
    repo.git('config', 'i18n.commitEncoding', 'ISO-8859-1');
    repo.commit(Buffer.from('Gérer les prix en centimes', 'latin1'), { 'prix à payer.ts': code('cents') });
    repo.commit(QUEUE, { 'mail.ts': code('queue') });
    repo.git('pack-refs', '--all');
    await sandbox.index(repo);
    repo.git('revert', '--no-edit', 'HEAD');
    repo.git('pack-refs', '--all');
    await sandbox.index();
    expect((await sandbox.memories()).map(({ status }) => status)).toEqual(['active', 'superseded', 'active']);
    const { results } = await sandbox.call('why', { path: join(repo.dir, 'prix à payer.ts'), lines: '1' });
    expect(results).toMatchObject([{ project: 'mon café', text: 'Gérer les prix en centimes.' }]);
  });

  test('a submodule is a project of its own', async () => {
    const { repo, about, call, index } = await createProject();
    const library = createRepo('library');
    library.commit(CENTS, { 'price.ts': code('cents') });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.dir, 'money');
    repo.commit('Add the money library', {});
    expect(await about('cents')).toEqual([]);
    await index(openRepo(join(repo.dir, 'money')));
    const { results } = await call('why', { path: join(repo.dir, 'money', 'price.ts') });
    expect(results).toMatchObject([{ project: 'money', text: expect.stringContaining('cents') }]);
  });

  test('50 commits at once', async () => {
    const { repo, about } = await createProject();
    for (let i = 0; i < 50; i++) repo.git('commit', '-q', '--allow-empty', '-m', `Step ${i}`);
    expect((await about('Step')).filter(({ status }) => status === 'active')).toHaveLength(50);
  });
});

describe.skipIf(process.platform === 'win32')('without a usable git', () => {
  test.each([
    ['missing', undefined, /git is not installed/],
    [
      'too old',
      '#!/bin/sh\ncase "$*" in *--version*) echo "git version 2.7.4";; *) echo "unknown option" >&2; exit 129;; esac\n',
      /git 2\.7\.4 is too old/,
    ],
  ])('%s', async (_state, script, cause) => {
    const { repo, env } = await createProject();
    const bin = createHome().user;
    if (script) {
      writeFileSync(join(bin, 'git'), script);
      chmodSync(join(bin, 'git'), 0o755);
    }
    const sandbox = createSandbox({ env: { ...env, PATH: bin } });
    expect((await sandbox.call('status', {})).projects).toMatchObject([
      { memories: 1, health: expect.stringMatching(cause), remedy: expect.stringContaining('2.31') },
    ]);
    await expect(sandbox.call('track', { paths: [repo.dir] })).rejects.toThrow(cause);
  });
});
