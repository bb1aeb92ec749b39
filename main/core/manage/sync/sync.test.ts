import { chmodSync, cpSync, existsSync, globSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRemote, joinSync, syncAll, texts, type Device } from '../../../../testing/devices.ts';
import { createRepo, openRepo, tempDir } from '../../../../testing/repo.ts';
import { createHome, createSandbox } from '../../../../testing/sandbox.ts';
import { durabilityJobs } from '../../api/durability-jobs.ts';
import { record } from '../../base/log/record.ts';
import { deviceId, writeMeta } from '../../base/store/meta.ts';
import { describeProject } from '../../records/projects/naming.ts';
import { requireProject } from '../../records/projects/resolve.ts';

const add = (device: Device, text: string, project = 'notes') => device.call('add', { project, text });
const expectSound = async (...devices: Device[]) => {
  for (const device of devices) expect((await device.call('verify', {})).problems).toEqual([]);
};

test('one commit indexed on two computers is one memory, and a third with no clone finds it', async () => {
  const remote = createRemote();
  const repo = createRepo();
  repo.commit('Keep prices as integer cents\n\nFloats broke rounding on invoices, because tax is added per line.');
  const clone = openRepo(join(tempDir(), 'elsewhere'));
  repo.git('clone', '-q', '.', clone.dir);
  const [a, b] = [await joinSync(remote), await joinSync(remote)];
  await a.index(repo);
  await b.index(clone);
  const own = await texts(a);
  await syncAll(a, b);
  const c = await joinSync(remote);
  expect(await texts(a)).toEqual(own);
  expect(await c.memories()).toEqual(await a.memories());
  expect(await b.memories()).toEqual(await a.memories());
  const { results } = await c.call('search', { query: 'rounding invoices', mode: 'keyword' });
  expect((await c.call('show', { id: results[0]?.id ?? '' })).commit?.message).toContain('Floats broke rounding');
  await expectSound(a, b, c);
});

test('a push only adds readable files in the folder of its device, and says what a pull has not sent', async () => {
  const remote = createRemote();
  const [a, b] = [await joinSync(remote), await joinSync(remote)];
  await add(a, 'Use UTC in the scheduler');
  await add(b, 'Retry webhooks three times');
  await a.call('syncPush', {});
  expect(await b.call('syncPull', {})).toMatchObject({ received: 2, sent: 0, unsent: 2 });
  await b.call('syncPush', {});
  expect(remote.git('show', '--name-status', '--format=', 'main')).toMatch(
    new RegExp(`^A\tdevices/${deviceId(b.core.store)}/\\S+\\.jsonl\n$`),
  );
  expect(remote.tip()).toContain('Retry webhooks three times');
  const head = remote.git('rev-parse', 'main');
  expect(await b.call('syncPush', {})).toMatchObject({ received: 0, sent: 0, unsent: 0 });
  expect(remote.git('rev-parse', 'main')).toBe(head);
});

test('devices that push at the same moment all get through', async () => {
  const remote = createRemote();
  const devices = await Promise.all([1, 2, 3].map(() => joinSync(remote)));
  for (const [i, device] of devices.entries()) await add(device, `Worker ${i} owns shard ${i}`);
  await Promise.all(devices.map((device) => device.call('syncPush', {})));
  expect(await texts(await joinSync(remote))).toHaveLength(3);
});

test('an edit on a slow clock beats the edit that it saw', async () => {
  const remote = createRemote();
  const [fast, slow] = [await joinSync(remote), await joinSync(remote, { now: () => Date.UTC(2001, 0, 1) })];
  const { id } = await add(fast, 'The pool has 10 connections');
  await fast.call('edit', { id, text: 'The pool has 20 connections' });
  await syncAll(fast, slow);
  await slow.call('edit', { id, text: 'The pool has 30 connections' });
  await syncAll(slow, fast);
  expect(await texts(fast)).toEqual(['The pool has 30 connections']);
});

test("forget reaches the other computer's bytes and the remote's files, and names the history", async () => {
  const remote = createRemote();
  const repo = createRepo();
  repo.commit('Drop the zanzibar exporter\n\nWe removed it because zanzibar never paid for the licence.');
  const [a, b, late] = [await joinSync(remote), await joinSync(remote), await joinSync(remote)];
  await a.index(repo);
  await syncAll(a, b);
  await late.index(repo);
  for (const { id } of await b.memories()) {
    expect((await b.call('forget', { id })).copies.join()).toContain(`git history of ${remote.dir}`);
  }
  await syncAll(b, a, late);
  await late.index();
  expect(remote.tip()).not.toContain('zanzibar');
  for (const device of [a, b, late]) {
    expect(await texts(device)).toEqual([]);
    await expectSound(device);
    expect(device.filesHolding('zanzibar')).toEqual([]);
    const mirrors = openRepo(device.home);
    for (const dir of globSync(`${device.home}/scratch/sync/*`)) {
      expect(mirrors.git(`--git-dir=${dir}`, 'cat-file', '--batch-all-objects', '--batch')).not.toContain('zanzibar');
    }
  }
});

