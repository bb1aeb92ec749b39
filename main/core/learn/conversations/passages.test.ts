import { appendFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { TRANSCRIPT_TOOLS, type TranscriptTool } from '../../../../shared/settings-sources.ts';
import { createRemote } from '../../../../testing/devices.ts';
import { withSecrets } from '../../../../testing/proposals.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createHome, createSandbox } from '../../../../testing/sandbox.ts';
import { writeTranscript, type Step } from '../../../../testing/transcripts.ts';
import { call } from '../../api/call.ts';
import { openCore } from '../../api/open.ts';
import { closeCore } from '../../base/core/open.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';
import { readTranscript } from './files.ts';
import { proseOf } from './prose.ts';
import { spoken } from './transcript.ts';

const HOUR = 3_600_000;
const start = Date.now() - 48 * HOUR;
const at = (hours: number) => ({ date: new Date(start + hours * HOUR).toISOString() });
const RETRIES: Step[] = [
  { user: 'The zanzibar webhook sender gives up too early.' },
  { assistant: 'I could retry every failure forever. Shall I?' },
  { user: 'No, a bad payload would loop. Five attempts.' },
  { assistant: 'Five attempts it is.' },
  { user: 'Unrelated: what does the lint job run?' },
  { assistant: 'ESLint and Prettier.' },
  { user: 'Back to the webhook sender: a 410 ends it at once.' },
  { assistant: 'Understood.' },
  { user: 'Actually, make it 3 attempts.' },
];

async function setUp() {
  const box = createSandbox();
  const repo = createRepo();
  repo.commit('Start the shop', { 'send.js': 'const attempts = 1;\n' }, at(-24));
  await box.index(repo);
  await box.call('configure', { changes: { 'conversations.tools': TRANSCRIPT_TOOLS } });
  const write = (steps: Step[], more: { tool?: TranscriptTool; id?: string; start?: number } = {}) =>
    writeTranscript(more.tool ?? 'claude-code', { user: box.user, cwd: repo.dir, steps, start, ...more });
  const packet = async (task = 'zanzibar webhook sender') => (await box.call('context', { task })).text;
  return { ...box, repo, write, packet };
}

test('a hit brings the whole matter in order, with who said what, and outlives the transcript and a reindex', async () => {
  const box = await setUp();
  const path = box.write(RETRIES);
  expect(await box.call('reflect', {})).toMatchObject({ passages: 9 });
  rmSync(path);
  await box.call('reindex', { vectors: false });
  await box.index();
  const text = await box.packet();
  expect(text).toMatch(
    /turned down by the user: I could retry[^]*User: No, a bad[^]*410[^]*User, amending: Actually, make it 3/,
  );
  expect(text).not.toMatch(/lint/i);
  const { results } = await box.call('search', { query: 'webhook sender' });
  expect(results).toMatchObject([
    { source: { type: 'conversation', author: 'user' }, text: expect.stringContaining('410') },
  ]);
  expect((await box.call('show', { id: results[0]?.id ?? '' })).message).toContain('Five attempts');
});

test("a conversation is found by the task's words, though no turn has more than one of them", async () => {
  const box = await setUp();
  for (let i = 0; i < 6; i++)
    box.write([{ user: `Rename helper number ${i}.` }, { assistant: 'Done.' }], { id: `other-${i}` });
  box.write([
    { user: 'We need to settle how a voucher is applied.' },
    { assistant: 'Before shipping is added?' },
    { user: 'No, never on shipping. And only once for each basket.' },
  ]);
  await box.call('reflect', {});
  const report =
    'A shopper paid far too little yesterday evening. Her basket had the same voucher in it twice, which finance noticed this morning while closing the books.';
  expect(await box.packet(report)).toContain('only once for each basket');
});

test('what a later conversation changed comes first, though the task does not name it', async () => {
  const box = await setUp();
  box.write([{ user: 'Zanzibar exports keep voided invoices for ninety days.' }]);
  box.write([{ user: 'Change of plan: voided invoices are purged after thirty days.' }], {
    id: 'later',
    start: start + HOUR,
  });
  await box.call('reflect', {});
  expect(await box.packet('zanzibar exports')).toMatch(
    /wins where they differ[^]*thirty[^]*came back to this later[^]*ninety/,
  );
});

test('a rule that is amended later in its conversation no longer binds', async () => {
  const box = await setUp();
  const rule: Step = { user: 'Thumbnails must never be stored in S3.' };
  const conflicts = async () => {
    await box.call('reflect', {});
    return (await box.call('check', { plan: 'Store thumbnails in S3' })).conflicts;
  };
  box.write([rule]);
  expect(await conflicts()).toHaveLength(1);
  box.write([rule, { assistant: 'Noted.' }, { user: 'Scratch that, S3 is fine for thumbnails.' }]);
  expect(await conflicts()).toEqual([]);
});

test.each(TRANSCRIPT_TOOLS)(
  'why answers for a later commit called "fix" from the %s conversation that made its edit',
  async (tool) => {
    const box = await setUp();
    const edit = { edit: join(box.repo.dir, 'send.js'), from: 'const attempts = 1;', to: 'const attempts = 3;' };
    utimesSync(box.write([...RETRIES, edit], { tool }), new Date(start), new Date(start));
    await box.index();
    box.repo.commit('wip', { 'send.js': 'const attempts = 1;\n\nexport const unrelated = true;\n' }, at(1));
    const fix = box.repo.commit('fix', { 'send.js': 'const attempts = 3;\n\nexport const unrelated = true;\n' }, at(2));
    await box.index();
    expect((await box.call('conversations', {})).conversations).toMatchObject([{ commits: [fix] }]);
    box.repo.git('commit', '--amend', '-m', 'fix it');
    await box.index();
    const [first] = (await box.call('why', { path: edit.edit, lines: '1' })).results;
    expect(first).toMatchObject({
      role: 'discussed',
      text: expect.stringMatching(/too early[^]*turned down[^]*make it 3/),
    });
  },
);

test('a forgotten conversation leaves no byte, and comes back neither resumed nor from a checkpoint', async () => {
  const box = await setUp();
  const steps = [...RETRIES, { user: 'We tried a zanzibar queue in Redis but it lost jobs.' }];
  box.write(steps);
  box.write([...steps, { user: 'The footer needs a sitemap link.' }], { id: 'resumed' });
  await box.call('reflect', {});
  await box.packet();
  const backup = join(box.user, 'backup.gz');
  await box.call('backup', { file: backup });
  await expect(box.call('forgetConversation', { id: 'none' })).rejects.toThrow('Nothing is kept');
  await box.call('forgetConversation', { id: 'session-1' });
  expect(box.filesHolding('zanzibar')).toEqual([]);
  await box.call('restore', { file: backup });
  box.write([...steps, { user: 'More on zanzibar.' }]);
  box.write([...steps, { user: 'The header needs one too.' }], { id: 'resumed-again' });
  await box.call('reflect', {});
  expect(box.filesHolding('zanzibar')).toEqual([]);
  expect((await box.call('conversations', {})).conversations).toMatchObject([{ passages: 1 }, { passages: 1 }]);
});

test('passages hold no secret, and reach no team or log', async () => {
  const box = await setUp();
  box.write([{ user: withSecrets('The zanzibar sender signs with {github} for now.') }]);
  await box.call('reflect', {});
  expect(await box.packet()).toContain('signs with');
  expect(box.filesHolding('ghp_')).toEqual([]);
  expect(box.core.store.sql("SELECT 1 FROM events WHERE payload LIKE '%zanzibar%'").all()).toEqual([]);
  await box.call('teamAdd', { remote: createRemote().dir, projects: [box.repo.dir], author: 'Ada' });
  expect((await box.call('teamPush', {})).teams).toMatchObject([{ sent: 1 }]);
});

test('an opt-in from the first release keeps only quotes until the user agrees again, whatever is restored', async () => {
  const [home, repo] = [createHome(), createRepo()];
  repo.commit('Start the shop');
  const first = openCore({ env: home.env, cwd: home.user });
  await call(first, 'track', { paths: [repo.dir] });
  await call(first, 'configure', { changes: { 'conversations.tools': ['claude-code'] } });
  closeCore(first);
  rmSync(first.paths.database);
  const db = new Database(first.paths.database);
  db.exec(`${MIGRATIONS.slice(0, 7).join(';')}; PRAGMA user_version = 7`).close();
  writeTranscript('claude-code', { user: home.user, cwd: repo.dir, steps: RETRIES, start });
  const core = openCore({ env: home.env, cwd: home.user });
  try {
    const limited = { passages: 0, notes: [expect.stringContaining('--enable claude-code')] };
    expect(await call(core, 'reflect', {})).toMatchObject(limited);
    await call(core, 'configure', { changes: { 'conversations.tools': ['claude-code', 'codex'] } });
    expect(await call(core, 'reflect', {})).toMatchObject(limited);
    await call(core, 'configure', { changes: { 'conversations.quotesOnly': [] } });
    expect(await call(core, 'reflect', {})).toMatchObject({ passages: 9, notes: [] });
    const file = join(home.user, 'backup.gz');
    await call(core, 'backup', { file });
    await call(core, 'configure', { changes: { 'conversations.quotesOnly': ['claude-code'] } });
    await call(core, 'restore', { file });
    expect(core.config.read().conversations.quotesOnly).toEqual(['claude-code']);
  } finally {
    closeCore(core);
  }
});

test("Gemini's compression erases no turn, in either form of its file", async () => {
  const box = await setUp();
  const path = box.write(RETRIES, { tool: 'gemini' });
  const messages = [
    { id: 'a', type: 'user', content: '<state_snapshot>Talked of webhooks.</state_snapshot>' },
    { id: 'b', type: 'gemini', content: 'Got it. Thanks for the additional context!' },
    { id: 'c', type: 'user', content: 'Actually, make it 3 attempts.', timestamp: at(1).date },
  ];
  appendFileSync(path, `\n${JSON.stringify({ $set: { messages } })}\n`);
  expect((await readTranscript(box.core, path))?.turns).toHaveLength(RETRIES.length);
  await box.call('reflect', {});
  const whole = join(box.user, 'session.json');
  writeFileSync(whole, JSON.stringify({ sessionId: 'session-1', projectHash: '0', messages }));
  await box.call('reflect', { files: [whole], project: box.repo.dir });
  expect(await box.packet()).toContain('too early');
});

test("words typed at a refusal or a question are the user's, and an approved plan is the assistant's", async () => {
  const box = createSandbox();
  const path = join(box.user, 'session.jsonl');
  const refusal =
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nNot Redis.";
  const records = [
    { message: { content: 'Implement the following plan:\n\nAdd a store.' } },
    { message: { content: [{ type: 'tool_result', is_error: true, content: refusal }] } },
    { message: { content: [{ type: 'tool_result', content: refusal }] } },
    { message: { content: [{ type: 'tool_result' }] }, toolUseResult: { answers: { 'Which one?': 'Postgres' } } },
  ];
  writeFileSync(path, records.map((record) => JSON.stringify({ type: 'user', ...record })).join('\n'));
  expect((await readTranscript(box.core, path))?.turns.map(({ role, text }) => `${role}: ${text}`)).toEqual([
    'assistant: Add a store.',
    'user: Not Redis.',
    'assistant: Which one?',
    'user: Postgres',
  ]);
});

test("a selection, a pasted error and an agent's orders are not the user's", async () => {
  expect(
    spoken(
      '# Context from my IDE setup:\r\n\r\n## Active selection:\r\nNever log this.\r\n## My request for Codex:\r\nWhy?',
    ),
  ).toBe('Why?');
  expect(proseOf('It prints:\n\nTypeError: x is undefined\n  at f (a.js:1)\n\nKeep the old name.')).toEqual([
    'It prints:\n\nKeep the old name.',
  ]);
  const box = createSandbox();
  const path = join(box.user, 'rollout.jsonl');
  const records = [
    { type: 'session_meta', payload: { source: { subagent: 'review' } } },
    { type: 'event_msg', payload: { type: 'user_message', message: 'Never edit any source files.' } },
  ];
  writeFileSync(path, records.map((record) => JSON.stringify(record)).join('\n'));
  expect((await readTranscript(box.core, path))?.turns).toEqual([]);
});
