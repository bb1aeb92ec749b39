import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createRemote, joinSync, syncAll, texts, type Device } from '../../../../testing/devices.ts';
import type { Repo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import {
  APART,
  clientsByProject,
  cloneAs,
  commitCounts,
  createClients,
  createStarter,
  REMOTES,
} from '../../../../testing/starter.ts';
import { code, QUEUE } from '../../../../testing/workflow.ts';
import { normaliseRemote } from '../../base/git/remote.ts';
import { openRepository } from '../../base/git/repository.ts';
import { eventsOf } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import { allEvents } from '../../base/log/portable.ts';
import { writeMeta } from '../../base/store/meta.ts';
import { indexDocuments } from '../../learn/documents/index-documents.ts';
import { evolve } from '../../learn/evolution/evolve.ts';
import { ingestHistory } from '../../learn/history/history.ts';
import { openCheckout } from '../../learn/identity/identify.ts';
import { listCheckouts, saveCheckout, type Checkout } from '../../records/projects/checkouts.ts';
import { PROJECTS_CHECKED } from '../../records/projects/clones.ts';
import { describeProject, folderName } from '../../records/projects/naming.ts';
import { listProjects, readProject } from '../../records/projects/project.ts';
import { reconcileProjects } from '../transfer/reconcile.ts';
import { takeEvents } from '../transfer/take-events.ts';

const hosted = (name: string) => `git@example.com:${name}/app.git`;
const find = async (device: Device, text: string) =>
  (await device.memories()).filter((memory) => memory.text.includes(text));

/** Reads folders into one project, as release c97216e did with any that share a first commit. */
async function indexAsRelease({ core }: Device, ...repos: [Repo, ...Repo[]]) {
  const root = repos[0].git('rev-list', '--max-parents=0', 'HEAD');
  const [id, name] = [derivedId('p', 'root', root), folderName(repos[0].dir)];
  const { origin } = await openRepository({ dir: repos[0].dir, env: core.env });
  if (!readProject(core.store, id))
    describeProject(core, id, { name, roots: [root], remote: normaliseRemote(origin?.url ?? '') });
  writeMeta(core.store, PROJECTS_CHECKED, 'not yet');
  core.config.save({ projects: repos.map(({ dir }) => ({ path: dir, name })) });
  for (const { dir } of repos) saveCheckout(core, dir, id, name);
  for (const checkout of listCheckouts(core)) {
    const open = await openCheckout(core, checkout);
    await ingestHistory(core, open);
    await evolve(core, open);
  }
  return () => writeMeta(core.store, PROJECTS_CHECKED, null);
}

/** That release merges any two projects that have one of these in common. */
function expectReleaseKeepsApart({ core }: Device) {
  const marks = listProjects(core.store).flatMap(({ id, roots }) => {
    const patches = eventsOf(core.store, id).map(({ payload }) => JSON.parse(payload ?? '{}'));
    return [...roots, Object.assign({}, ...patches).remote].filter(Boolean);
  });
  expect(new Set(marks).size).toBe(marks.length);
}

describe('a store that has merged two', () => {
  test.each(REMOTES)('with %s is split before anything is answered or sent', async (_how, remote) => {
    const { acme, globex, diverge } = createClients(remote);
    diverge();
    globex.git('revert', '--no-edit', 'HEAD~');
    const [device, team] = [createSandbox(), createRemote('team.git')];
    const upgrade = await indexAsRelease(device, acme, globex);
    const [rebate] = await find(device, 'rebate');
    await device.call('edit', { id: rebate?.id ?? '', text: 'Globex gets nine percent off', pinned: true });
    await device.call('add', { project: globex.dir, text: 'Globex pays late, so invoice them early' });
    await device.call('teamAdd', { remote: team.dir, projects: ['acme'], author: 'Dev' });
    await device.call('teamPush', {});
    expect(team.tip()).toContain('Globex');

    upgrade();
    await device.call('teamPush', {});
    expect(team.tip()).toContain('Acme');
    expect(team.tip()).not.toMatch(/Globex|rebate/);
    expect(JSON.stringify(device.notices)).toContain('acme held two repositories');
    await device.index();
    await device.call('reindex', {});
    expect(await clientsByProject(device)).toEqual({ ...APART, 'acme-unsorted': 'Globex' });
    expect(await commitCounts(device)).toEqual({ acme: 3, globex: 4, 'acme-unsorted': 0 });
    expect((await device.call('snapshot', { project: 'acme', write: false })).text).not.toContain('Globex');
    expect(await device.call('show', { id: rebate?.id ?? '' })).toMatchObject({
      project: 'globex',
      text: 'Globex gets nine percent off',
      pinned: true,
    });
    const cents = (await device.memories()).filter(({ text }) => text.startsWith('Keep prices'));
    expect(cents.map(({ project, status }) => `${project} ${status}`).sort()).toEqual([
      'acme active',
      'globex superseded',
    ]);
    expect(await device.call('verify', {})).toMatchObject({ ok: true });
    expectReleaseKeepsApart(device);
    const exported = join(device.user, 'acme.jsonl');
    await device.call('export', { file: exported, project: 'acme' });
    expect(readFileSync(exported, 'utf8')).not.toMatch(/Globex|rebate/);

    const [note] = await find(device, 'pays late');
    await device.call('projectMove', { id: note?.id ?? '', project: 'globex' });
    expect(await clientsByProject(device)).toEqual(APART);
  });

  test.each(['untracked', 'deleted'])('is split though one folder was %s', async (how) => {
    const { acme, globex, diverge } = createClients(hosted);
    diverge();
    const device = createSandbox();
    const upgrade = await indexAsRelease(device, acme, globex);
    if (how === 'deleted') rmSync(globex.dir, { recursive: true });
    else await device.call('untrack', { project: globex.dir });
    upgrade();
    expect(await clientsByProject(device)).toEqual(APART);
  });

  test('gives a team nothing of the other, though its own folder is no longer tracked', async () => {
    const { acme, globex, diverge } = createClients(hosted);
    diverge();
    const [device, team] = [createSandbox(), createRemote('team.git')];
    const upgrade = await indexAsRelease(device, acme, globex);
    await device.call('teamAdd', { remote: team.dir, projects: ['acme'], author: 'Dev' });
    await device.call('untrack', { project: acme.dir });
    upgrade();
    await device.call('teamPush', {});
    expect(team.history()).toContain('Acme');
    expect(team.history()).not.toContain('Globex');
  });

  test('keeps both out of sync, what was forgotten forgotten, and each document with its repository', async () => {
    const { acme, globex, diverge } = createClients(hosted);
    diverge();
    const [remote, adr] = [createRemote(), 'docs/adr/0001-billing.md'];
    globex.commit('Record a decision', {
      [adr]: '# Billing\n\n## Decision\n\nWe bill Globex monthly because they pay late.\n',
    });
    const device = await joinSync(remote);
    const upgrade = await indexAsRelease(device, acme, globex);
    const open = await openCheckout(device.core, listCheckouts(device.core)[1] as Checkout);
    await indexDocuments(device.core, open);
    device.core.config.save({ sync: { ...device.core.config.read().sync, exclude: ['acme'] } });
    await device.call('forget', { id: (await find(device, 'rebate'))[0]?.id ?? '' });
    const before = (await find(device, 'monthly')).length;
    expect(before).toBeGreaterThan(0);
    upgrade();
    await device.index();
    await device.call('syncPush', {});
    expect(await clientsByProject(device)).toEqual(APART);
    expect(await find(device, 'monthly')).toHaveLength(before);
    expect(await find(device, 'rebate')).toEqual([]);
    expect(remote.history()).not.toMatch(/globex/i);
  });

  test('but second clones stay one, under the id that they had', async () => {
    const shop = createStarter('shop');
    const [second, device] = [cloneAs(shop, 'second'), createSandbox()];
    second.commit(QUEUE);
    const upgrade = await indexAsRelease(device, shop, second);
    const before = await device.memories();
    upgrade();
    await device.index();
    expect(await device.memories()).toEqual(before);
  });
});

describe('on two computers', () => {
  test.each(REMOTES)('two apps with %s stay two, and each team keeps its own', async (_how, remoteOf) => {
    const { acme, globex, diverge } = createClients(remoteOf);
    diverge();
    const [remote, team] = [createRemote(), createRemote('team.git')];
    const [desk, laptop] = [await joinSync(remote), await joinSync(remote)];
    await desk.index(acme);
    await laptop.index(globex);
    await laptop.call('add', { project: 'globex', text: 'Globex pays late, so invoice them early' });
    await laptop.call('teamAdd', { remote: team.dir, projects: ['globex'], author: 'Dev' });
    await syncAll(laptop, desk);
    globex.commit('Round the Globex rebate down');
    await laptop.index();
    await syncAll(laptop, desk);
    await laptop.call('teamPush', {});
    for (const device of [desk, laptop]) {
      expect(await clientsByProject(device)).toEqual(APART);
      expect(await commitCounts(device)).toEqual({ acme: 3, globex: 4 });
    }
    expect(team.tip()).toContain('rebate down');
    expect(team.tip()).not.toContain('Acme');
    expectReleaseKeepsApart(desk);
  });

  test('both apps, tracked in the opposite order, are two and not four', async () => {
    const { acme, globex, diverge } = createClients(hosted);
    diverge();
    const remote = createRemote();
    const [desk, laptop] = [await joinSync(remote), await joinSync(remote)];
    await desk.index(acme, globex);
    await laptop.index(cloneAs(globex, 'globex', hosted('globex')), cloneAs(acme, 'acme', hosted('acme')));
    await syncAll(desk, laptop);
    for (const device of [desk, laptop]) {
      await device.index();
      expect(await clientsByProject(device)).toEqual(APART);
      expect(await commitCounts(device)).toEqual({ acme: 3, globex: 3 });
      expect(await device.memories()).toHaveLength(6);
    }
  });

  test('a repository stays one when its remote changes on one of them', async () => {
    const source = createStarter();
    const [here, there] = [0, 1].map(() => cloneAs(source, 'shop', hosted('old'))) as [Repo, Repo];
    const remote = createRemote();
    const [desk, laptop] = [await joinSync(remote), await joinSync(remote)];
    await desk.index(here);
    await laptop.index(there);
    there.git('remote', 'set-url', 'origin', hosted('new'));
    there.commit(QUEUE);
    await laptop.index();
    await syncAll(desk, laptop);
    expect(await commitCounts(desk)).toEqual({ shop: 3 });
  });

  test('what one on the earlier release goes on reading into the old project is moved too', async () => {
    const { acme, globex, diverge } = createClients(hosted);
    diverge();
    const [device, old] = [createSandbox(), createSandbox()];
    const upgrade = await indexAsRelease(device, acme, globex);
    upgrade();
    await device.index();
    globex.commit('Round the Globex rebate down');
    await indexAsRelease(old, acme, globex);
    takeEvents(device.core, [...allEvents(old.core.store)]);
    reconcileProjects(device.core);
    expect(await clientsByProject(device)).toEqual(APART);
    expect(await commitCounts(device)).toEqual({ acme: 3, globex: 4 });
  });
});

describe.each(REMOTES)("a teammate's offer, with %s", (_how, remoteOf) => {
  test('goes to the same repository alone', async () => {
    const { acme, globex, diverge } = createClients(remoteOf);
    diverge();
    const [ann, bob, cat, team] = [createSandbox(), createSandbox(), createSandbox(), createRemote('team.git')];
    await ann.index(globex);
    await ann.call('add', { project: 'globex', text: 'Globex pays late, so invoice them early' });
    await ann.call('teamAdd', { remote: team.dir, projects: ['globex'], author: 'Ann' });
    await ann.call('teamPush', {});

    await bob.index(acme);
    expect(await bob.call('teamAdd', { remote: team.dir, projects: ['acme'], author: 'Bob' })).toMatchObject({
      offered: ['globex'],
    });
    expect(await clientsByProject(bob)).toEqual({ acme: 'Acme' });
    await bob.call('teamShare', { project: 'globex' });
    await bob.call('teamPull', {});
    expect(await clientsByProject(bob)).toEqual(APART);

    await cat.index(acme, globex);
    await cat.call('teamAdd', { remote: team.dir, projects: ['acme', 'globex'], author: 'Cat' });
    expect(await clientsByProject(cat)).toEqual(APART);
    expect(await cat.memories()).toHaveLength(7);
  });
});

describe('the user decides', () => {
  test('to join two, which then stay one, and to separate them again', async () => {
    const { acme, globex, diverge } = createClients(hosted);
    diverge();
    const device = createSandbox();
    await device.index(acme, globex);
    const cents = (await find(device, 'cents')).find(({ project }) => project === 'globex');
    await device.call('edit', { id: cents?.id ?? '', pinned: true });
    await device.call('journalWrite', { project: 'globex', text: 'Met the client about invoices' });
    expect(device.json('projects', 'join', 'acme', 'globex')).toEqual({ name: 'acme', joined: 'globex', teams: [] });
    globex.commit(QUEUE, { 'mail.ts': code('queue') });
    await device.index();
    expect(await commitCounts(device)).toEqual({ acme: 5 });
    expect(await texts(device)).toHaveLength(5);
    expect(await find(device, 'cents')).toMatchObject([{ pinned: true }]);
    expect((await device.call('journal', { project: 'acme' })).entries).toHaveLength(1);

    expect(device.json('projects', 'separate', globex.dir)).toMatchObject({ name: 'globex', commits: 2, memories: 2 });
    await device.index();
    expect(await clientsByProject(device)).toEqual(APART);
    expect(await commitCounts(device)).toEqual({ acme: 3, globex: 4 });
    expect(await texts(device)).toHaveLength(7);
  });

  test('to separate a second clone, whose commit may later reach the first', async () => {
    const shop = createStarter('shop');
    const [second, device] = [cloneAs(shop, 'second'), await joinSync(createRemote())];
    second.commit(QUEUE, { 'mail.ts': code('queue') });
    await device.index(shop, second);
    await device.call('projectSeparate', { path: second.dir });
    await syncAll(device);
    expect(await commitCounts(device)).toEqual({ shop: 2, second: 3 });
    shop.git('pull', '-q', second.dir, 'main');
    await device.index();
    await syncAll(device);
    expect((await find(device, 'queue')).map(({ project }) => project).sort()).toEqual(['second', 'shop']);
  });

  test('and is told what cannot be done', async () => {
    const [shop, device] = [createStarter('shop'), createSandbox()];
    await device.index(shop);
    await expect(device.call('projectSeparate', { path: shop.dir })).rejects.toThrow('no other repository');
    await expect(device.call('projectSeparate', { path: device.user })).rejects.toThrow('not a tracked folder');
    await expect(device.call('projectJoin', { project: 'shop', other: shop.dir })).rejects.toThrow('already');
    const id = (await device.memories())[0]?.id ?? '';
    await expect(device.call('projectMove', { id, project: 'shop' })).rejects.toThrow('comes from a commit');
  });
});
