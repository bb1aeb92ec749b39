import { expect, test } from 'vitest';
import { createRepo, type Repo } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { reworded } from '../../records/memories/wording.ts';
import { requireMemory } from '../../records/memories/read.ts';
import { technologiesImported } from '../../text/imports.ts';
import { technologyOfDependency } from '../../text/technologies.ts';

async function profileOf(repo: Repo) {
  const sandbox = createSandbox();
  await sandbox.call('configure', { changes: { identities: ['dev@example.com'] } });
  await sandbox.index(repo);
  const dna = async () => {
    await sandbox.index();
    return sandbox.call('dna', {});
  };
  return { ...sandbox, dna, used: async () => (await dna()).technologies.map(({ tag }) => tag).sort() };
}

const manifest = (...names: string[]) => ({
  'package.json': JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1'])) }),
});

test('files, imports and manifests show a technology, and wording does not', async () => {
  const repo = createRepo();
  repo.commit('bump deps, redux', manifest('pg'));
  repo.commit('React to price changes in Django', { 'price.py': 'import asyncio\n# import flask\n' });
  const { used, memories, call, core } = await profileOf(repo);
  expect(await used()).toEqual(['asyncio', 'postgres', 'python']);
  const [price, bump] = await memories();
  expect([price?.tags, bump?.tags]).toEqual([['asyncio', 'python'], ['postgres']]);
  const tagsOfNote = async (text: string) => (await call('add', { project: 'shop', text })).tags;
  expect(await tagsOfNote('We keep carts in Redis, and draw them with React.')).toEqual(['redis', 'react']);
  expect(await tagsOfNote('React to a price change at once: stale prices are cargo cult.')).toEqual([]);

  const stored = requireMemory(core, bump?.id ?? '');
  const ofRelease = { ...stored, tags: ['redux'], wording: undefined };
  expect(reworded(core.store, stored.project, ofRelease).tags).toEqual(['postgres']);
  const comment = { ...ofRelease, primary: undefined, source: { ...stored.source, path: 'price.py' } };
  expect(reworded(core.store, stored.project, comment).tags).toEqual(['python']);
});

test('content settles an ambiguous ending, and attributes hold for commits that were read before them', async () => {
  const repo = createRepo();
  repo.commit('Add the window', {
    'i18n/de.ts': '<?xml version="1.0"?>\n<TS version="2.1"></TS>\n',
    'Viewer.m': '#import <Foundation/Foundation.h>\n',
    'a.cpp': 'int a;\n',
    'b.cpp': 'int b;\n',
    'a.h': 'int a();\n',
    'gen/client.py': 'x = 1\n',
    'gen/own.rb': 'x = 1\n',
  });
  repo.commit('Translate more', { 'i18n/de.ts': '<?xml version="1.0"?>\n<TS version="2.1"></TS>\nmore\n' });
  const { used } = await profileOf(repo);
  expect(await used()).toEqual(['c++', 'objective-c', 'python', 'ruby']);
  repo.commit('Mark the client', { '.gitattributes': 'gen/** linguist-generated\n*.rb -linguist-generated\n' });
  expect(await used()).toEqual(['c++', 'objective-c', 'ruby']);
});

test('a technology is left behind only once HEAD no longer has it', async () => {
  const repo = createRepo();
  const step = (i: number) => ({ [`step${i}.js`]: "import { build } from 'esbuild';\n" });
  for (let i = 0; i < 5; i++) repo.commit(`Bundle part ${i}`, step(i), { date: '2022-03-01T10:00:00Z' });
  for (let i = 0; i < 20; i++) repo.commit(`Serve page ${i}`, { 'app.js': `${i}\n` }, { date: '2024-03-01T10:00:00Z' });
  const { dna } = await profileOf(repo);
  const story = async () => (await dna()).narrative.map(({ text }) => text).join(' ');
  expect(await story()).not.toContain('behind');
  repo.commit('Drop the last steps', { 'step3.js': null, 'step4.js': null }, { date: '2024-04-01T10:00:00Z' });
  expect(await story()).not.toContain('behind');
  repo.commit(
    'Drop the rest',
    { 'step0.js': null, 'step1.js': null, 'step2.js': null },
    { date: '2024-04-01T10:00:00Z' },
  );
  expect(await story()).toContain('You left esbuild behind.');
});

test('two projects share no technology that only their wording has', async () => {
  const [shop, blog] = [createRepo('shop'), createRepo('blog')];
  shop.commit('Flush the queue before a restart, redux, because Postgres lost the jobs', {
    'q.py': 'import psycopg\n',
  });
  blog.commit('Store drafts, redux', manifest('pg'));
  const { call, index } = createSandbox();
  await index(shop, blog);
  const { insights } = await call('crossProjectInsights', { project: 'blog' });
  expect(insights.map(({ relevance }) => relevance).join()).not.toContain('Redux');
  const asked = await call('crossProjectInsights', { project: 'blog', task: 'Keep jobs in Postgres, next to Redux' });
  expect(asked.insights[0]?.relevance).toMatch(/^Shares Postgres(?!.*Redux)/);
});

test.each([
  ['spring-boot-starter-web', 'spring'],
  ['spring-boot-starter-data-redis', 'redis'],
  ['github.com/jackc/pgx/v5', 'postgres'],
  ['github.com/gorilla/websocket', 'websocket'],
  ['Microsoft.EntityFrameworkCore.Sqlite', 'sqlite'],
  ['Npgsql.EntityFrameworkCore.PostgreSQL', 'postgres'],
  ['laravel/framework', 'laravel'],
  ['sidekiq', 'sidekiq'],
  ['psycopg2_binary', 'postgres'],
  ['@nestjs/common', 'nestjs'],
  ['tokio-postgres', 'postgres'],
  ['spring', undefined],
  ['react-spring', undefined],
  ['typescript', undefined],
])('the package %s is %s', (name, tag) => {
  expect(technologyOfDependency(name)).toBe(tag);
});

test.each([
  ['a.tsx', "import Link from 'next/link';\nimport { x } from './redux';\n// import 'vue'", ['next.js']],
  ['a.go', 'import (\n\tpg "github.com/lib/pq"\n\t"fmt"\n)', ['postgres']],
  ['A.java', 'import org.hibernate.cfg.Settings;', ['hibernate']],
  ['a.py', 'from .flask import x\nimport numpy as np\nimport click to go on', ['numpy']],
  ['a.rs', 'use serde_json::Value;\nuse crate::tokio;', ['serde']],
  ['a.php', 'use Illuminate\\Support\\Str;', ['laravel']],
])('the imports of %s', (path, code, tags) => {
  expect(technologiesImported(path, code)).toEqual(tags);
});
