const REASON =
  /,? (?:because|since|but|so that|as (?:it|they|this)|due to|otherwise|(?:did|does) ?n[o'’]t|(?:was|were|is|are) (?:too|rejected)|failed|to (?:avoid|fix|prevent|reduce|make))\b.*| [-–—] .*|[:;] .*|, (?:it|they|which|will|so)\b.*|(?<!\b(?:e\.g|i\.e|etc|vs))\.(?: .*|$)/i;

/** Where the name of a thing ends, and the words for where or what for begin. */
export const SETTING = / (?:for|in|on|from|when|to|with|as|inside|under|during|if|at) /i;

export const withoutReason = (statement: string): string => statement.replace(REASON, '').trim();

/** A statement without its reason and its references. */
export const bare = (text: string): string =>
  withoutReason(text.replace(/https?:\S+|\(?#\d+\)?|\b[0-9a-f]{7,64}\b/g, ''));