test('a project that is kept out leaves no trace, and its gaps verify and can be filled later', async () => {
  const remote = createRemote();
  const a = await joinSync(remote);
  await add(a, 'Deploys go out on Tuesdays');
  await add(a, 'The merger closes in March', 'Skunkworks');
  await add(a, 'Staging resets every night');
  expect((await a.call('syncExclude', { project: 'skunkworks' })).excluded).toEqual(['Skunkworks']);
  await a.call('syncPush', {});
  expect(remote.history()).not.toMatch(/merger|skunkworks/i);
  const b = await joinSync(remote);
  expect(await texts(b)).toHaveLength(2);
  await expectSound(b);
  await a.call('syncExclude', { project: 'skunkworks', excluded: false });
  await syncAll(a, b);
  expect(await b.memories()).toEqual(await a.memories());
  await expectSound(b);
  b.core.store.db.exec("DELETE FROM events WHERE payload LIKE '%merger%'");
  expect((await b.call('verify', {})).problems.join()).toContain('missing');
});

test.each(['copied', 'cloned with its device id'])('a data folder that was %s loses nothing', async (how) => {
  const remote = createRemote();
  const a = await joinSync(remote);
  const { id } = await add(a, 'Shared past: the queue is FIFO');
  const copy = createHome();
  a.core.store.db.pragma('wal_checkpoint(TRUNCATE)');
  cpSync(a.home, copy.home, { recursive: true });
  const b = createSandbox({ env: copy.env });
  expect(deviceId(b.core.store)).not.toBe(deviceId(a.core.store));
  if (how !== 'copied') writeMeta(b.core.store, 'device', deviceId(a.core.store));
  await add(a, 'Only the original knows port 8080');
  await add(b, 'Only the copy knows port 9090');
  await b.call('edit', { id, pinned: true });
  await syncAll(a, b);
  await add(a, 'Later the original learns of port 7070');
  await syncAll(a, b);
  expect(await texts(a)).toHaveLength(4);
  expect(await b.memories()).toEqual(await a.memories());
  expect(deviceId(b.core.store)).not.toBe(deviceId(a.core.store));
  await expectSound(a, b, await joinSync(remote));
});

test('the journal, and events that this version does not know, reach the other computer', async () => {
  const remote = createRemote();
  const [a, b] = [await joinSync(remote), await joinSync(remote)];
  record(a.core, { type: 'rhythm.noted', subject: 'zz_1', project: '', payload: { hour: 9 } });
  await a.call('journalWrite', { text: 'I finally understood the scheduler today.' });
  await syncAll(a, b);
  const log = (device: Device) => device.core.store.sql('SELECT type, payload FROM events ORDER BY clock').all();
  expect(log(b)).toEqual(log(a));
  expect(b.core.store.sql('SELECT id FROM journal').all()).toHaveLength(1);
});

test('notes under a name join the repository of that name, and two repositories of one name stay two', async () => {
  const remote = createRemote();
  const [a, b] = [await joinSync(remote), await joinSync(remote)];
  const repos = ['shop', 'api', 'api'].map((name) => createRepo(name));
  for (const repo of repos) repo.commit('Start');
  await a.index(repos[0]!, repos[1]!);
  await b.index(repos[2]!);
  await add(b, 'Refunds take five days', 'shop');
  await syncAll(a, b);
  expect((await a.call('list', { project: 'shop' })).memories).toHaveLength(2);
  expect(new Set((await a.memories()).map(({ project }) => project)).size).toBe(3);
  expect(await b.memories()).toEqual(await a.memories());
});

test('an altered segment is set aside, the rest applies, and its writer sends it again', async () => {
  const remote = createRemote();
  const a = await joinSync(remote);
  for (const text of ['Limit uploads to 5 MB', 'Cache avatars for a day']) {
    await add(a, text);
    await a.call('syncPush', {});
  }
  const path = remote.segments().find((each) => remote.read(each).includes('5 MB')) ?? '';
  remote.commit({ [path]: remote.read(path).replaceAll('5 MB', '9 GB'), 'devices/junk.jsonl': '\0\0' });
  const b = await joinSync(remote);
  expect(await texts(b)).toEqual(['Cache avatars for a day']);
  expect(b.notices).toContainEqual(expect.objectContaining({ text: expect.stringContaining(`Set aside ${path}`) }));
  expect((await b.call('syncStatus', {})).personal?.setAside).toHaveLength(2);
  await syncAll(a, b);
  expect(await b.memories()).toEqual(await a.memories());
});

test('a remote that was emptied is filled again once the user has joined it anew', async () => {
  const remote = createRemote();
  const a = await joinSync(remote);
  await add(a, 'Backups run at 03:00');
  await a.call('syncPush', {});
  remote.git('update-ref', '-d', 'refs/heads/main');
  await expect(a.call('syncPush', {})).rejects.toThrow('was emptied');
  await a.call('syncInit', {});
  await a.call('syncPush', {});
  expect(await texts(await joinSync(remote))).toEqual(['Backups run at 03:00']);
});

