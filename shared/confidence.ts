/** The lowest confidence of each band. */
export const BANDS = { explicit: 0.95, implied: 0.7, inferred: 0.4, speculative: 0 } as const;
export type Band = keyof typeof BANDS;

export function bandOf(confidence: number): Band {
  if (confidence >= BANDS.explicit) return 'explicit';
  if (confidence >= BANDS.implied) return 'implied';
  return confidence >= BANDS.inferred ? 'inferred' : 'speculative';
}
