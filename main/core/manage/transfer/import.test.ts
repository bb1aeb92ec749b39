import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ContinuumError } from '../../../../shared/errors.ts';
import { texts, type Device } from '../../../../testing/devices.ts';
import { edits, RUNS, SEED } from '../../../../testing/fuzz.ts';
import { withSecrets } from '../../../../testing/proposals.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { unchecked } from '../../records/memories/present.ts';

function importText(box: Device, content: string | Buffer, project?: string) {
  writeFileSync(join(box.user, 'in.jsonl'), content);
  return box.call('import', { file: '~/in.jsonl', project });
}

async function exported() {
  const box = createSandbox();
  const repo = createRepo();
  repo.commit('Keep prices as integer cents\n\nFloats broke rounding, because tax is added per line.');
  await box.index(repo);
  const old = await box.call('add', { project: 'notes', text: 'Carts live in Redis 日本語 \u2028 🛒' });
  await box.call('add', { project: 'notes', text: 'Carts live in <b>Postgres</b>\n# now', supersedes: old.id });
  await box.call('edit', { id: old.id, pinned: true, tags: ['carts'] });
  await box.call('journalWrite', { text: 'I moved the carts today.' });
  return { box, old, text: readFileSync((await box.call('export', { file: 'all.jsonl' })).path, 'utf8') };
}

const details = async (box: Device) =>
  Promise.all((await box.memories()).map(async ({ id }) => unchecked(await box.call('show', { id }))));

test('an export is read back whole, once, also after an editor has saved it', async () => {
  const { box, text } = await exported();
  const other = createSandbox();
  const saved = `\uFEFF// my memories\n${text.replaceAll('}\n', '},\n')}`.replaceAll('\n', '\r\n');
  expect(await importText(other, Buffer.from(saved, 'utf16le'))).toMatchObject({ added: 3 });
  expect(await details(other)).toEqual(await details(box));
  expect(await importText(other, text)).toMatchObject({ added: 0, events: 0 });
  expect(other.cli('export').stdout).toBe(text);
  expect((await other.call('verify', {})).ok).toBe(true);
});

test('an export that was cut off, edited or made by a newer version imports nothing', async () => {
  const { text } = await exported();
  const other = createSandbox();
  await expect(importText(other, text.replace(/[^\n]*\n$/, ''))).rejects.toThrow('is cut off');
  await expect(importText(other, text.slice(0, -20))).rejects.toThrow(/in\.jsonl, line \d+/);
  await expect(importText(other, text.replace('Redis', 'Valkey'))).rejects.toThrow(/line \d+.*content was altered/);
  await expect(importText(other, text.replace('"format":1', '"format":2'))).rejects.toThrow('newer Continuum');
  expect((await other.call('verify', {})).events).toBe(0);
});

test('one project exports alone, and Markdown keeps remembered text as text', async () => {
  const { box } = await exported();
  const other = createSandbox();
  await other.call('import', { file: (await box.call('export', { file: 'one.jsonl', project: 'notes' })).path });
  expect(await other.memories()).toEqual((await box.call('list', { project: 'notes' })).memories);
  expect((await other.call('verify', {})).ok).toBe(true);
  const markdown = readFileSync((await box.call('export', { file: 'all.md' })).path, 'utf8');
  expect(markdown).toContain('- Carts live in \\<b>Postgres\\</b> # now\n');
  expect(markdown).toMatch(/## shop[^]*integer cents/);
  expect(markdown).toContain('superseded by m_');
});

test('memories written by hand pass the gate, as lines or as a list', async () => {
  const box = createSandbox();
  const key = ['AKIA', 'IOSFODNN7', 'QWERTYU'].join('');
  const lines = `/* old\n notes } */ {"text": "Uploads use ${key} on S3", "kind": "Gotcha", "date": "2020-02-03",}
    {\n"project": "api", // the public one\n "text": "Pages hold 50 items {at most", "pinned": true}`;
  expect(await importText(box, lines, 'shop')).toMatchObject({ added: 2 });
  expect(await importText(box, lines, 'shop')).toMatchObject({ added: 0 });
  expect(await box.memories()).toMatchObject([
    { project: 'api', pinned: true },
    { project: 'shop', kind: 'gotcha', date: '2020-02-03', text: expect.stringContaining('[redacted') },
  ]);
  const other = createSandbox();
  await importText(other, box.cli('list', '--json').stdout);
  expect(await other.memories()).toEqual(await box.memories());
});

test.each([
  ['{"project":"a","text":"Fine by 1"}\n{"project":"a","text":"x","kind":"idea"}', 'line 2, key "kind"'],
  ['[\n{"project":"a","text":"Fine by 1"},\n{"text":"x"}\n]', 'line 3, key "[1].project"'],
  ['{"project":"a","text":"x","date":"01/02/2024"}', 'line 1, key "date"'],
  [`{"project":"a","text":"${'x'.repeat(20_001)}"}`, 'over the limit'],
  ['// nothing\n', 'is empty'],
  ['\nproject,text\na,b', 'line 2: a JSON object'],
  [`${'['.repeat(100_000)},`, 'nested more than'],
])('a real mistake is named, and nothing is imported (%#)', async (content, cause) => {
  const box = createSandbox();
  await expect(importText(box, content)).rejects.toThrow(cause);
  expect(await texts(box)).toEqual([]);
});

test('any damage to a file gives an import or a clear error, and a store that verifies', async () => {
  const { text } = await exported();
  const box = createSandbox();
  const notes =
    '[{"project":"a","text":"Use port 80","tags":["x"],"date":"2020-01-01"},{"id":"1","project":"b","content":"[commit] c","created_at":"2020-01-01 00:00:00"}]';
  const files = fc.oneof(
    edits(text),
    edits(notes),
    fc.json(),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  );
  await fc.assert(
    fc.asyncProperty(files, async (content) => {
      await importText(box, content, 'any').catch((error) => expect(error).toBeInstanceOf(ContinuumError));
    }),
    { seed: SEED, numRuns: 300 * RUNS },
  );
  expect((await box.call('verify', {})).problems).toEqual([]);
  expect((await texts(box)).length).toBeGreaterThan(0);
});

test('a secret is redacted wherever an imported memory holds it', async () => {
  const box = createSandbox();
  const key = withSecrets('{github}');
  const source = { type: 'commit', quote: key, files: [key], author: key, section: key, path: key };
  expect(await importText(box, JSON.stringify({ text: 'Deploys need a token', source }), 'shop')).toMatchObject({
    added: 1,
  });
  expect(box.filesHolding(key)).toEqual([]);
});
