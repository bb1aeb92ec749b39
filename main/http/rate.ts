import { HttpError } from './respond.ts';

export const RATE = { burst: 300, perSecond: 30 } as const;

/** A token bucket for each name, so that a runaway script cannot starve the others. Throws when one is empty. */
export function createRateLimit(now: () => number): (name: string) => void {
  const buckets = new Map<string, { left: number; at: number }>();
  return (name) => {
    const { left, at } = buckets.get(name) ?? { left: RATE.burst, at: now() };
    const filled = Math.min(RATE.burst, left + (Math.max(now() - at, 0) / 1000) * RATE.perSecond);
    buckets.set(name, { left: filled < 1 ? filled : filled - 1, at: now() });
    if (filled >= 1) return;
    const remedy = `Send at most ${RATE.perSecond} a second.`;
    throw new HttpError(429, 'unavailable', 'There are too many requests.', remedy, { 'retry-after': '1' });
  };
}
