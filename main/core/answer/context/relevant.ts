import { LIMITS } from '../../../../shared/limits.ts';
import type { Core } from '../../base/core/core.ts';
import { importance } from '../../records/memories/activation.ts';
import { isChore, isHousekeeping, isRuleInPassing, isServable, standsAlone } from '../../records/memories/quality.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { pathInProject } from '../../records/projects/here.ts';
import type { Hit } from '../../records/search/query.ts';
import { findMemories } from '../../records/search/search.ts';
import { usageIn, type Usage } from '../../records/search/usage.ts';
import { namesIn } from '../../text/names.ts';
import { keywordsOf, minus } from '../../text/words.ts';
import { findConflicts } from '../check/check.ts';
import { memoriesOfFile } from './by-file.ts';
import type { Pick } from './pack.ts';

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
/** Among few memories a fair match is seldom chance. */
const FEW = 100;
const FLOOR_AMONG_FEW = 0.3;
const NEAR_THE_BEST = 0.62;
/** One outstanding match must not crowd out the good ones. */
const OUTSTANDING = 1.1;
const CONSTRAINT_BONUS = 0.08;
/** What a word earns in the name of a file, if the commit has no more files than this. */
const IN_A_FILE_NAME = 0.7;
const FOCUSED = 4;
const SEARCH_WEIGHT = 0.4;
/** A commit that states no reason says only where the work was done before. */
const PLAIN_CHANGES = 3;

/** The share of its relevance that a memory keeps, given what speaks against it. */
function trust(memory: StoredMemory): number {
  const doubts = [memory.status === 'stale', isChore(memory), !standsAlone(memory), memory.kind === 'change'];
  return 0.8 ** doubts.filter(Boolean).length;
}

const isRule = (memory: StoredMemory): boolean => memory.kind === 'constraint' && !isRuleInPassing(memory);

/** A commit that says "cold starts" and changes only `sandbox.ts` is about the sandbox. */
function namesOfFiles({ source: { files } }: StoredMemory): string {
  return files.length > FOCUSED ? '' : files.map((file) => file.replace(/^src\/|\.\w+$/g, '')).join(' ');
}

/** The hits that bear on the task at all. */
function judge({ rarity, size }: Usage, task: string, hits: readonly Hit[]): Scored[] {
  const floor = size < FEW ? FLOOR_AMONG_FEW : FLOOR;
  const terms = keywordsOf(task);
  const asked = [...terms].slice(0, 48);
  const names = namesIn(task);
  const weigh = (words: readonly string[]): number => words.reduce((sum, word) => sum + rarity(word) ** 2, 0);
  const whole = Math.min(weigh(asked.map(([, word]) => word)), 2.5) || 1;
  const top = Math.max(...hits.map(({ score }) => score), 0.1);
  return hits.flatMap(({ memory, similarity, score: ranked }) => {
    const said = keywordsOf(`${memory.text} ${memory.tags.join(' ')}`);
    const own = new Map([...said, ...keywordsOf(namesOfFiles(memory))]);
    const shared = asked.flatMap(([root, word]) => (own.has(root) ? [word] : [])).sort((a, b) => rarity(b) - rarity(a));
    const stated = asked.flatMap(([root, word]) => (said.has(root) ? [word] : []));
    const overlap = Math.min((weigh(stated) * (1 - IN_A_FILE_NAME) + weigh(shared) * IN_A_FILE_NAME) / whole, 1);
    const closeness = similarity === undefined ? Math.sqrt(overlap) * 0.78 : similarity + 0.4 * overlap;
    const relevance = closeness + (isRule(memory) ? CONSTRAINT_BONUS : 0);
    // "CORS middleware." tells nothing to one who asked about the CORS middleware.
    const isEcho = memory.kind === 'change' && minus(keywordsOf(memory.text), terms).size === 0;
    if (isEcho || (isHousekeeping(memory) && overlap < 1) || relevance * Math.sqrt(trust(memory)) < floor) return [];
    const held = names.filter(({ parts }) => parts.every(([root]) => own.has(root)));
    const asWritten = (word: string): string =>
      held.find(({ whole, parts }) => [whole, ...parts].some(([, part]) => part === word))?.name ?? word;
    const words = [...new Set(shared.map(asWritten))].slice(0, 3);
    const why = words.length > 0 ? `Matches ${listWords(words)}.` : 'Close in meaning to the task.';
    // Search also knows a commit's code, and words that stand in for the task's. Its scores hold only against each other.
    return { memory, why, score: relevance + SEARCH_WEIGHT * Math.max(ranked / top, 0) };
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
  const usage = usageIn(core.store, scope);
  const { hits, note } = await findMemories(core, { text, filter: { projects: scope }, limit: CANDIDATES, mode });
  const { conflicts } = await findConflicts(core, scope, task, keywordsOnly, usage);
  const judged = judge(usage, task, hits).flatMap((pick): Scored[] => {
    const successor = pick.memory.supersededBy && readMemory(core.store, pick.memory.supersededBy);
    if (!successor || successor.project !== pick.memory.project) return [pick];
    return [{ memory: successor, why: 'Replaced something like this task.', score: pick.score * 0.9 }];
  });
  const servable = judged.filter(({ memory }) => isServable(memory));
  const best = Math.max(...servable.map(({ memory, score }) => (memory.kind === 'change' ? 0 : score * trust(memory))));
  const near = servable.filter(
    ({ memory, score }) =>
      score * Math.sqrt(trust(memory)) >= Math.min(best, OUTSTANDING) * (isRule(memory) ? 0.5 : NEAR_THE_BEST),
  );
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
  return score * trust(memory) + 0.05 * importance(memory);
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

export function listWords(words: readonly string[]): string {
  return words.map((word) => `"${word}"`).join(', ');
}
