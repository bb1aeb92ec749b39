import type { Claim, Memory } from './memory.ts';

/** What a commit gave up, as far as the main line bears it out. */
export function describeClaims(claims: readonly Claim[] = []): string | undefined {
  const parts = claims
    .filter(({ holds }) => holds !== false)
    .map(({ how, what, instead, where }) =>
      how === 'reverted'
        ? `the change "${what}"`
        : [what, where && `for ${where}`, instead && `(now ${instead})`].filter(Boolean).join(' '),
    );
  return parts.length > 0 ? parts.join('; ') : undefined;
}

/** For a commit whose author gave no reason: that, and where one may be found. */
export function missingReason({
  title,
  reason,
  leads = [],
}: Pick<Memory, 'title' | 'reason' | 'leads'>): string | undefined {
  if (title === undefined || reason) return undefined;
  return `No reason was written${leads.length > 0 ? `; see ${leads.slice(0, 3).join(', ')}` : ''}.`;
}
