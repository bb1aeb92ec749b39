import { plural } from '../../../../shared/format.ts';
import { KINDS, type Kind } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { activation, hardWon } from '../../records/memories/activation.ts';
import {
  generalWorth,
  isChore,
  isIntroduction,
  isRuleInPassing,
  isServable,
  isStated,
} from '../../records/memories/quality.ts';
import { memoriesByNo } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import type { Pick } from './pack.ts';

const BRIEF_KINDS = KINDS.filter((kind) => kind !== 'question' && kind !== 'commitment');
/** Each further memory of one kind must be this much stronger, so that a brief is not all of a kind. */
const SAMENESS = 0.25;
const RECENT_MS = 90 * 86_400_000;

/** The newest rows that a partial index holds, across some projects. Only the index is read. */
function newest(store: Store, from: string, projects: readonly string[], depth: number, kind?: Kind): number[] {
  const query = store.sql<{ no: number; time: number }>(
    `SELECT no, time FROM memories INDEXED BY ${from} AND project = @project ORDER BY time DESC LIMIT @depth`,
  );
  return projects
    .flatMap((project) => query.all({ project, depth, kind }))
    .sort((a, b) => b.time - a.time)
    .slice(0, depth)
    .map(({ no }) => no);
}

const OF_KIND = "memories_for_briefs WHERE status = 'active' AND NOT noise AND kind = @kind";
const IN_USE = `memories_in_use WHERE status = 'active' AND (instr(rest, '"uses":') OR (confidence = 1 AND kind <> 'change'))`;
const PINNED = 'memories_pinned WHERE pinned';

/** Activation falls with age, so only the newest of each kind, and those pinned, stated or used, can lead. */
export function strongCandidates(store: Store, projects: readonly string[], depth: number): StoredMemory[] {
  const numbers = [
    ...BRIEF_KINDS.flatMap((kind) => newest(store, OF_KIND, projects, depth, kind)),
    ...newest(store, IN_USE, projects, depth * 3),
    ...newest(store, PINNED, projects, depth * 3),
  ];
  return memoriesByNo(store, numbers).filter((memory) => isServable(memory) && memory.kind !== 'commitment');
}

function reasonFor(memory: StoredMemory, now: number): string {
  if (memory.pinned) return 'Pinned.';
  if (isIntroduction(memory)) return 'What the project is.';
  if (isLasting(memory)) return 'A standing rule.';
  if (memory.sources.length > 0) return `Learned ${plural(memory.sources.length + 1, 'time')}.`;
  if (memory.uses.length > 0) return 'In use.';
  if (hardWon(memory) >= 0.5) return 'Hard-won.';
  return now - Date.parse(memory.date) < RECENT_MS ? 'Recent.' : 'Among the latest.';
}

/** A rule that was only found in passing, or in a chore, fades as a gotcha does. */
const isLasting = (memory: StoredMemory): boolean =>
  memory.kind === 'constraint' && !isRuleInPassing(memory) && !isChore(memory);
const asItAges = (memory: StoredMemory): StoredMemory =>
  memory.kind === 'constraint' && !isLasting(memory) ? { ...memory, kind: 'gotcha' } : memory;

/** What matters most when nothing is known of the task, by activation. */
export function briefPicks({ store, now: clock }: Core, projects: readonly string[], limit: number): Pick[] {
  const now = clock();
  const seen = new Map<Kind, number>();
  return strongCandidates(store, projects, Math.max(40, limit * 2))
    .map((memory) => ({ memory, strength: activation(asItAges(memory), now) + generalWorth(memory) }))
    .sort(
      (a, b) =>
        b.strength - a.strength || Date.parse(b.memory.date) - Date.parse(a.memory.date) || b.memory.no - a.memory.no,
    )
    .map(({ memory, strength }) => {
      const before = seen.get(memory.kind) ?? 0;
      seen.set(memory.kind, before + 1);
      // Constraints never fade, so those that rules found in passing would else fill every brief.
      const step = memory.kind === 'constraint' && !isStated(memory) ? 4 * SAMENESS : SAMENESS;
      const isPlain = memory.kind === 'change' && !memory.pinned;
      return { memory, strength: strength - (memory.pinned ? -10 : before * step) - (isPlain ? 100 : 0) };
    })
    .sort((a, b) => b.strength - a.strength)
    .map(({ memory }) => ({ memory, why: reasonFor(memory, now) }));
}
