/** A batch holds up the process, and with it any query, for about 50 ms. Larger ones are no faster. */
const BATCH_TOKENS = 384;
const MOST_PADDING = 1.2;

/** A batch is padded to its longest text, so texts of like length go together. */
export function inBatches<T extends { readonly tokens: readonly number[] }>(texts: readonly T[]): T[][] {
  const batches: T[][] = [];
  for (const text of texts.toSorted((a, b) => a.tokens.length - b.tokens.length)) {
    const batch = batches.at(-1) ?? [];
    const { length } = text.tokens;
    const fits = (batch.length + 1) * length <= BATCH_TOKENS;
    if (batch[0] && fits && length <= batch[0].tokens.length * MOST_PADDING + 2) batch.push(text);
    else batches.push([text]);
  }
  return batches;
}
