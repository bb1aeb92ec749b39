import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createRepo } from '../../../../testing/repo.ts';
import { createSandbox, MODELS } from '../../../../testing/sandbox.ts';
import { EMBEDDING_MODEL, modelSocket } from '../../base/embedding/model.ts';
import { tryLock } from '../../base/store/lock.ts';
import { embedMemories } from './embed.ts';
import { nextUnembedded } from './vectors/queue.ts';

const NOTES = [
  'Keep prices as integer cents: floats broke rounding on invoices.',
  'Use Docker containers for the sandbox, so that user code cannot touch the host.',
  'Compress uploaded images to WebP to save bandwidth.',
  'Store all timestamps in UTC; daylight saving shifted the nightly report.',
];

describe('with the real model', () => {
  it('answers precise queries and paraphrases in a tiny store, and nothing else', async () => {
    const box = createSandbox({ model: true });
    for (const text of NOTES) await box.call('add', { project: 'shop', text });
    await box.call('add', { project: 'blog', text: 'Thumbnails are made at build time.' });
    const search = async (query: string, mode?: 'semantic', project = 'shop') =>
      (await box.call('search', { query, mode, project })).results;

    const paraphrases = [
      'money without decimals',
      'how do we isolate untrusted programs',
      'make photos smaller',
      'timezone bug',
    ];
    for (const [i, query] of paraphrases.entries()) {
      expect((await box.call('search', { query, mode: 'keyword', project: 'shop' })).results, query).toEqual([]);
      for (const mode of [undefined, 'semantic'] as const) {
        const [first] = await search(query, mode);
        expect(first?.text, query).toBe(NOTES[i]);
        expect(first.similarity).toBeGreaterThan(0.2);
      }
    }
    for (const [i, query] of ['cents', 'why docker', 'why did we choose webp', 'UTC'].entries()) {
      expect((await search(query)).map(({ text }) => text)).toEqual([NOTES[i]]);
    }
    expect((await search('make photos smaller', undefined, 'blog')).map(({ project }) => project)).toEqual(['blog']);
    for (const query of ['banana bread recipe', 'how do penguins migrate', 'why did we choose GraphQL']) {
      expect(await search(query), query).toEqual([]);
    }
    for (const query of ['"', "it's", 'C++', '缓存', '😀 \u0301', 'word '.repeat(790)]) await search(query);
  });

  it('follows edits, forgetting, a rebuild and a change of model', async () => {
    const repo = createRepo();
    for (let i = 0; i < 110; i++) repo.commit(`Tune report ${i}`, {});
    repo.commit('Compress uploaded images to save bandwidth');
    const box = createSandbox({ model: true });
    await box.call('track', { paths: [repo.dir] });
    await box.call('index', { vectors: false });
    const search = (query: string) => box.call('search', { query });
    expect(await search('images')).toMatchObject({
      results: [{}],
      note: expect.stringContaining('No memory is embedded'),
    });

    expect((await box.index()).embedded).toBe(111);
    const { results, note } = await search('make photos smaller');
    expect([results[0].text, note]).toEqual([expect.stringContaining('Compress uploaded'), undefined]);

    const { id } = await box.call('add', { project: 'shop', text: 'The zeppelin fleet is grounded in winter.' });
    expect((await search('airships cannot fly when cold')).results[0].id).toBe(id);
    await box.call('edit', { id, text: 'Marmalade is made from bitter oranges.' });
    expect((await search('citrus jam')).results[0].id).toBe(id);
    expect((await search('airships cannot fly when cold')).results).toEqual([]);
    await box.call('forget', { id });
    expect([...box.filesHolding('zeppelin'), ...box.filesHolding('marmalad')]).toEqual([]);
    expect((await search('citrus jam')).results).toEqual([]);

    box.core.store.db.exec("UPDATE vectors SET model = 'another'");
    expect((await box.index()).embedded).toBe(111);
    expect((await search('make photos smaller')).results[0].id).toBe(results[0].id);
  });

  it('embeds explained commits first, and ranks one that still waits by its meaning', async () => {
    const repo = createRepo();
    repo.commit('Keep prices as integer cents\n\nFloats broke rounding on invoices, because 0.1 has no exact form.');
    repo.commit('Shrink images in the report');
    for (let i = 0; i < 220; i++) repo.commit(`Tune report ${i}`, {});
    const box = createSandbox({ model: true });
    await box.call('track', { paths: [repo.dir] });
    await box.call('index', { vectors: false });
    await embedMemories(box.core, nextUnembedded(box.core.store));

    expect((await box.call('search', { query: 'money without decimals' })).results[0].text).toContain('integer cents');
    const { results, note } = await box.call('search', { query: 'shrink photos' });
    expect(note).toContain('126 memories and passages are not embedded');
    expect(results[0].text).toContain('Shrink images');
    expect(results[0].similarity).toBeGreaterThan(0.5);
  });

  it('is not silenced by a slip or by a word of the user’s own, and names a word that it lacks', async () => {
    const repo = createRepo();
    repo.commit('Deprecate the ThrottleWindow option of the scheduler', {});
    repo.commit('Fix the crash of the invoice exporter on empty ledgers', {});
    for (let i = 0; i < 110; i++) repo.commit(`Tune report ${i}`, {});
    const box = createSandbox({ model: true });
    await box.call('track', { paths: [repo.dir] });
    await box.index();
    const search = (query: string) => box.call('search', { query });

    expect((await search('invoice exporter crashes on my Chromebook')).results[0].text).toContain('invoice exporter');
    expect(await search('ledgres')).toMatchObject({
      results: [{ text: expect.stringContaining('ledgers') }],
      note: 'Searched for "ledgers" instead.',
    });
    expect(await search('option to fix Kubernetes')).toEqual({
      results: [],
      note: expect.stringContaining('"kubernetes"'),
    });
  });

  it('runs in one process for all clients, which exits when they have gone', async () => {
    const box = createSandbox({ model: true });
    const others = [1, 2, 3].map(() => createSandbox({ env: box.env }).core);
    const vectors = await Promise.all(others.map((core) => core.embedder.embed(['one model'])));
    expect(vectors[0][0]).toHaveLength(EMBEDDING_MODEL.dimensions);
    expect(vectors[2]).toEqual(vectors[0]);
    const isRunning = () => {
      const release = tryLock(box.home, 'model-1');
      release?.();
      return !release;
    };
    // Only the holder of this lock loads the model.
    expect(isRunning()).toBe(true);
    const stray = connect(modelSocket(box.core.paths)).on('error', () => undefined);
    stray.end('not a request\n');
    await new Promise((resolve) => stray.resume().on('close', resolve));
    expect(await others[0].embedder.embed(['one model'])).toEqual(vectors[0]);

    for (const core of others) core.embedder.close();
    await expect.poll(isRunning, { timeout: 60_000, interval: 500 }).toBe(false);
  });
});

