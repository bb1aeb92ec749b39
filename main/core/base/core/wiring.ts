import type { Store } from '../store/store.ts';

/**
 * Tables that follow from the log. `refresh` folds all events of one subject, so the result does not depend on
 * the order in which they arrived: that is what makes sync converge and a rebuild exact.
 */
export interface Projection {
  /** The subjects that it owns start with this and an underscore. */
  readonly prefix: string;
  refresh(store: Store, subject: string): void;
  /** Empties its tables before a rebuild. */
  clear(store: Store): void;
}

/** Removes a forgotten memory's text from wherever else an area has copied it. */
export type Eraser = (store: Store, memoryId: string, passages: readonly string[]) => void;

/** Removes what an area keeps of a forgotten project outside the log. `folders` are those that it was read from. */
export type ProjectEraser = (
  store: Store,
  project: { readonly id: string; readonly name: string; readonly folders: readonly string[] },
) => void;

/** What the lower layers need of the higher ones. They declare it here, and `api/wiring.ts` hands it in. */
export interface Wiring {
  /** In the order of a rebuild: each may read the tables of those before it. */
  readonly projections: readonly Projection[];
  readonly erasers: readonly Eraser[];
  readonly projectErasers: readonly ProjectEraser[];
  /** Each drops what some computer once saw in its folders or served, which a restored store must not rely on. */
  readonly cacheDroppers: readonly ((store: Store) => void)[];
  /** Tables of this computer that a restore must not turn back. */
  readonly liveTables: readonly string[];
}
