import { describe, expect, test } from 'vitest';
import type { Memory, MemoryDetail } from '../../shared/memory.ts';
import type { Device } from '../../testing/devices.ts';
import { openRelease, RELEASE_NAMES } from '../../testing/release.ts';
import { PASSPHRASE, REMOTES, type Said } from './fixtures.ts';

// A later release may word a commit's memories anew, or fold several into one. It must keep their ids, their
// authors' words and all that the user did, so nothing here counts rows or compares generated text.

type Release = ReturnType<typeof openRelease>;
type Shown = (id: string) => MemoryDetail;

const USER_ACTIONS = /^(edited|pinned|unpinned|outdated|fulfilled)$/;
const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(' ') ?? '';

async function showAll(device: Device, ids: readonly string[]): Promise<Shown> {
  const details = new Map<string, MemoryDetail>();
  for (const id of ids) details.set(id, await device.call('show', { id }));
  return (id) => details.get(id) as MemoryDetail;
}

async function expectMemories(device: Device, said: Said, memories: readonly Memory[], shown: Shown) {
  for (const old of memories) {
    const now = shown(old.id);
    const { project, status, date, source } = old;
    expect(now, old.text).toMatchObject({ project, status, date, source: { type: source.type } });
    expect([now.source.commit, now.closed], old.text).toEqual([source.commit, old.closed]);
    expect(now.supersededBy, old.text).toBe(old.supersededBy && shown(old.supersededBy).id);

    const held = wordsOf([now.text, now.reason, now.source.quote, now.commit?.message].join(' '));
    expect(held).toContain(wordsOf(source.quote));
    const { results } = await device.call('search', { query: source.quote, mode: 'keyword', project });
    // A record's decision has its context in its text, and is found in its place.
    const isIt = ({ id, text, source: { commit, path } }: Memory) =>
      id === now.id ||
      (commit && commit === source.commit) ||
      (source.type === 'document' && path === source.path && wordsOf(text).includes(wordsOf(source.quote)));
    const found = results.some(isIt);
    expect(found, `a search for "${source.quote}"`).toBe(true);

    if (source.type === 'manual' && !source.commit) expect(now).toMatchObject({ text: old.text, kind: old.kind });
    const edit = said.edits[old.id];
    if (edit) expect(now, old.text).toMatchObject(edit);
  }
}

async function expectForgotten(device: Device, said: Said) {
  for (const { id, word } of said.forgotten) {
    await expect(device.call('show', { id })).rejects.toMatchObject({ code: 'not-found' });
    expect((await device.call('search', { query: word, mode: 'exact' })).results).toEqual([]);
    expect(device.filesHolding(word)).toEqual([]);
  }
}

async function expectVerified(device: Device) {
  expect(await device.call('verify', {})).toMatchObject({ ok: true, problems: [] });
}

async function expectWhole(device: Device, said: Said) {
  const shown = await showAll(device, [...said.memories.map(({ id }) => id), ...Object.keys(said.aliases)]);
  await expectMemories(device, said, said.memories, shown);
  for (const [alias, id] of Object.entries(said.aliases)) expect(shown(alias).id).toBe(shown(id).id);

  const listed = await device.memories();
  expect(listed.map(({ id }) => id)).toEqual(expect.arrayContaining(said.memories.map(({ id }) => shown(id).id)));
  const pinned = (memories: readonly Memory[]) => memories.filter((memory) => memory.pinned).map(({ id }) => id);
  expect(new Set(pinned(listed))).toEqual(new Set(pinned(said.memories).map((id) => shown(id).id)));

  for (const [id, history] of Object.entries(said.history)) {
    const acts = history.filter(({ action }) => USER_ACTIONS.test(action));
    // A folded memory's acts are checked by their effects, above.
    if (shown(id).id === id)
      expect(shown(id).history).toEqual(expect.arrayContaining(acts.map((act) => expect.objectContaining(act))));
  }
  for (const { type, state, rule, older, newer } of said.links) {
    const link = { type, state, older: shown(older).id, newer: shown(newer).id, ...(rule === 'stated' && { rule }) };
    expect(shown(older).links).toContainEqual(expect.objectContaining(link));
  }

  expect((await device.call('journal', { limit: 0 })).entries).toMatchObject(said.journal);
  for (const { id, text } of said.journal) {
    expect((await device.call('journal', { query: text })).entries.map((entry) => entry.id)).toContain(id);
  }
  await expectForgotten(device, said);
  await expectVerified(device);
}

/** As it is opened, after its repository is read again with a new commit, and after a rebuild from the log. */
async function expectToLast(device: Device, { said, shop }: Release, check = expectWhole) {
  await check(device, said);
  const commit = shop.commit('Round the tax once\n\nRounding each line lost a cent because the errors added up.');
  await device.index(shop);
  expect((await device.call('list', { commit })).memories).not.toEqual([]);
  expect((await device.call('status', {})).projects.filter(({ name }) => name.startsWith('shop'))).toMatchObject([
    { name: 'shop', health: 'ok' },
  ]);
  await check(device, said);
  await device.call('reindex', { vectors: false });
  await check(device, said);
}