describe('without a working model', () => {
  it('searches by keyword and says why', async () => {
    const box = createSandbox();
    await box.call('add', { project: 'shop', text: NOTES[0] });
    const search = () => box.call('search', { query: 'integer cents' });
    const byKeyword = (cause: string) => ({ results: [{ text: NOTES[0] }], note: expect.stringContaining(cause) });
    expect(await search()).toMatchObject(byKeyword('not downloaded'));
    expect((await box.call('status', {})).models).toMatchObject({
      embedding: null,
      reason: expect.stringContaining('not downloaded'),
    });

    const folder = join(box.core.paths.models, EMBEDDING_MODEL.id);
    mkdirSync(join(folder, 'onnx'), { recursive: true });
    for (const file of EMBEDDING_MODEL.files) cpSync(join(MODELS, EMBEDDING_MODEL.id, file), join(folder, file));
    writeFileSync(join(folder, 'onnx', 'model_quantized.onnx'), 'cut short');
    expect(await search()).toMatchObject(byKeyword('cannot be loaded'));
    expect((await box.call('status', {})).models).toMatchObject({
      embedding: null,
      reason: expect.stringContaining(`delete ${folder}`),
    });

    cpSync(join(MODELS, EMBEDDING_MODEL.id), folder, { recursive: true });
    expect((await search()).note).toBeUndefined();
    expect((await box.call('status', {})).models.embedding).toBe(EMBEDDING_MODEL.id);
  });
});
