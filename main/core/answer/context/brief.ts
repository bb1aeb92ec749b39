import { plural } from '../../../../shared/format.ts';
import type { Kind } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { activation, hardWon } from '../../records/memories/activation.ts';
import { strongCandidates } from '../../records/memories/newest.ts';
import { generalQuality, isChore, isIntroduction, isRuleInPassing, isStated } from '../../records/memories/quality.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { isForTools } from '../../text/rule-files.ts';
import { saysNothing } from '../../text/chores.ts';
import { unexplainedTurns } from './by-claim.ts';
import type { Pick } from './pack.ts';

/** Each further memory of one kind must be this much stronger, so that a brief is not all of a kind. */
const SAMENESS = 0.25;
const RECENT_MS = 90 * 86_400_000;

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
export function briefPicks(
  core: Core,
  projects: readonly string[],
  limit: number,
  isNews: (memory: StoredMemory) => boolean,
): Pick[] {
  const { store } = core;
  const now = core.now();
  const seen = new Map<Kind, number>();
  const rules = selectMemories(
    store,
    { projects, passages: true, kind: 'constraint', source: ['document'] },
    { limit: 200 },
  )
    .filter((rule) => isNews(rule) && isForTools(rule.source.path ?? ''))
    .sort((a, b) => a.no - b.no)
    .slice(0, Math.ceil(limit / 3));
  const turns = new Map(
    unexplainedTurns(core, projects)
      .slice(0, limit)
      .map((memory) => [memory.id, memory]),
  );
  const others = strongCandidates(store, projects, Math.max(40, limit * 2)).filter(
    ({ id, kind, pinned, title }) => !turns.has(id) && (pinned || kind !== 'change' || !title || !saysNothing(title)),
  );
  return [...rules, ...others, ...turns.values()]
    .map((memory) => ({ memory, strength: activation(asItAges(memory), now) + generalQuality(memory) }))
    .sort(
      (a, b) =>
        b.strength - a.strength || Date.parse(b.memory.date) - Date.parse(a.memory.date) || b.memory.no - a.memory.no,
    )
    .map(({ memory, strength }) => {
      const before = seen.get(memory.kind) ?? 0;
      seen.set(memory.kind, before + 1);
      // Constraints never fade, so those that rules found in passing would else fill every brief.
      const step = memory.kind === 'constraint' && !isStated(memory) ? 4 * SAMENESS : SAMENESS;
      const isPlain = memory.kind === 'change' && !memory.pinned && !turns.has(memory.id);
      return { memory, strength: strength - (memory.pinned ? -10 : before * step) - (isPlain ? 100 : 0) };
    })
    .sort((a, b) => b.strength - a.strength)
    .map(({ memory }) => ({ memory, why: reasonFor(memory, now) }));
}
