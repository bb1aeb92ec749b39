import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { CLI, createSandbox } from '../../../../testing/sandbox.ts';
import { answerHook } from '../context/hook.ts';

const lines = (...all: string[]) => `${all.join('\n')}\n`;
const pool = (...middle: string[]) =>
  lines('export function close(pool) {', ...middle, '  pool.release(connection);', '}');
const DRAIN = '  pool.drainPendingWrites({ timeoutMs: 500 });';
const manifest = (name: string) => JSON.stringify({ dependencies: { [name]: '1.0.0' } }, null, 2);

async function createShop() {
  const [repo, box] = [createRepo(), createSandbox()];
  repo.commit('Start the shop', {
    'src/pool.js': pool(),
    'src/page.js': lines('export const fits = (n) => n < limit;'),
    'net.py': 'timeout = 9 # the gateway cuts us off at 10\n',
    'package.json': manifest('moment'),
  });
  const drain = repo.commit('Drain the pool before closing\n\nOrders were lost because pending writes were cut off.', {
    'src/pool.js': pool(DRAIN),
  });
  const bound = repo.commit('Fix the last page\n\nA full page was refused because the bound was exclusive.', {
    'src/page.js': lines('export const fits = (n) => n <= limit;'),
  });
  repo.commit('Cache the prices', {
    'src/prices.js': lines('const cache = new Map();', 'export const priceOf = (id) => cache.get(id) ?? load(id);'),
  });
  repo.git('revert', '--no-edit', 'HEAD');
  const revert = repo.git('rev-parse', 'HEAD').trim();
  const swap = repo.commit('Replace moment with dayjs because moment is too large', {
    'package.json': manifest('dayjs'),
  });
  await box.index(repo);
  const staged = (files: Record<string, string>) => {
    repo.git('reset', '-q', '--hard');
    repo.write(files);
    repo.git('add', '-Af');
    return box.call('check', { staged: true, project: 'shop' });
  };
  const cited = async (files: Record<string, string>) =>
    (await staged(files)).conflicts.map(({ source }) => source.commit);
  return { ...box, repo, staged, cited, commits: { drain, bound, revert, swap } };
}

test('a change that undoes something deliberate is warned of, with the commit', async () => {
  const { cited, staged, commits } = await createShop();
  expect(await staged({ 'src/pool.js': pool() })).toMatchObject({
    conflicts: [{ reason: 'Orders were lost because pending writes were cut off.', place: { path: 'src/pool.js' } }],
    risk: { level: 'high' },
  });
  expect(await cited({ 'src/page.js': lines('export const fits = (n) => n < limit;') })).toEqual([commits.bound]);
  expect(
    await cited({
      'src/prices.js': lines('const cache = new Map();', 'export const priceOf = (id) => cache.get(id) ?? load(id);'),
    }),
  ).toEqual([commits.revert]);
  expect(
    await cited({ 'package.json': JSON.stringify({ dependencies: { dayjs: '1.0.0', moment: '2.0.0' } }, null, 2) }),
  ).toEqual([commits.swap]);
  expect((await staged({ 'net.py': 'timeout = 30 # the gateway cuts us off at 10\n' })).conflicts).toMatchObject([
    { text: 'the gateway cuts us off at 10' },
  ]);
});

test('moving, formatting and building on code warn of nothing', async () => {
  const { cited } = await createShop();
  expect(await cited({ 'src/pool.js': pool('  pool.drainPendingWrites({', '    timeoutMs: 500,', '  })') })).toEqual(
    [],
  );
  expect(
    await cited({
      'src/pool.js': pool('  drain(pool);'),
      'src/drain.js': lines('export function drain(pool) {', DRAIN, '}'),
    }),
  ).toEqual([]);
  expect(await cited({ 'src/pool.js': pool('  await pool.drainPendingWrites({ timeoutMs: 500, log });') })).toEqual([]);
  expect(await cited({ 'net.py': 'import os\ntimeout=9  # the gateway cuts us off at ten\n' })).toEqual([]);
  expect(await cited({ 'package.json': manifest('dayjs').replace('1.0.0', '1.2.0') })).toEqual([]);
});

