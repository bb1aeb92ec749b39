import { readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { TRANSCRIPT_TOOLS } from '../../../../shared/settings-sources.ts';
import { createRemote } from '../../../../testing/devices.ts';
import { afternoon } from '../../../../testing/fixtures/conversation.ts';
import { standInServer } from '../../../../testing/models.ts';
import { withSecrets } from '../../../../testing/proposals.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { writeTranscript, type Step } from '../../../../testing/transcripts.ts';
import { extractRemarks } from './extract.ts';
import { spoken } from './transcript.ts';

const start = Date.now() - 86_400_000;
const DEAD_END = 'We tried sharding the ledger by month but the joins became too slow.';

async function setUp(tools: readonly string[] = TRANSCRIPT_TOOLS) {
  const box = createSandbox();
  const repo = createRepo();
  const commit = repo.commit('Join customers in the export', undefined, { date: new Date(start).toISOString() });
  await box.index(repo);
  await box.call('configure', { changes: { 'conversations.tools': tools } });
  const write = (steps: Step[], tool: (typeof TRANSCRIPT_TOOLS)[number] = 'claude-code', cwd = repo.dir) =>
    writeTranscript(tool, { user: box.user, cwd, steps, start });
  return { ...box, repo, commit, write };
}

test.each(TRANSCRIPT_TOOLS)('a long, messy %s transcript yields what matters and nothing else', async (tool) => {
  const box = await setUp([tool]);
  box.write(afternoon(box.commit), tool);
  const { memories, rejected } = await box.call('reflect', {});
  expect(memories.map(({ kind, text }) => [kind, text])).toEqual([
    ['rejected', expect.stringMatching(/^We tried caching customers in Redis.*only once\.$/)],
    ['decision', expect.stringContaining('join on customers')],
    ['question', 'We still do not know why the March export had duplicate invoice numbers.'],
    ['commitment', "I'll add an index on invoices.customer_id before Friday's release."],
  ]);
  expect(rejected).toBe(0);
  for (const { source } of memories) expect(source).toMatchObject({ type: 'conversation', commit: box.commit });
  expect(box.filesHolding('web scale')).toEqual([]);
  const open = await box.call('questions', {});
  expect([open.questions.length, open.commitments.length]).toEqual([1, 1]);
  expect(await box.call('reflect', {})).toMatchObject({ conversations: 0, memories: [] });
});

test('nothing is read without opting in, or outside a tracked repository', async () => {
  const box = await setUp([]);
  const path = box.write([{ user: DEAD_END }], 'codex', box.user);
  expect(await box.call('reflect', {})).toMatchObject({ conversations: 0, notes: [expect.stringContaining('opt in')] });
  await expect(box.call('reflect', { files: [path] })).rejects.toThrow('no tracked project');
  await expect(box.call('reflect', { files: [box.core.paths.config] })).rejects.toThrow('is not a transcript');
  expect((await box.call('reflect', { files: [path], project: 'shop' })).memories).toHaveLength(1);
});

test('unasked, a conversation must be idle and long enough', async () => {
  const box = await setUp();
  const found = async () => {
    await box.index();
    return (await box.memories()).filter(({ kind }) => kind === 'rejected').length;
  };
  const chat: Step[] = [{ user: DEAD_END }, ...Array.from({ length: 4 }, () => ({ assistant: 'I see.' }))];
  utimesSync(box.write(chat.slice(0, 4)), 1, 1);
  expect(await found()).toBe(0);
  const path = box.write(chat);
  expect(await found()).toBe(0);
  utimesSync(path, new Date(), new Date(Date.now() - 31 * 60_000));
  expect(await found()).toBe(1);
});

test('a compressed transcript is read, and a quiet commit is found by its time', async () => {
  const box = await setUp();
  const path = box.write([{ run: 'git commit -qm x', output: '' }, { user: DEAD_END }], 'codex');
  writeFileSync(`${path}.zst`, zstdCompressSync(readFileSync(path)));
  rmSync(path);
  expect((await box.call('reflect', {})).memories).toMatchObject([{ source: { commit: box.commit } }]);
});

test('an older Gemini transcript is one JSON document', async () => {
  const box = await setUp();
  const path = join(box.user, 'session.json');
  const messages = [{ id: 'a', type: 'user', content: DEAD_END }];
  writeFileSync(path, JSON.stringify({ sessionId: 's', projectHash: '0', messages }, null, 2));
  expect((await box.call('reflect', { files: [path], project: 'shop' })).memories).toMatchObject([{ text: DEAD_END }]);
});

test('a conversation that began outside a repository belongs to the one that it went into', async () => {
  const box = await setUp();
  const path = join(box.user, 'session.jsonl');
  const line = (cwd: string, content: string) => JSON.stringify({ type: 'user', cwd, message: { content } });
  writeFileSync(path, [line(box.user, 'Open the shop'), line(box.repo.dir, DEAD_END)].join('\n'));
  expect((await box.call('reflect', { files: [path] })).memories).toMatchObject([{ text: DEAD_END }]);
});

test("what a Gemini subagent was told is not the user's word", async () => {
  const box = await setUp();
  const path = join(box.user, 'session.json');
  const messages = [{ id: 'a', type: 'user', content: DEAD_END }];
  writeFileSync(path, JSON.stringify({ sessionId: 's', projectHash: '0', kind: 'subagent', messages }));
  expect((await box.call('reflect', { files: [path], project: 'shop' })).memories).toEqual([]);
});

test('a tag that is named in a sentence stays, and one that wraps text goes with it', () => {
  expect(spoken('The <date-picker> is slow.<system-reminder>x</system-reminder> Why?')).toBe(
    'The <date-picker> is slow. Why?',
  );
  expect(spoken('Look:\n<local-command-stdout>cut off')).toBe('Look:');
});

test('an assistant that repeats a memory neither reinforces it nor revives it', async () => {
  const box = await setUp();
  const old = await box.call('add', { project: 'shop', text: DEAD_END });
  await box.call('add', { project: 'shop', text: 'The ledger is partitioned by tenant.', supersedes: old.id });
  box.write([{ assistant: DEAD_END }]);
  expect((await box.call('reflect', {})).memories).toEqual([]);
  expect(await box.call('show', { id: old.id })).toMatchObject({ status: 'superseded', reinforced: 0 });
});

test('a forgotten note does not come back from a conversation that repeats it, though its owner can add it again', async () => {
  const box = await setUp();
  const note = await box.call('add', { project: 'shop', text: DEAD_END });
  await box.call('forget', { id: note.id });
  box.write([{ assistant: DEAD_END }]);
  expect((await box.call('reflect', {})).memories).toEqual([]);
  expect(box.filesHolding('sharding')).toEqual([]);
  expect(await box.call('add', { project: 'shop', text: DEAD_END })).toMatchObject({ text: DEAD_END });
});

test('the answer to a question from a conversation reaches no team, and loses the question when that is forgotten', async () => {
  const box = await setUp();
  box.write([{ user: 'We still do not know why the zanzibar webhook fires twice.' }]);
  const id = (await box.call('reflect', {})).memories[0]?.id ?? '';
  const answer = await box.call('answer', { id, text: 'Stripe retries after five seconds' });
  await box.call('teamAdd', { remote: createRemote().dir, projects: [answer.project], author: 'Ada' });
  expect((await box.call('teamPush', {})).teams).toMatchObject([{ sent: 1 }]);
  await box.call('forget', { id });
  expect(box.filesHolding('zanzibar')).toEqual([]);
  expect((await box.call('show', { id: answer.id })).text).toContain('Stripe retries');
});

test('a model adds what the rules missed, sees no secret, and is tried again after a failure', async () => {
  const box = await setUp();
  const quote = 'the ledger team reads the totals table directly';
  const server = await standInServer('ollama', 'error');
  await box.call('configure', { changes: { extractor: { backend: 'ollama', url: server.url } } });
  box.write([
    { user: DEAD_END },
    { user: withSecrets(`heads up, ${quote}. key {github}`) },
    { run: 'ls', output: 'LS' },
  ]);
  expect(await box.call('reflect', {})).toMatchObject({ memories: [{ text: DEAD_END }], notes: [/crashed/] });

  const proposal = (text: string, words: string) => ({ kind: 'fact', text, quote: words, confidence: 1 });
  server.behaviour = {
    memories: [
      proposal('The totals table is read directly by the ledger team.', quote),
      proposal('Sharding the ledger by month made joins too slow.', 'the joins became too slow'),
    ],
  };
  const { memories } = await box.call('reflect', {});
  expect(memories).toMatchObject([{ confidence: 0.94, source: { quote, author: 'user' } }]);
  expect(JSON.stringify(server.requests)).not.toMatch(/ghp_|\bLS\b/);
});

describe('the rules', () => {
  const kinds = (...texts: string[]) =>
    extractRemarks(texts.map((text, i) => ({ role: i % 2 ? 'assistant' : 'user', text, time: i }))).map((r) => r.kind);

  test.each([
    ['rejected', 'Polling the queue from the browser is a dead end.'],
    ['rejected', 'I tried bumping the pool size to 50. It made no difference to the timeouts.'],
    ['rejected', "Using a Bloom filter doesn't work because false positives drop real orders."],
    ['rejected', 'The LRU cache made latency worse, so I reverted it.'],
    ['rejected', 'we looked at COPY FROM STDIN last month, no good, the proxy drops the connection'],
    ['rejected', "localStorage is out, security won't sign off on readable tokens."],
    ['rejected', 'nah forget self hosted runners, the repo is public and anyone could run code on them'],
    ['question', 'I keep going back and forth on whether to run the e2e suite nightly'],
    ['commitment', 'promised Sam a writeup of the pipeline changes'],
    ['decision', "Let's proxy the API under our own domain, so the cookie is first-party."],
    ['question', "Should sessions be revoked on password change? Haven't made up my mind on that one."],
    ['commitment', 'gonna email Northwind about their broken encoding on monday'],
    ['commitment', 'I need to bump the cookie TTL back to 30 days once legal replies.'],
    ['commitment', 'Remind me to rotate the staging certificates.'],
    ['commitment', 'TODO: backfill the tenant column in orders'],
    ['preference', 'I prefer small pure functions over classes.'],
    ['constraint', 'The export must stay compatible with Excel 2016.'],
    ['gotcha', 'Turns out the scheduler ignores the TZ variable on Alpine.'],
    ['relationship', 'Priya owns the billing service and its alerts.'],
    ['question', 'Why does the importer skip rows with a byte order mark?'],
  ])('find a %s in "%s"', (kind, text) => expect(kinds(text)).toEqual([kind]));

  test.each([
    'I tried to remove the sidebar from the page but got errors',
    "I'll try the staging branch now and paste the output.",
    'The build failed because of a missing import, can you fix it',
    'The log:\nFATAL ERROR: heap limit\nThe import worker must be restarted manually',
    'The ticket:\n\n"I always get logged out. I will cancel my subscription tomorrow."',
    "I don't understand what the trailing comma regex does",
    'never seen that heap error before lol',
    'I wonder if the retry helper is misnamed',
    'The report should skip abandoned shopping carts',
    "Don't fix anything yet, because the logs are still coming in",
    'It prints:\n\nfatal: unable to access the remote\nUpload failed (attempt 2/5).',
    "I'll grab lunch and read the diff later",
  ])('find nothing in "%s"', (text) => expect(kinds(text, 'Done.')).toEqual([]));

  test.each([
    "It's unclear which proxy sets the cookie header.",
    'We decided to use Redis for sessions because it is fast.',
    'The current approach does not scale, so it is a dead end.',
  ])('take nothing from an assistant\'s "%s"', (text) => expect(kinds('Go on.', text)).toEqual([]));

  test('give "that" the attempt that it refers to', () => {
    const turns = ['Go ahead.', 'Let me try a mutex around the token refresh.', "That didn't work, it deadlocks."];
    const [remark] = extractRemarks(turns.map((text, i) => ({ role: i % 2 ? 'assistant' : 'user', text, time: i })));
    expect(remark).toMatchObject({ kind: 'rejected', text: expect.stringMatching(/mutex.*deadlocks/) });
  });

  test('leave a question open only while nobody answers it', () => {
    const question = 'Why does the importer skip rows with a byte order mark?';
    expect(kinds(question, 'The parser takes the mark for a comment sign.')).toEqual([]);
    expect(kinds(question, "I'm not sure.")).toEqual(['question']);
  });
});