describe.each(RELEASE_NAMES)('what release %s wrote', (name) => {
  test('has one of each thing that the other tests look for', () => {
    const { said } = openRelease(name);
    for (const [part, held] of Object.entries(said)) expect(Object.keys(held), part).not.toEqual([]);
    expect(new Set(said.memories.map(({ status }) => status)).size).toBe(4);
    expect(said.memories.some(({ pinned }) => pinned)).toBe(true);
    expect(said.links.map(({ rule }) => rule)).toEqual(expect.arrayContaining(['stated', 'revert', 'dependency']));
  });

  test('a data folder opens whole', async () => {
    const release = openRelease(name);
    const device = release.computer(release.unpack);
    expect((await device.call('status', {})).warnings).toEqual([]);
    await expectToLast(device, release);
  });

  test('an answered question is not asked again', async () => {
    const { computer, unpack, said } = openRelease(name);
    // Questions lapse with age, so the clock goes back to when this one was answered.
    const device = computer(unpack, { now: () => Date.parse(said.journal[0]?.date ?? '') });
    await device.index();
    const { questions } = await device.call('questions', {});
    expect(questions.map(({ commit }) => commit)).not.toContain(said.answered.commit);
    expect(questions.map(({ id }) => id)).not.toContain(said.answered.id);
  });

  test('an automatic checkpoint is found and restored', async () => {
    const release = openRelease(name);
    const device = release.computer();
    release.unpack(device.home, /checkpoint/);
    await device.call('restore', {});
    release.relocateSettings(device.home);
    await expectToLast(device, release);
  });

  test('an encrypted backup is restored, with its settings', async () => {
    const release = openRelease(name);
    const device = release.computer();
    await device.call('restore', { file: release.file('backup.age'), passphrase: PASSPHRASE });
    release.relocateSettings(device.home);
    expect(await device.call('settings', {})).toMatchObject({ projects: [{ name: 'shop' }], sync: { enabled: true } });
    await expectToLast(device, release);
  });

  test('its list of what was forgotten holds against an earlier checkpoint', async () => {
    const { computer, unpack, file, said } = openRelease(name);
    const [unaware, aware] = [computer(), computer((home) => unpack(home, /^forgotten/))];
    for (const device of [unaware, aware]) await device.call('restore', { file: file('before-forgetting.checkpoint') });
    for (const { id, word } of said.forgotten) expect((await unaware.call('show', { id })).text).toContain(word);
    await expectForgotten(aware, said);
    await expectVerified(aware);
  });

  test('an export is imported', async () => {
    const release = openRelease(name);
    const device = release.computer();
    expect((await device.call('import', { file: release.file('export.jsonl') })).refused).toEqual([]);
    await expectToLast(device, release);
  });

  test.each([
    ['personal', undefined],
    ['encrypted', PASSPHRASE],
  ])('the %s remote is pulled, and takes pushes', async (kind, passphrase) => {
    const release = openRelease(name);
    const [device, next] = [release.computer(), release.computer()];
    for (const each of [device, next]) await each.call('syncInit', { remote: `${REMOTES}${kind}.git`, passphrase });
    expect((await device.call('syncPull', {})).setAside).toEqual([]);
    await expectToLast(device, release);
    await device.call('syncPush', {});
    await next.call('syncPull', {});
    await expectWhole(next, release.said);
  });

  test('a data folder goes on syncing with the key that it holds', async () => {
    const release = openRelease(name);
    const [old, fresh] = [release.computer(release.unpack), release.computer()];
    const { id, text } = await old.call('add', { project: 'shop', text: 'Gift cards never expire.' });
    for (const push of ['syncPush', 'teamPush'] as const) await old.call(push, {});
    await expectWhole(old, release.said);

    await fresh.call('syncInit', { remote: `${REMOTES}encrypted.git`, passphrase: PASSPHRASE });
    await fresh.call('syncPull', {});
    expect(await fresh.call('show', { id })).toMatchObject({ text });
  });

  test("a team's remote is pulled", async () => {
    const release = openRelease(name);
    const device = release.computer();
    await device.call('teamAdd', { remote: `${REMOTES}team.git`, projects: ['shop'] });
    expect((await device.call('teamPull', {})).teams).toMatchObject([{ setAside: [] }]);
    await expectToLast(device, release, async (_, said) => {
      const shown = await showAll(
        device,
        said.team.map(({ id }) => id),
      );
      await expectMemories(device, said, said.team, shown);
      // A teammate who reads the repository learns again what its commits say, but never a withdrawn note.
      const isRead = (await device.call('settings', {})).projects.length > 0;
      await expectForgotten(device, { ...said, forgotten: said.forgotten.filter(({ commit }) => !(commit && isRead)) });
      await expectVerified(device);
    });
  });
});