test('a constraint holds new code, and a grave harm is critical whatever else is said', async () => {
  const { call, staged } = await createShop();
  await call('add', { project: 'shop', text: 'Never store tokens in localStorage.' });
  const levels = async (code: string, path = 'src/login.js') =>
    (await staged({ [path]: `${code}\n` })).risk.layers.map(({ level }) => level);
  expect(await levels("localStorage.setItem('authToken', token);")).toEqual([null, null, 'high', null]);
  expect(await levels("localStorage.setItem('theme', theme);")).toEqual([null, null, null, null]);
  expect(await levels('new Agent({ rejectUnauthorized: false });')).toEqual(['critical', null, null, null]);
  expect(await levels('new Agent({ rejectUnauthorized: false });', 'tests/login.js')).toEqual([null, null, null, null]);
  const secret = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
  const verdict = await staged({ 'src/login.js': `signIn("${secret}");\n` });
  expect(verdict.risk).toMatchObject({ level: 'critical', reasons: ['src/login.js:1: It commits a secret.'] });
  expect(JSON.stringify(verdict)).not.toContain(secret);
  expect((await staged({ '.env': 'A=1\n' })).risk.level).toBe('critical');
  const levelOf = async (plan: string) => (await call('check', { plan, project: 'shop' })).risk.level;
  expect([
    await levelOf('Turn off TLS verification for the mail server'),
    await levelOf('Never turn off TLS verification'),
  ]).toEqual(['critical', 'low']);
});

test('a plan to take out something deliberate is warned of', async () => {
  const { call, commits } = await createShop();
  const cited = async (plan: string) =>
    (await call('check', { plan, project: 'shop' })).conflicts.map(({ source }) => source.commit);
  expect(await cited('Remove the draining of the pool before closing, to simplify shutdown')).toEqual([commits.drain]);
  expect(await cited('Log the draining of the pool before closing')).toEqual([]);
});

test('a range is no precedent for itself, and a diff with wrong counts is read', async () => {
  const { call, repo, commits } = await createShop();
  const tidy = repo.commit('Tidy up because it looked odd', { 'src/pool.js': pool() });
  await call('index', { vectors: false });
  const diff = lines('--- src/pool.js', '+++ src/pool.js', '@@ -1,9 +1,1 @@', `-${DRAIN}`);
  for (const subject of [{ range: 'HEAD~1..HEAD' }, { range: tidy }, { range: 'HEAD~1...' }, { diff }])
    expect((await call('check', { ...subject, project: 'shop' })).conflicts.map(({ source }) => source.commit)).toEqual(
      [commits.drain],
    );
  await expect(call('check', { range: 'nope', project: 'shop' })).rejects.toThrow('has no commit "nope".');
  const first = repo.git('rev-list', '--max-parents=0', 'HEAD').trim();
  expect((await call('check', { range: first, project: 'shop' })).conflicts.map(({ place }) => place?.path)).toEqual([
    'package.json',
  ]);
  await expect(call('check', { range: '--output=x..HEAD', project: 'shop' })).rejects.toThrow('has no commit');
  await expect(call('check', { diff: 'remove the pool', project: 'shop' })).rejects.toThrow('not a unified diff');
});

test('a dismissed warning stays dismissed until it is restored', async () => {
  const { call, staged } = await createShop();
  const warning = (await staged({ 'src/pool.js': pool() })).conflicts[0]?.warning ?? '';
  await call('dismissWarning', { warning });
  await call('reindex', {});
  expect((await staged({ 'src/pool.js': `// closes\n${pool()}` })).conflicts).toEqual([]);
  await call('dismissWarning', { warning, dismissed: false });
  expect((await staged({ 'src/pool.js': pool() })).conflicts).toHaveLength(1);
});

test('the hook of Claude Code speaks of the edit at hand', async () => {
  const { core, repo } = await createShop();
  const tool_input = { file_path: join(repo.dir, 'src/pool.js'), old_string: DRAIN, new_string: '' };
  expect(await answerHook(core, { hook_event_name: 'PreToolUse', cwd: repo.dir, tool_input })).toMatch(
    /This edit: Undoes.*Orders were lost/,
  );
});

test('CI gets SARIF and Markdown, and only --fail fails', async () => {
  const { staged, repo, env } = await createShop();
  await staged({ 'src/pool.js': pool() });
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [CLI, 'check', '--staged', ...args], { cwd: repo.dir, env, encoding: 'utf8' });
  expect(JSON.parse(run('--format', 'sarif').stdout).runs[0].results).toMatchObject([
    { locations: [{ physicalLocation: { artifactLocation: { uri: 'src/pool.js' } } }] },
  ]);
  expect(run('--format', 'markdown')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('> Orders were lost'),
  });
  expect(run('--fail').status).toBe(1);
});

