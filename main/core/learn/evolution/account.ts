import { saveClaims } from '../../records/claims/claims.ts';
import { ownMemories } from '../../records/memories/own.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import type { Drawn } from './claims.ts';
import type { Fact } from './facts.ts';
import type { Run } from './run.ts';
import { saveClaimTraces } from './traces.ts';

const MOST_CLAIMS = 8;
const MOST_FACTS = 8;

function describe({ core }: Run, memory: MemoryState, facts: readonly string[]): void {
  // Examined again, a commit keeps what later ones added to its account. An amended one starts afresh.
  const known = memory.facts ?? [];
  const isKnown = memory.copies ? facts.join() === known.join() : facts.every((fact) => known.includes(fact));
  if (!isKnown && memory.title !== undefined)
    recordMemoryEvent(core, memory, 'memory.described', { facts: facts.slice(0, MOST_FACTS) });
}

/** Keeps what a commit's diff says: facts in the log, and claims, which each computer holds against its own code. */
export function saveAccount(run: Run, memory: MemoryState, drawn: readonly Drawn[], facts: readonly Fact[]): void {
  const { core, project } = run;
  const all = [...facts.flatMap(({ claim }) => claim ?? []), ...drawn];
  const distinct = [...new Map(all.map((one) => [one.claim.what.toLowerCase(), one])).values()].slice(0, MOST_CLAIMS);
  const [claims, samples] = [distinct.map(({ claim }) => claim), distinct.map(({ sample }) => sample)];
  saveClaims(core.store, project, memory.id, claims);
  saveClaimTraces(core.store, project, memory.id, samples);
  describe(
    run,
    memory,
    facts.slice(0, MOST_FACTS).map(({ text }) => text),
  );
  for (const { commit, text } of facts.flatMap(({ sequel }) => sequel ?? [])) {
    const [earlier] = ownMemories(core.store, project, commit.id);
    const others = earlier?.facts?.filter((fact) => !text.startsWith(fact)) ?? [];
    if (earlier?.primary) describe(run, earlier, [text, ...others]);
  }
}