test('an encrypted remote shows nothing, needs its passphrase once, and cannot be made plain', async () => {
  const remote = createRemote();
  const [a, b] = [createSandbox(), createSandbox()];
  await a.call('syncInit', { remote: remote.dir, passphrase: 'correct horse' });
  await add(a, 'The vault unseals with three keys', 'treasury');
  await a.call('syncPush', {});
  expect(remote.history()).not.toMatch(/vault|treasury|memory\.added/);
  await expect(b.call('syncInit', { remote: remote.dir })).rejects.toThrow('is encrypted');
  await expect(b.call('syncInit', { remote: remote.dir, passphrase: 'wrong' })).rejects.toThrow('this passphrase');
  expect((await b.call('syncStatus', {})).personal).toBeNull();
  await b.call('syncInit', { remote: remote.dir, passphrase: 'correct horse' });
  expect(await b.memories()).toEqual(await a.memories());
  expect(b.filesHolding('correct horse')).toEqual([]);
  remote.commit({ 'continuum.json': '{"format":1,"kind":"personal"}' });
  await expect(b.call('syncPush', {})).rejects.toThrow('no longer is');
});

test('a repository of code, or of a newer version, is refused and left alone', async () => {
  const a = createSandbox();
  for (const [files, cause] of [
    [{ 'src/index.ts': 'code' }, 'holds other files'],
    [{ 'continuum.json': '{"format":2,"kind":"personal"}' }, 'newer Continuum'],
  ] as const) {
    const remote = createRemote();
    remote.commit(files);
    await expect(a.call('syncInit', { remote: remote.dir })).rejects.toThrow(cause);
    expect(remote.files()).toEqual(Object.keys(files));
  }
  await expect(a.call('syncInit', { remote: '--help' })).rejects.toThrow('not a git URL');
  await expect(a.call('syncPush', {})).rejects.toThrow('Sync is off');
});

test('autoSync takes being offline quietly, and catches up', async () => {
  const remote = createRemote();
  let now = Date.now();
  const a = await joinSync(remote, { now: () => (now += 600_000) });
  const job = durabilityJobs.find(({ name }) => name === 'sync');
  const run = () => job?.run(a.core, new AbortController().signal);
  await add(a, 'Written on the train');
  await run();
  expect(remote.segments()).toEqual([]);
  await a.call('configure', { changes: { 'sync.autoSync': true } });
  renameSync(remote.dir, `${remote.dir}.away`);
  await run();
  expect((await a.call('syncStatus', {})).personal).toMatchObject({ state: 'offline', unsent: 2 });
  renameSync(`${remote.dir}.away`, remote.dir);
  await run();
  expect((await a.call('syncStatus', {})).personal).toMatchObject({ state: 'ok', unsent: 0 });
  expect(a.notices.filter(({ type }) => type === 'message')).toEqual([]);
});

test.skipIf(process.platform === 'win32')('with no remote, gh makes a private repository', async () => {
  const remote = createRemote();
  const a = createSandbox();
  const [gh, calls] = [join(a.user, 'stand-in-gh'), join(a.user, 'calls')];
  await a.call('configure', { changes: { 'sync.ghBin': gh } });
  await expect(a.call('syncInit', {})).rejects.toThrow('not installed');
  writeFileSync(
    gh,
    `#!/bin/sh\necho "$@" >> ${calls}\ncase "$1 $2" in "api user") echo ada;; "repo view") exit 1;; esac\n`,
  );
  chmodSync(gh, 0o755);
  writeFileSync(
    join(a.user, '.gitconfig'),
    `[url "${remote.dir}"]\ninsteadOf = https://github.com/ada/continuum-memories.git\n`,
  );
  await a.call('syncInit', {});
  expect(readFileSync(calls, 'utf8')).toContain('repo create ada/continuum-memories --private');
  expect((await a.call('settings', {})).sync).toMatchObject({ enabled: true, repo: 'ada/continuum-memories' });
  expect(remote.files()).toEqual(['continuum.json']);
  expect(existsSync(join(a.home, 'keys'))).toBe(false);
});

test('a project that the settings keep out by name stays out when it is renamed', async () => {
  const remote = createRemote();
  const a = await joinSync(remote);
  await add(a, 'The merger closes in March', 'skunkworks');
  await a.call('configure', { changes: { 'sync.exclude': ['Skunkworks'] } });
  describeProject(a.core, requireProject(a.core, 'skunkworks').id, { name: 'lab' });
  expect(await a.call('syncPush', {})).toMatchObject({ sent: 0 });
  await a.call('syncExclude', { project: 'lab', excluded: false });
  expect(await a.call('syncPush', {})).toMatchObject({ sent: 3 });
});

test('the settings can keep a project out by its path', async () => {
  const a = await joinSync(createRemote());
  const repo = createRepo();
  repo.commit('Start');
  await a.index(repo);
  await a.call('configure', { changes: { 'sync.exclude': [repo.dir] } });
  expect(await a.call('syncPush', {})).toMatchObject({ sent: 0 });
  expect((await a.call('syncExclude', { project: repo.dir, excluded: false })).excluded).toEqual([]);
});

test('a repository with a work tree is named as the cause', async () => {
  await expect(joinSync(createRepo())).rejects.toThrow('has a work tree');
});
