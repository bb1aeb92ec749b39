import { LIMITS } from '../../../shared/limits.ts';
import type { Core } from '../core.ts';
import { importance } from '../memories/activation.ts';
import { readMemory } from '../memories/read.ts';
import { findMemories, type Hit } from '../search/search.ts';
import { memoriesOfFile, pathInProject } from './by-file.ts';
import { findConflicts } from './check.ts';
import type { Pick } from './pack.ts';
import { listWords, termsOf, usageIn } from './words.ts';
import { isChore, isServable, standsAlone } from './worth.ts';

type Scope = readonly string[] | null;
type Scored = Pick & { readonly score: number };

interface Subject {
  readonly task?: string;
  readonly files: readonly string[];
  readonly keywordsOnly?: boolean;
}

const CANDIDATES = 100;
/** A memory needs this relevance, and this share of the best one's. Missing a constraint costs more, so it needs less. */
const FLOOR = 0.36;
const NEAR_THE_BEST = 0.62;
const CONSTRAINT_BONUS = 0.08;
/** A commit that states no reason says only where the work was done before. */
const PLAIN_CHANGES = 3;

function judge(core: Core, scope: Scope, task: string, hits: readonly Hit[]): Scored[] {
  const { rarity } = usageIn(core.store, scope);
  const asked = [...termsOf(task)].slice(0, 48);
  const weigh = (words: readonly string[]): number => words.reduce((sum, word) => sum + rarity(word) ** 2, 0);
  const whole = Math.min(weigh(asked.map(([, word]) => word)), 2.5) || 1;
  return hits.map(({ memory, similarity }) => {
    const own = termsOf(`${memory.text} ${memory.tags.join(' ')}`);
    const shared = asked.flatMap(([root, word]) => (own.has(root) ? [word] : [])).sort((a, b) => rarity(b) - rarity(a));
    const overlap = Math.min(weigh(shared) / whole, 1);
    const score = similarity === undefined ? Math.sqrt(overlap) * 0.78 : similarity + 0.4 * overlap;
    const why = shared.length > 0 ? `Matches ${listWords(shared.slice(0, 3))}.` : 'Close in meaning to the task.';
    return { memory, why, score: score + (memory.kind === 'constraint' ? CONSTRAINT_BONUS : 0) };
  });
}

async function picksForTask(
  core: Core,
  scope: Scope,
  task: string,
  keywordsOnly = false,
): Promise<{ picks: Scored[]; note?: string }> {
  const mode = keywordsOnly ? 'keyword' : 'hybrid';
  const text = task.slice(0, LIMITS.query);
  const { hits, note } = await findMemories(core, { text, filter: { projects: scope }, limit: CANDIDATES, mode });
  const judged = judge(core, scope, task, hits).flatMap((pick): Scored[] => {
    const successor = pick.memory.supersededBy && readMemory(core.store, pick.memory.supersededBy);
    if (!successor || successor.project !== pick.memory.project) return [pick];
    return [{ memory: successor, why: 'Replaced something like this task.', score: pick.score * 0.9 }];
  });
  const servable = judged.filter(({ memory }) => isServable(memory));
  const best = Math.max(...servable.map(({ memory, score }) => (memory.kind === 'change' ? 0 : score)));
  const near = servable.filter(
    ({ memory, score }) => score >= Math.max(FLOOR, memory.kind === 'constraint' ? best / 2 : best * NEAR_THE_BEST),
  );
  const { conflicts } = await findConflicts(core, scope, task, keywordsOnly);
  const warnings = conflicts
    .filter(({ memory }) => isServable(memory))
    .map((pick): Scored => ({
      ...pick,
      section: pick.memory.kind === 'change' ? 'rejected' : undefined,
      score: 10,
    }));
  return { picks: [...warnings, ...near], note: note && 'Matched by keyword only.' };
}

/** Relevance first; what a memory is worth breaks near ties. Its age plays no part, so a packet does not drift. */
function standing({ memory, score }: Scored): number {
  const doubts = [memory.status === 'stale', isChore(memory), !standsAlone(memory), memory.kind === 'change'].filter(
    Boolean,
  ).length;
  return score * 0.8 ** doubts + 0.05 * importance(memory);
}

export async function relevantPicks(
  core: Core,
  scope: Scope,
  { task, files, keywordsOnly }: Subject,
): Promise<{ picks: Pick[]; note?: string }> {
  const found = task ? await picksForTask(core, scope, task, keywordsOnly) : { picks: [] };
  const byId = new Map<string, Scored>();
  for (const pick of found.picks.toSorted((a, b) => a.score - b.score)) byId.set(pick.memory.id, pick);
  const ofTask = new Map(byId);
  for (const path of new Set(files.map((file) => pathInProject(core, file)))) {
    for (const [rank, { memory, score }] of memoriesOfFile(core, scope, path).entries()) {
      const also = ofTask.get(memory.id);
      // Later memories of a file count for less, so that every file gets its turn.
      const own = score * 0.6 * 0.95 ** rank;
      const why = `${also ? `${also.why} ` : ''}Learned in ${path}.`;
      const pick = { ...also, memory, why, score: also ? also.score + own : own };
      if (pick.score > (byId.get(memory.id)?.score ?? 0)) byId.set(memory.id, pick);
    }
  }
  let changes = 0;
  const picks = [...byId.values()]
    .map((pick) => ({ ...pick, score: standing(pick) }))
    .sort((a, b) => b.score - a.score || a.memory.id.localeCompare(b.memory.id))
    .filter(({ memory, section }) => section ?? (memory.kind !== 'change' || changes++ < PLAIN_CHANGES));
  // The best constraint leads, so that the smallest budget still holds it.
  const lead = picks.find(({ memory }) => memory.kind === 'constraint');
  return { ...found, picks: lead ? [lead, ...picks.filter((pick) => pick !== lead)] : picks };
}
