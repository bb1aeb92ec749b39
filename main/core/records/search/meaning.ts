import { toFailure } from '../../../../shared/errors.ts';
import { spelledOut } from '../../../../shared/terms.ts';
import type { Core } from '../../base/core/core.ts';
import { modelFolder } from '../../base/embedding/model.ts';
import { explainDiskError, isUnwritable } from '../../base/store/errors.ts';
import { memo } from '../../base/store/memo.ts';
import { dropForeignVectors, embedBacklog, embedMemories } from './embed.ts';
import { queryWords } from './terms.ts';
import { modelStatus, noteModelTrouble } from './vectors/model-status.ts';
import { BATCH_SIZE, countUnembedded, nextUnembedded } from './vectors/queue.ts';
import { vectorModel, vectorTrouble } from './vectors/vectors.ts';
import { wordVector } from './vocabulary.ts';

/** The query as the model reads it. */
export interface Meaning {
  readonly vector: Float32Array;
  /** The vectors of its words, by stem. */
  readonly words: ReadonlyMap<string, Float32Array>;
}

const UNKNOWN_WORDS = 8;

async function orCause<T>(core: Core, work: Promise<T>): Promise<T | string> {
  try {
    return await work;
  } catch (error) {
    // The model needs a lock and a socket in the data folder, and keywords need neither.
    if (isUnwritable(error))
      return toFailure(core.store.unwritable ?? explainDiskError(error, core.paths.home)).message;
    const { code, message } = toFailure(error);
    if (code !== 'unavailable') throw error;
    noteModelTrouble(core, message);
    return message;
  }
}

/** Gets the vectors ready for a search, or says why meaning can play no part in it. */
export async function prepareMeaning(core: Core, download: boolean): Promise<string | undefined> {
  const { store, paths } = core;
  if (download && !modelFolder(paths)) await orCause(core, embedBacklog(core));
  if (vectorTrouble(store) || !modelFolder(paths)) return modelStatus(core).reason;
  dropForeignVectors(store);
  // A few are embedded on the spot, so that a note is found as soon as it is saved.
  if (countUnembedded(store) <= BATCH_SIZE)
    return (await orCause(core, embedMemories(core, nextUnembedded(store)))) ?? undefined;
  return vectorModel(store)
    ? undefined
    : 'No memory is embedded yet. That goes on while Continuum runs, or with "continuum index".';
}

async function askModel(core: Core, text: string): Promise<Meaning | string> {
  const words = new Map<string, Float32Array>();
  const unknown: [string, string][] = [];
  for (const [stem, word] of queryWords(text)) {
    const vector = wordVector(core.store, stem);
    if (vector) words.set(stem, vector);
    else if (/^\p{L}.{2,29}$/u.test(word) && unknown.length < UNKNOWN_WORDS) unknown.push([stem, word]);
  }
  const texts = [spelledOut(text), ...unknown.map(([, word]) => word)];
  const vectors = await orCause(core, core.embedder.embed(texts, { urgent: true }));
  if (typeof vectors === 'string') return vectors;
  noteModelTrouble(core, null);
  unknown.forEach(([stem], i) => words.set(stem, vectors[i + 1] as Float32Array));
  return { vector: vectors[0] as Float32Array, words };
}

/** Asks the model, or says why it cannot answer. The text must have been redacted. Searches for one text share an answer. */
export async function meaningOf(core: Core, text: string): Promise<Meaning | string> {
  const shared = memo(core.store, `meaning ${text}`, (): { answer?: Promise<Meaning | string> } => ({}));
  const answer = await (shared.answer ??= askModel(core, text));
  if (typeof answer === 'string') shared.answer = undefined;
  return answer;
}
