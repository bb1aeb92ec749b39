import type { MemoryState } from './state.ts';

const DAY_MS = 86_400_000;

/** ACT-R's base level, ln(sum of t^-0.5) over the memory's uses, with t in days. */
export function activation(memory: MemoryState, now: number): number {
  const ages = [Date.parse(memory.date), ...memory.uses].map((time) => Math.max((now - time) / DAY_MS, 1));
  return Math.log(ages.reduce((sum, days) => sum + days ** -0.5, 0));
}
