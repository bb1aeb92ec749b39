import { isStopWord, spelledOut, wordsOf } from '../../../../shared/terms.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { stem } from '../../text/words.ts';
import { estimateSimilarities } from './vectors/binary-quantization.ts';
import { best } from './vectors/top-k.ts';
import { deleteVector, restoreVector, saveVector, similarities } from './vectors/vectors.ts';

/** Words by their stems. */
export type Words = ReadonlyMap<string, string>;

export interface RelatedWord {
  readonly word: string;
  readonly stem: string;
  readonly similarity: number;
  /** The share of all memories that use it. */
  readonly share: number;
}

const READ = 'memories-in-vocabulary';
const WORDS_OF_A_MEMORY = 300;
/** In a small store every word gets a vector. Later a word must recur, which keeps typos and one-off names out. */
const SMALL_STORE = 500;
const USES_NEEDED = 3;
const RELATED = 14;
const RESCORED = 32;

const memoriesRead = (store: Store): number => Number(readMeta(store, READ) ?? 0);

export function vocabularyOf(text: string): Words {
  const plain = [...new Set(wordsOf(spelledOut(text)))].filter(
    (word) => /^[a-z\u00e0-\u052f]{3,20}$/.test(word) && !isStopWord(word),
  );
  return new Map(plain.slice(0, WORDS_OF_A_MEMORY).map((word) => [stem(word), word]));
}

function tally(texts: readonly Words[]): Map<string, { word: string; uses: number }> {
  const counts = new Map<string, { word: string; uses: number }>();
  for (const [stem, word] of texts.flatMap((words) => [...words])) {
    const known = counts.get(stem) ?? { word, uses: 0 };
    counts.set(stem, { word: word.length < known.word.length ? word : known.word, uses: known.uses + 1 });
  }
  return counts;
}

/** The words of these texts that have earned a vector and have none. */
export function wordsToEmbed(store: Store, texts: readonly Words[]): Words {
  const needed = memoriesRead(store) < SMALL_STORE ? 1 : USES_NEEDED;
  const read = store.sql<{ uses: number; embedded: number }>(
    'SELECT uses, EXISTS (SELECT 1 FROM word_vectors v WHERE v.no = w.no) AS embedded FROM words w WHERE stem = ?',
  );
  const wanted = [...tally(texts)].filter(([stem, { uses }]) => {
    const known = read.get(stem);
    return !known?.embedded && uses + (known?.uses ?? 0) >= needed;
  });
  return new Map(wanted.map(([stem, { word }]) => [stem, word]));
}

export function saveWords(store: Store, texts: readonly Words[], vectors: ReadonlyMap<string, Float32Array>): void {
  const count = store.sql<{ no: number }>(
    `INSERT INTO words (stem, word, uses) VALUES (?, ?, ?)
     ON CONFLICT (stem) DO UPDATE SET uses = uses + excluded.uses RETURNING no`,
  );
  for (const [stem, { word, uses }] of tally(texts)) {
    const [row, vector] = [count.get(stem, word, uses), vectors.get(stem)];
    if (row && vector) saveVector(store, 'word_vectors', row.no, vector);
  }
  writeMeta(store, READ, String(memoriesRead(store) + texts.length));
}

export function resetVocabularyCount(store: Store): void {
  writeMeta(store, READ, null);
}

/** Erases the words that no memory has any longer. */
export function pruneVocabulary(store: Store): void {
  const unused = store.sql<{ no: number }>(
    `DELETE FROM words WHERE NOT EXISTS (SELECT 1 FROM memory_text WHERE memory_text MATCH '"' || word || '"') RETURNING no`,
  );
  for (const { no } of unused.all()) deleteVector(store, 'word_vectors', no);
}

export function wordVector(store: Store, stem: string): Float32Array | undefined {
  const row = store
    .sql<{ vector: Buffer }>('SELECT vector FROM words JOIN word_vectors USING (no) WHERE stem = ?')
    .get(stem);
  return row && restoreVector(row.vector);
}

/** The stored words that are closest in meaning to one, the closest first. */
export function relatedWords(store: Store, vector: Float32Array): RelatedWord[] {
  const rough = best(estimateSimilarities(store, 'word_vectors', vector), RESCORED);
  const near = similarities(store, 'word_vectors', vector, rough);
  const closest = [...near].sort((a, b) => b[1] - a[1]).slice(0, RELATED);
  const total = memoriesRead(store);
  return store
    .sql<[number, string, string, number]>(
      'SELECT no, word, stem, uses FROM json_each(?) j CROSS JOIN words ON no = j.value',
    )
    .raw()
    .all(JSON.stringify(closest.map(([no]) => no)))
    .map(([no, word, stem, uses]) => ({ word, stem, similarity: near.get(no) ?? 0, share: uses / total }));
}
