import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox, ROOT } from '../../../testing/sandbox.ts';

const OWNERS = {
  'base/store': ['meta'],
  'base/log': ['events', 'chains', 'anchors'],
  'records/projects': ['projects', 'checkouts'],
  'records/commits': ['commits'],
  'records/memories': ['memories', 'memory_commits', 'memory_files', 'passage_commits', 'merged', 'carriers', 'links'],
  'records/search': [
    'memory_text',
    'unembedded',
    'words',
    'vectors',
    'word_vectors',
    'vectors_signs',
    'word_vectors_signs',
  ],
  'records/claims': ['claims', 'verified'],
  'records/gate': ['review_items'],
  'learn/evolution': ['folders', 'places', 'traces', 'watches', 'lessons'],
  'learn/llm': ['enrich_queue', 'model_usage'],
  'learn/documents': ['documents'],
  'learn/conversations': ['transcripts'],
  'learn/forge': ['pull_requests'],
  'learn/journal': ['journal', 'journal_text'],
  'answer/context': ['packets'],
  'answer/profile': ['insight_blocks', 'insight_changes', 'insight_words', 'insight_reverts'],
  'manage/sync': ['sync_segments', 'sync_events', 'sync_shares', 'sync_turns'],
  'manage/auth': ['tokens', 'sign_ins'],
  api: ['operations'],
};

test('every table has one owning folder', () => {
  const sql = "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT GLOB 'sqlite_*'";
  const tables = createSandbox().core.store.sql(sql).pluck().all();
  expect(tables.sort()).toEqual(Object.values(OWNERS).flat().sort());
});

test('no other folder writes SQL against it', () => {
  // Migrations make every table, and the database of Continuum 0.1 has a table of the same name as one of ours.
  const files = globSync('main/**/*.ts', { cwd: ROOT })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => !/\.test\.ts$|\/migrations\/|\/legacy-folder\.ts$/.test(file));
  const uses = files.flatMap((file) =>
    [...readFileSync(join(ROOT, file), 'utf8').matchAll(/\b(?:FROM|JOIN|INTO|UPDATE) (\w+)/g)].flatMap(([, table]) =>
      Object.entries(OWNERS).flatMap(([owner, tables]) => (tables.includes(table) ? { file, table, owner } : [])),
    ),
  );
  expect(uses.length).toBeGreaterThan(100);
  expect(uses.filter(({ file, owner }) => !file.startsWith(`main/core/${owner}/`))).toEqual([]);
});
