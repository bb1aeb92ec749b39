import type { Claim, Memory } from './memory.ts';

/** The use or the files for which a thing was given up. Nothing limits what is nowhere in the code. */
export function limitOf({ where, chosenFor, local, files }: Claim): string | undefined {
  const use = where ?? (local ? chosenFor : undefined);
  return use ? `for ${use}` : local ? `in ${files.join(', ')}` : undefined;
}

/** What a commit gave up, as far as the main line bears it out. What took its place then may have gone since. */
export function describeClaims(claims: readonly Claim[] = []): string | undefined {
  const parts = claims
    .filter(({ holds }) => holds !== false)
    .map((claim) => {
      const { how, what, instead, value, holds } = claim;
      if (value) return `${what} at ${value.from} in favour of ${value.to}`;
      const words =
        how === 'reverted' ? [`the change "${what}"`] : [what, limitOf(claim), instead && `in favour of ${instead}`];
      return [...words, holds === null && '(at the time)'].filter(Boolean).join(' ');
    });
  return parts.length > 0 ? parts.join('; ') : undefined;
}

export const FROM_DIFF = 'Read from the diff:';

/** Marked, so that nobody takes them for the author's words. */
export const describeFacts = (facts: readonly string[] = []): string =>
  facts.length > 0 ? `${FROM_DIFF} ${facts.join('. ')}.` : '';

/** For a commit whose author gave no reason: that, and where one may be found. */
export function missingReason({
  title,
  reason,
  leads = [],
  discussion,
}: Pick<Memory, 'title' | 'reason' | 'leads' | 'discussion'>): string | undefined {
  if (title === undefined || reason || discussion) return undefined;
  return `No reason was written${leads.length > 0 ? `; see ${leads.slice(0, 3).join(', ')}` : ''}.`;
}