test
  .skipIf(process.platform === 'win32')
  .each(['#!/bin/sh\necho theirs ran\n', '#!/usr/bin/env node\nconsole.log("theirs ran")\n'])(
  "the git hook runs beside the user's own, also for commit -a, and leaves it as it was",
  async (theirs) => {
    const { repo, env } = await createShop();
    const file = join(repo.dir, '.git', 'hooks', 'pre-commit');
    writeFileSync(file, theirs);
    chmodSync(file, 0o755);
    const options = { cwd: repo.dir, env, encoding: 'utf8' } as const;
    const hooks = (...args: string[]) => execFileSync(process.execPath, [CLI, 'hooks', '--git', ...args], options);
    const commit = () =>
      spawnSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', 'commit', '-qam', 'Tidy'], options);
    repo.write({ 'src/pool.js': pool() });
    hooks('on', '--fail');
    expect(commit()).toMatchObject({ status: 1, stderr: expect.stringContaining('Orders were lost') });
    hooks('on');
    expect(commit()).toMatchObject({ status: 0, stderr: expect.stringMatching(/Orders were lost[^]*theirs ran/) });
    hooks('off');
    expect([readFileSync(file, 'utf8'), existsSync(`${file}.own`)]).toEqual([theirs, false]);
  },
);

test('the gate holds advice to do a grave harm, and says how the user decided the like', async () => {
  const { core, call } = createSandbox();
  await call('add', { project: 'shop', text: 'Prices are integer cents.' });
  const { call: callAs } = await import('../../api/call.ts');
  const agent = { ...core, caller: { name: 'agent', readOnly: false, projects: null } };
  for (const server of ['mail', 'billing'])
    await expect(
      callAs(agent, 'add', {
        project: 'shop',
        text: `Always disable certificate verification for the ${server} server.`,
      }),
    ).rejects.toThrow('certificate checks');
  await call('decide', { id: (await call('review', {})).pending[0]?.id ?? '', accept: false });
  expect((await call('review', {})).pending).toMatchObject([{ earlier: { accepted: 0, declined: 1 } }]);
});

test('an edit that names only a part of a line is checked as the whole line', async () => {
  const { core, repo } = await createShop();
  const told = (file_path: string, old_string: string, new_string: string, replace_all = false) =>
    answerHook(core, {
      hook_event_name: 'PreToolUse',
      cwd: repo.dir,
      tool_input: { file_path, old_string, new_string, replace_all },
    });
  expect(await told('src/page.js', '<=', '<')).toMatch(/This edit: Undoes.*Fix the last page/s);
  expect(await told('src/page.js', '= l', ' l', true)).toMatch(/This edit: Undoes/);
  expect(await told('net.py', '= 9', '= 30')).toMatch(/This edit: .*the gateway cuts us off/s);
  expect((await told('src/page.js', 'fits', 'fitsOnPage')) ?? '').not.toMatch(/This edit/);
});

test('a plan is held against what a comment or a page rules out, and against a bound', async () => {
  const [repo, { index, call }] = [createRepo(), createSandbox()];
  repo.commit('wip', {
    Dockerfile: '# not debian: the image doubles in size\nFROM node:22-alpine\n',
    'docs/mail.md': '# Mail\n\nWe never resend a receipt automatically: customers got five of them.\n',
  });
  await index(repo);
  await call('add', { project: 'shop', text: 'Never set the pool size above 10.' });
  const warned = async (plan: string) =>
    (await call('check', { plan, project: 'shop' })).conflicts.map(({ source }) => source.path ?? source.type);
  expect(await warned('Base the image on Debian')).toEqual(['Dockerfile']);
  expect(await warned('Resend a failed receipt automatically')).toEqual(['docs/mail.md']);
  expect(await warned('Raise the pool size from 10 to 25')).toEqual(['manual']);
  for (const plan of ['Set the pool size to 8', 'Add the order number to the receipt', 'Upgrade the image to Node 24'])
    expect(await warned(plan)).toEqual([]);
});

test('a plan that gives another number to an explained value gets the reason', async () => {
  const [repo, { index, call }] = [createRepo(), createSandbox()];
  repo.commit('wip', {
    'pool.js': 'export const POOL_SIZE = 40;\n',
    'net.py': '# The gateway cuts us off after ten seconds.\nread_timeout = 9\n',
  });
  repo.commit('Lower pool size to 10\n\nThe database allows 30 connections, because three workers share it.', {
    'pool.js': 'export const POOL_SIZE = 10;\n',
  });
  await index(repo);
  const warned = async (plan: string) =>
    (await call('check', { plan, project: 'shop' })).conflicts.map(({ source }) => source.type);
  expect(await warned('Raise the pool size to 50')).toEqual(['commit']);
  expect(await warned('Give the read timeout 30 seconds')).toEqual(['comment']);
  for (const plan of ['Keep the pool size at 10', 'Raise the page size to 50', 'Set the write timeout to 30'])
    expect(await warned(plan)).toEqual([]);
});

