import { toFailure } from '../../../shared/errors.ts';
import type { Core } from '../core.ts';
import { countUnembedded, embedBacklog, embedBatch } from '../embedding/backlog.ts';
import { modelFolder } from '../embedding/model.ts';
import { modelStatus } from '../embedding/status.ts';
import { nearest, similarities, vectorTrouble } from '../embedding/vectors.ts';
import { redact } from '../gate/redact.ts';
import { filterSql, memoriesByNo, selectMemories, type MemoryFilter } from '../memories/read.ts';
import type { StoredMemory } from '../memories/state.ts';
import { keywordHits } from './keyword.ts';

export interface Query {
  readonly text: string;
  readonly filter: MemoryFilter;
  readonly limit: number;
  readonly mode: 'hybrid' | 'keyword' | 'semantic' | 'exact';
  readonly typing?: boolean;
}

export interface Hit {
  readonly memory: StoredMemory;
  readonly score: number;
  /** Cosine similarity, when the model took part. */
  readonly similarity?: number;
}

export interface Found {
  readonly hits: readonly Hit[];
  readonly note?: string;
}

const CANDIDATES = 100;
/** Below this, a memory that shares no word with the query is unrelated. */
const MIN_SIMILARITY = 0.3;
/** So few unembedded memories are embedded on the spot, so that a note is found as soon as it is saved. */
const EMBED_NOW = 64;

async function queryVector(core: Core, { text, mode }: Query): Promise<Float32Array | string> {
  if (mode === 'semantic' && !modelFolder(core.paths)) await embedBacklog(core);
  if (vectorTrouble(core.store) || !modelFolder(core.paths)) return modelStatus(core).reason ?? '';
  try {
    if (countUnembedded(core.store) <= EMBED_NOW) await embedBatch(core);
    return (await core.embedder.embed([redact(text)], { urgent: true }))[0] as Float32Array;
  } catch (error) {
    if (toFailure(error).code !== 'unavailable') throw error;
    return toFailure(error).message;
  }
}

function exactHits(core: Core, { text, filter, limit }: Query): Hit[] {
  const { where, parameters } = filterSql(filter);
  const words = "m.text || char(10) || (m.rest ->> '$.source.quote')";
  const tail = `WHERE ${where} AND instr(lower(${words}), lower(?)) ORDER BY m.time DESC, m.id LIMIT ?`;
  return selectMemories(core.store, tail, ...parameters, text, limit).map((memory) => ({ memory, score: 1 }));
}

/** Ranks memories by keywords and by meaning together. Without the model, keywords alone do. */
export async function findMemories(core: Core, query: Query): Promise<Found> {
  const { store } = core;
  const { text, filter, limit, mode, typing } = query;
  if (mode === 'exact') return { hits: exactHits(core, query) };
  const vector = mode === 'keyword' ? undefined : await queryVector(core, query);
  const note = typeof vector === 'string' ? `Searched by keyword only. ${vector}` : undefined;
  const depth = Math.max(CANDIDATES, limit);
  const words = mode === 'semantic' && !note ? [] : keywordHits(store, text, filter, depth, typing);
  const keyword = new Map(words.map(({ no, score }) => [no, score / (words[0]?.score ?? 1)]));
  const near =
    vector instanceof Float32Array
      ? [
          ...nearest(store, vector, filter, depth).filter(({ similarity }) => similarity >= MIN_SIMILARITY),
          ...similarities(store, vector, [...keyword.keys()]),
        ]
      : [];
  const meaning = new Map(near.map(({ no, similarity }) => [no, similarity]));
  const hits = memoriesByNo(store, [...keyword.keys(), ...meaning.keys()]).map((memory) => {
    const similarity = meaning.get(memory.no);
    const relevance = 0.35 * (keyword.get(memory.no) ?? 0) + (similarity ?? MIN_SIMILARITY);
    const standing = (memory.noise ? 0.8 : 1) * (memory.status === 'active' ? 1 : 0.95);
    return { memory, similarity, score: relevance * standing };
  });
  hits.sort((a, b) => b.score - a.score || a.memory.id.localeCompare(b.memory.id));
  return { hits: hits.slice(0, limit), note };
}
