import { call } from '../../main/core/api/call.ts';
import { memoriesByNo } from '../../main/core/records/memories/read.ts';
import { commitOf } from '../../main/core/records/search/document.ts';
import { embedBacklog } from '../../main/core/records/search/embed.ts';
import { modelInput } from '../../main/core/records/search/model-input.ts';
import { listUnembedded } from '../../main/core/records/search/vectors/queue.ts';
import { loadModel, type Model } from '../../main/model/pipeline.ts';
import { printTable, timed } from '../report.ts';
import { withEmptyStore, type Bench } from '../setup.ts';

const BATCH_SIZES = [1, 4, 8, 16, 32];
const SAMPLE = 512;

/** Texts a second with nothing else to do: already tokenised, sorted by length, and in this process. */
async function ownRate(model: Model, passages: readonly string[], size: number): Promise<number> {
  const sorted = passages.map((text) => model.tokenize(text)).sort((a, b) => a.length - b.length);
  const step = Math.max(Math.round(sorted.length / SAMPLE), 1) * size;
  // Batches from all along the order, so that the sample has the lengths of the whole.
  const batches = Array.from({ length: Math.floor(sorted.length / step) }, (_, i) =>
    sorted.slice(i * step + ((step - size) >> 1)).slice(0, size),
  );
  const tokens = (lists: readonly (readonly number[])[]): number => lists.reduce((sum, { length }) => sum + length, 0);
  const time = await timed(async () => {
    for (const batch of batches) await model.embed(batch);
  });
  return (sorted.length * (tokens(batches.flat()) / tokens(sorted))) / (time / 1000);
}

export function run(bench: Bench): Promise<void> {
  return withEmptyStore(bench, async (core) => {
    await call(core, 'track', { paths: bench.repositories().slice(0, 1) });
    await call(core, 'index', { vectors: false });
    const passages = memoriesByNo(core.store, listUnembedded(core.store)).map((memory) =>
      modelInput(memory, commitOf(core.store, memory)),
    );
    await core.embedder.embed(['warm']);
    const backfill = passages.length / ((await timed(() => embedBacklog(core))) / 1000);
    const model = await loadModel(core.paths, () => undefined);
    const own = [];
    for (const size of BATCH_SIZES) own.push({ size, rate: await ownRate(model, passages, size) });
    const best = Math.max(...own.map(({ rate }) => rate));
    printTable(`Embedding ${passages.length} memories and passages`, [
      { Work: 'Backfill, vocabulary included', 'Texts a second': backfill, Ratio: backfill / best },
      ...own.map(({ size, rate }) => ({ Work: `The model alone, ${size} a batch`, 'Texts a second': rate })),
    ]);
  });
}
