import { expect, test } from 'vitest';
import { createRemote, joinSync, syncAll, type Device } from '../../../../testing/devices.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { writeTranscript, type Step } from '../../../../testing/transcripts.ts';

const start = Date.now() - 48 * 3_600_000;
const TALK: Step[] = [
  { user: 'The zanzibar webhook sender gives up too early.' },
  { assistant: 'I could retry every failure forever. Shall I?' },
  { user: 'No, a bad payload would loop. Five attempts.' },
  { assistant: 'Five attempts it is.' },
];

const send = (device: Device, on = true) => device.call('configure', { changes: { 'sync.conversations': on } });
const found = async (device: Device, query = 'zanzibar') =>
  (await device.call('search', { query, mode: 'keyword' })).results;
const kept = async (device: Device) => (await device.call('conversations', {})).conversations;

async function setUp() {
  const [remote, repo] = [createRemote(), createRepo()];
  repo.commit('Start the shop', { 'send.js': 'const attempts = 1;\n' }, { date: new Date(start - 1e7).toISOString() });
  const [a, b] = [await joinSync(remote), await joinSync(remote)];
  await a.index(repo);
  const say = (steps: Step[], id = 'talk') =>
    a.call('reflect', { files: [writeTranscript('claude-code', { user: a.user, cwd: repo.dir, steps, start, id })] });
  await say(TALK);
  return { remote, a, b, say, project: (await kept(a))[0]?.project ?? '' };
}

test('conversations go only once that is chosen, never for an excluded project, and never to a team', async () => {
  const { remote, a, b, project } = await setUp();
  await syncAll(a, b);
  await send(a);
  await a.call('syncExclude', { project });
  await syncAll(a, b);
  expect(remote.history()).not.toContain('zanzibar');
  await a.call('syncExclude', { project, excluded: false });
  expect((await a.call('syncStatus', {})).personal?.unsent).toBe(4);
  await syncAll(a, b);
  expect(await kept(b)).toEqual(await kept(a));
  expect((await found(b))[0]?.text).toMatch(/turned down by the user: I could retry[^]*Five attempts/);
  // The first release reads every file under devices/, and would set these aside.
  expect(remote.files().filter((path) => remote.read(path).includes('zanzibar'))).toEqual([
    expect.stringMatching(/^conversations\//),
  ]);
  const team = createRemote('team.git');
  for (const device of [a, b]) {
    await device.call('teamAdd', { remote: team.dir, projects: [project], author: 'Me' });
    await device.call('teamPush', {});
    expect((await device.call('verify', {})).problems).toEqual([]);
  }
  expect(team.history()).not.toContain('zanzibar');
});

test('the other computer follows a conversation that grows or is rewound, and a lost file is sent again', async () => {
  const { remote, a, b, say } = await setUp();
  await send(a);
  await say([...TALK, { user: 'Log the quokka header too.' }]);
  await syncAll(a, b);
  expect(await found(b, 'quokka')).toHaveLength(1);
  await say([...TALK, { user: 'A 410 from the wombat ends it.' }]);
  await syncAll(b, a);
  expect([await found(b, 'quokka'), await found(b, 'wombat')]).toMatchObject([[], [{}]]);
  expect(remote.tip()).not.toContain('quokka');
  remote.commit(Object.fromEntries(remote.files().flatMap((path) => (path.startsWith('conv') ? [[path, null]] : []))));
  await syncAll(b, a);
  expect(await kept(await joinSync(remote))).toEqual(await kept(a));
});

test('forgetting on a computer that sends none erases it everywhere, with turns and copies that it never had', async () => {
  const { remote, a, b, say } = await setUp();
  await send(a);
  await syncAll(a, b);
  await b.call('context', { task: 'zanzibar webhook sender' });
  await say([...TALK, { user: 'The zanzibar header must be signed.' }]);
  await say([...TALK, { user: 'The footer needs a sitemap link.' }], 'resumed');
  await b.call('forgetConversation', { id: 'talk' });
  await b.call('syncPush', {});
  expect(remote.tip()).not.toContain('zanzibar');
  await syncAll(a, b);
  expect(remote.tip()).not.toContain('zanzibar');
  for (const device of [a, b, await joinSync(remote)]) {
    expect(device.filesHolding('zanzibar')).toEqual([]);
    expect(await kept(device)).toMatchObject([{ id: 'resumed', passages: 1 }]);
  }
});

test('a turn that is pushed after its conversation was forgotten elsewhere is refused, and taken back', async () => {
  const { remote, a, b, say } = await setUp();
  await send(a);
  await syncAll(a, b);
  await b.call('forgetConversation', { id: 'talk' });
  await say([...TALK, { user: 'The zanzibar header must be signed.' }]);
  await syncAll(a, b);
  expect([remote.tip().includes('zanzibar'), a.filesHolding('zanzibar'), b.filesHolding('zanzibar')]).toEqual([
    false,
    [],
    [],
  ]);
});

test('a forgotten sentence or project leaves the remote, though sending is off or the project excluded by then', async () => {
  const { remote, a, b, say, project } = await setUp();
  const sentence = 'The quokka gateway drops our long requests.';
  await say([...TALK, { user: `Keep the payload small from now on. ${sentence}` }]);
  await send(a);
  await syncAll(a, b);
  await send(a, false);
  await a.call('syncExclude', { project });
  await a.call('forget', { id: (await a.call('add', { project, text: sentence })).id });
  await syncAll(a, b);
  expect(remote.tip()).toContain('Keep the payload small');
  expect([remote.tip().includes('quokka'), b.filesHolding('quokka')]).toEqual([false, []]);
  await b.call('forgetProject', { project });
  await syncAll(b, a);
  expect([remote.tip().includes('zanzibar'), a.filesHolding('zanzibar'), b.filesHolding('zanzibar')]).toEqual([
    false,
    [],
    [],
  ]);
});
