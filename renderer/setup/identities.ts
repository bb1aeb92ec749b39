import type { Identity } from '../../shared/contract/insights.ts';

type Author = Pick<Identity, 'email' | 'selected' | 'suggested'>;

/** The addresses to tick: those that are the user's, and the likely ones among those that they were never asked about. */
export function preselect(own: readonly string[], asked: readonly string[], authors: readonly Author[]): string[] {
  const decided = new Set([...own, ...asked].map((email) => email.toLowerCase()));
  const likely = authors.filter(({ email, selected, suggested }) => (selected || suggested) && !decided.has(email));
  return [...own, ...likely.map(({ email }) => email)];
}
