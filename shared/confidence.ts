/** The lowest confidence of each band. */
export const BANDS = { explicit: 0.95, implied: 0.7, inferred: 0.4, speculative: 0 } as const;