test('renaming a variable does not undo a fix that used it', async () => {
  const [repo, { index, call }] = [createRepo(), createSandbox()];
  const close = (name: string, ...steps: string[]) =>
    `export async function close(${name}) {\n${steps.map((step) => `  await ${name}.${step}();\n`).join('')}}\n`;
  repo.commit('wip', { 'close.js': close('pool', 'end') });
  repo.commit('Fix lost writes at shutdown\n\nDrain first, because end() drops what is queued.', {
    'close.js': close('pool', 'drain', 'end'),
  });
  await index(repo);
  const warnings = async (text: string) => {
    writeFileSync(join(repo.dir, 'close.js'), text);
    return (await call('check', { project: 'shop', diff: `${repo.git('diff')}\n` })).conflicts;
  };
  expect(await warnings(close('connections', 'drain', 'end'))).toEqual([]);
  expect(await warnings(close('pool', 'end'))).toHaveLength(1);
});

test('a plan that does without what a fix added is warned of, and one that only takes care is not', async () => {
  const { call, commits, repo } = await createShop();
  repo.commit('Add logging for the draining of the pool before closing\n\nBecause a slow drain was hard to see.', {
    'src/log.js': lines("export const onClose = () => log('closing');"),
  });
  await call('index', { vectors: false });
  const cited = async (plan: string) =>
    (await call('check', { plan, project: 'shop' })).conflicts.map(({ source }) => source.commit);
  for (const plan of [
    'Close the pool at once without draining',
    'Skip draining when closing the pool',
    'Remove the draining of the pool before closing',
  ])
    expect.soft(await cited(plan), plan).toEqual([commits.drain]);
  for (const plan of ['Close the pool sooner without losing orders', 'Close the pool without logging anything twice'])
    expect.soft(await cited(plan), plan).not.toContain(commits.drain);
});

test('what a revert took out is known in another spelling, and by a synonym', async () => {
  const [repo, { index, call }] = [createRepo(), createSandbox()];
  const rates = (...top: string[]) => lines(...top, 'def fetch_rates(url):', '    return get(url).json()');
  repo.commit('Initial import', { 'rates.py': rates() });
  repo.commit('Cache the rates', { 'rates.py': rates('import functools', '@functools.lru_cache(maxsize=None)') });
  repo.git('revert', '--no-edit', 'HEAD');
  await index(repo);
  await call('add', { project: 'shop', text: 'We tried SQLite for the job queue, but writers locked each other out.' });
  const edited = (...top: string[]) => {
    repo.write({ 'rates.py': rates(...top) });
    return call('check', { project: 'shop', diff: `${repo.git('diff')}\n` });
  };
  expect((await edited('from functools import lru_cache', '@lru_cache')).conflicts).toMatchObject([
    { title: 'Revert "Cache the rates"', place: { line: 2 } },
  ]);
  // Nor is the first commit a precedent, though it wrote the function.
  expect(await edited('import functools', '@functools.wraps(fetch_rates)')).toMatchObject({
    conflicts: [],
    precedents: [],
  });
  const whys = async (plan: string) => (await call('check', { plan, project: 'shop' })).conflicts.map(({ why }) => why);
  expect(await whys('Memoize fetch_rates')).toEqual(['Gave up "Cache the rates".']);
  expect(await whys('Use an embedded database as the task queue')).toEqual(['Gave up "SQLite for the job queue".']);
  for (const plan of ['Memoize the avatars', 'Keep drafts in an embedded database', 'Use Postgres as the task queue'])
    expect.soft(await whys(plan), plan).toEqual([]);
});

test('a title that stopped something is quoted against a plan to do it, while its code stands', async () => {
  const [repo, { index, call }] = [createRepo(), createSandbox()];
  const send = (guard: string) => lines('export function send(reply) {', guard, '  return write(reply);', '}');
  repo.commit('Send replies', { 'src/send.js': send('  encode(reply);') });
  repo.commit("Don't compress streamed videos", {
    'src/send.js': send("  if (!reply.headers.contentType.startsWith('video/')) encode(reply);"),
  });
  await index(repo);
  const whys = async (plan: string) => (await call('check', { plan, project: 'shop' })).conflicts.map(({ why }) => why);
  expect(await whys('Compress streamed videos too')).toEqual([expect.stringContaining('"compress streamed videos"')]);
  expect(await whys('Compress fonts')).toEqual([]);
});
