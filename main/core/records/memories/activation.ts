import type { Kind } from '../../../../shared/memory.ts';
import type { MemoryState } from './state.ts';

const DAY_MS = 86_400_000;

/** An explained decision that is never used stays above this for about a year, a plain change for two months. */
export const RETRIEVAL_THRESHOLD = -2;

const KIND_WEIGHTS: Readonly<Record<Kind, number>> = {
  constraint: 1.5,
  principle: 1.3,
  rejected: 1.2,
  gotcha: 1.1,
  decision: 1,
  pattern: 1,
  preference: 1,
  commitment: 1,
  question: 0.7,
  skill: 0.7,
  relationship: 0.7,
  fact: 0.6,
  moment: 0.5,
  change: 0,
};

const COSTLY =
  /\b(?:outage|incident|data loss|corrupt\w*|deadlock\w*|race|segfault\w*|leak\w*|vulnerab\w+|CVE-\d+|regression|turn(?:s|ed) out|(?:hours|days|weeks) (?:of|to)|in production)\b/i;

function fades({ pinned, kind, closed }: MemoryState): boolean {
  return !pinned && kind !== 'constraint' && (closed !== null || (kind !== 'commitment' && kind !== 'question'));
}

/** ACT-R's base level, ln(sum of t^-0.5) over the memory's uses, with t in days and at least one. */
export function baseLevel(memory: MemoryState, now: number): number {
  const [created = 1, ...used] = [Date.parse(memory.date), ...memory.uses].map((time) =>
    Math.max((now - time) / DAY_MS, 1),
  );
  // What does not fade is always as fresh as on its first day.
  return Math.log([fades(memory) ? created : 1, ...used].reduce((sum, days) => sum + days ** -0.5, 0));
}

/** From 0 to 1: the lesson cost a failure, a weighed alternative, or being learned more than once. */
export function hardWon({ text, alternative, tradeoff, sources, kind }: MemoryState): number {
  if (kind === 'change') return 0;
  const signs = [COSTLY.test(text) ? 0.5 : 0, alternative || tradeoff ? 0.25 : 0, sources.length > 0 ? 0.25 : 0];
  return signs.reduce((sum, sign) => sum + sign);
}

/** What a memory is worth whatever its age, on the scale of the base level. */
export function importance(memory: MemoryState): number {
  const worth = KIND_WEIGHTS[memory.kind] + Math.log(Math.max(memory.confidence, 0.1)) + 0.6 * hardWon(memory);
  return worth + (memory.pinned ? 1 : 0) - (memory.noise ? 2 : 0) - (memory.status === 'active' ? 0 : 1);
}

export function activation(memory: MemoryState, now: number): number {
  return baseLevel(memory, now) + importance(memory);
}

/** Contexts put these first. */
export function clearsThreshold(memory: MemoryState, now: number): boolean {
  return activation(memory, now) >= RETRIEVAL_THRESHOLD;
}
