import type { Facets } from '../memories/query.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Weights } from './weights.ts';

export interface Query {
  readonly text: string;
  readonly filter: Facets;
  readonly limit: number;
  readonly mode: 'hybrid' | 'keyword' | 'semantic' | 'exact';
  readonly typing?: boolean;
  /** The files of the user's current stretch of work. */
  readonly inHand?: ReadonlySet<string>;
  /** Search comments, docs and other passages too. */
  readonly passages?: boolean;
  /** Return nothing when nothing is a likely answer. A caller that judges the hits itself leaves this off. */
  readonly abstain?: boolean;
  /** For the benchmark's ablations. */
  readonly weights?: Partial<Weights>;
  /** How many vectors get their true cosine. The benchmark asks for all, to see what the estimate loses. */
  readonly rescored?: number;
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
