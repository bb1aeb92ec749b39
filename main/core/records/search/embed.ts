import { setTimeout as sleep } from 'node:timers/promises';
import { toFailure } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { EMBEDDING_MODEL, modelFolder } from '../../base/embedding/model.ts';
import { giveWayToUser } from '../../base/jobs/courtesy.ts';
import { progressReporter } from '../../base/jobs/progress.ts';
import { withLock } from '../../base/store/lock.ts';
import type { Store } from '../../base/store/store.ts';
import { memoriesByNo, memoryPages } from '../memories/read.ts';
import type { StoredMemory } from '../memories/state.ts';
import { commitOf, documentOf } from './document.ts';
import { modelInput } from './model-input.ts';
import { noteModelTrouble } from './vectors/model-status.ts';
import { BATCH_SIZE, countUnembedded, hasUnembedded, nextUnembedded, queueForEmbedding } from './vectors/queue.ts';
import { clearVectors, saveVector, vectorModel, vectorTrouble } from './vectors/vectors.ts';
import { resetVocabularyCount, saveWords, vocabularyOf, wordsToEmbed } from './vocabulary.ts';

function read(store: Store, memory: StoredMemory): { no: number; text: string; input: () => string } {
  const commit = commitOf(store, memory);
  const text = Object.values(documentOf(memory, commit)).join('\n');
  return { no: memory.no, text, input: () => modelInput(memory, commit) };
}

/** Embeds these memories, and those of their words that are new to the vocabulary. */
export async function embedMemories(core: Core, numbers: readonly number[], background = false): Promise<void> {
  const { store } = core;
  if (numbers.length === 0) return;
  const readAll = (): ReturnType<typeof read>[] => memoriesByNo(store, numbers).map((memory) => read(store, memory));
  const batch = readAll().map((entry) => ({ ...entry, words: vocabularyOf(entry.text) }));
  const fresh = wordsToEmbed(
    store,
    batch.map(({ words }) => words),
  );
  const vectors = await core.embedder.embed([...batch.map(({ input }) => input()), ...fresh.values()], {
    background,
    onDownload: (done, total) => core.notify({ type: 'progress', task: 'model', done, total, secondsLeft: null }),
  });
  if (background) await giveWayToUser(store);
  const wordVectors = new Map([...fresh.keys()].map((stem, i) => [stem, vectors[batch.length + i] as Float32Array]));
  store.write(() => {
    // A memory may have been edited, forgotten or embedded by another process while the model worked.
    const texts = new Map(readAll().map(({ no, text }) => [no, text]));
    const dequeue = store.sql('DELETE FROM unembedded WHERE memory = ?');
    for (const no of numbers) if (!texts.has(no)) dequeue.run(no);
    const saved = batch.flatMap(({ no, text, words }, i) => {
      if (texts.get(no) !== text || dequeue.run(no).changes === 0) return [];
      saveVector(store, 'vectors', no, vectors[i] as Float32Array);
      return [words];
    });
    saveWords(store, saved, wordVectors);
  });
  noteModelTrouble(core, null);
}

/** Vectors of two models cannot be compared, so after a change of model all are made again. */
export function dropForeignVectors(store: Store): void {
  if ((vectorModel(store) ?? EMBEDDING_MODEL.id) === EMBEDDING_MODEL.id) return;
  store.write(() => {
    clearVectors(store);
    resetVocabularyCount(store);
    for (const page of memoryPages(store, 1_000)) for (const memory of page) queueForEmbedding(store, memory);
  });
}

interface BacklogOptions {
  readonly signal?: AbortSignal;
  /** Given by background work, which runs at low priority: whether to rest between batches. */
  readonly gentle?: () => boolean;
}

async function drain(core: Core, { signal, gentle }: BacklogOptions, onBatch: (count: number) => void): Promise<void> {
  const backfill = countUnembedded(core.store) > BATCH_SIZE;
  const taken = new Set<number[]>();
  const lane = async (spare: boolean): Promise<void> => {
    while (!signal?.aborted && !(spare && gentle?.())) {
      const started = performance.now();
      const batch = nextUnembedded(core.store, [...taken].flat());
      if (batch.length === 0) return;
      taken.add(batch);
      await embedMemories(core, batch, backfill && gentle !== undefined);
      taken.delete(batch);
      onBatch(batch.length);
      if (backfill) await giveWayToUser(core.store, signal);
      if (gentle?.() && backfill) await sleep(3 * (performance.now() - started), undefined, { signal });
    }
  };
  // With two lanes the model has the next batch while the last one is saved.
  for (const outcome of await Promise.allSettled([lane(false), lane(true)])) {
    if (outcome.status === 'rejected') throw outcome.reason;
  }
}

/** Embeds all that waits. Where the model cannot run it says why and returns, and keyword search goes on working. */
export async function embedBacklog(core: Core, options: BacklogOptions = {}): Promise<number> {
  dropForeignVectors(core.store);
  if (!hasUnembedded(core.store) || vectorTrouble(core.store)) return 0;
  if (!modelFolder(core.paths)) {
    const text = `Downloading the search model ${EMBEDDING_MODEL.id} from huggingface.co, once.`;
    core.notify({ type: 'message', level: 'info', text });
  }
  let done = 0;
  const work = (): Promise<void> => {
    const report = progressReporter(core, 'vectors', countUnembedded(core.store));
    return drain(core, options, (count) => report((done += count)));
  };
  try {
    await withLock(core.paths.home, 'embed', work, { signal: options.signal });
  } catch (error) {
    const { code, message } = toFailure(error);
    if (code !== 'unavailable') throw error;
    noteModelTrouble(core, message);
    core.notify({ type: 'message', level: 'warning', text: `${message} Search is by keyword until it can run.` });
  }
  return done;
}
