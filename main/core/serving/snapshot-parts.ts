import type { Kind } from '../../../shared/memory.ts';
import { readCommit } from '../commits/commit.ts';
import { statesProblem } from '../extract/cues.ts';
import { importance } from '../memories/activation.ts';
import { selectMemories } from '../memories/read.ts';
import type { StoredMemory } from '../memories/state.ts';
import type { Store } from '../store/store.ts';
import { withoutRepeats } from './pack.ts';
import { generalWorth, isChore, isCode, isServable, isStated, standsAlone } from './worth.ts';

interface Part {
  readonly heading: string;
  readonly size: number;
  readonly kinds: readonly Kind[];
  /** How much a year of age counts against a memory. */
  readonly ageing: number;
  /** What a memory is worth here beyond its importance; undefined if it does not belong. */
  readonly merit: (store: Store, memory: StoredMemory) => number | undefined;
}

const DEPTH = 4_000;
const YEAR_MS = 31_557_600_000;
/** Each further entry on one file, commit or document must be this much better, so that no topic fills a section. */
const SAMENESS = 0.7;
const STRUCTURE =
  /\b(?:architect\w+|(?:re)?design\w*|rewrit\w+|restructur\w+|re-?organi[sz]\w+|split\w*|merge|unif\w+|layers?|abstraction|engine|back-?end|migrat\w+|switch\w*|replac\w+|introduc\w+|database|storage)\b/i;

/** A decision shaped a project if it speaks of structure and moved much code, above all into new files. */
function shaping(store: Store, memory: StoredMemory): number | undefined {
  const { text, kind, project, primary, source } = memory;
  if (source.type !== 'commit') return kind === 'fact' || STRUCTURE.test(text) || memory.alternative ? 1.5 : undefined;
  const isAnnounced = STRUCTURE.test(text.split('. ', 1)[0] ?? '');
  if (!primary || isChore(memory) || (kind === 'change' && !isAnnounced)) return undefined;
  const files = readCommit(store, project, source.commit ?? '')?.files.filter(({ path }) => isCode(path)) ?? [];
  const lines = files.reduce((sum, { added = 0, removed = 0 }) => sum + added + removed, 0);
  const created = files.filter(({ status }) => status === 'added').length;
  if (!isAnnounced && (created === 0 || lines < 100)) return undefined;
  return Math.min(Math.log10(lines + 1), 3.3) + (isAnnounced ? 0.6 : 0) + Math.min(created, 3) * 0.2 - 2;
}

/** A lesson teaches more when it says what went wrong. */
function teaching(_: Store, { reason = '' }: StoredMemory): number {
  return (statesProblem(reason) ? 0.5 : 0) + Math.min(reason.length, 200) / 500;
}

/** A pattern that rules found in passing must at least be worded as a habit to keep. */
function guiding(store: Store, memory: StoredMemory): number | undefined {
  const isHabit = /\b(?:always|from now on|(?:by|our) convention|as a rule|standardi[sz]e|every|each)\b/i.test(
    memory.text.slice(0, 200),
  );
  return isStated(memory) || (isHabit && !isChore(memory)) ? teaching(store, memory) : undefined;
}

/** Giving up what had lasted for years says more than undoing last week's slip. */
function lasting(store: Store, memory: StoredMemory): number {
  const oldest = store
    .sql<{ time: number | null }>(
      `SELECT min(older.time) AS time FROM memory_commits c JOIN memories newer ON newer.no = c.memory
       JOIN memories older ON older.superseded_by = newer.id WHERE c.commit_id = ?`,
    )
    .get(memory.source.commit ?? '')?.time;
  const years = oldest ? (Date.parse(memory.date) - oldest) / YEAR_MS : 0;
  return Math.min(years, 2) * 0.25 + (memory.reason ? 0.7 : 0) + (/^(?:Gave up|Revert)/.test(memory.text) ? 0.3 : 0);
}

const PARTS: readonly Part[] = [
  { heading: 'Architecture', size: 6, kinds: ['decision', 'fact', 'change'], ageing: 0.05, merit: shaping },
  { heading: 'Hard-won knowledge', size: 7, kinds: ['constraint', 'gotcha'], ageing: 0.06, merit: teaching },
  { heading: 'Patterns', size: 4, kinds: ['pattern', 'principle'], ageing: 0.06, merit: guiding },
  { heading: 'Rejected paths', size: 6, kinds: ['rejected'], ageing: 0.06, merit: lasting },
  { heading: 'Recent decisions', size: 5, kinds: ['decision'], ageing: 2, merit: () => 0 },
];

/** The file is committed, so what was said in a private conversation or done on a branch stays out. */
const isShareable = (memory: StoredMemory): boolean =>
  isServable(memory) && standsAlone(memory) && !memory.branch && memory.source.type !== 'conversation';

function rank(store: Store, project: string, { kinds, ageing, merit }: Part): { memory: StoredMemory }[] {
  const tail = `WHERE m.project = ? AND m.status = 'active' AND NOT m.noise AND m.kind = ? ORDER BY m.time DESC, m.id LIMIT ${DEPTH}`;
  const seen = new Map<string, number>();
  const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
  return kinds
    .flatMap((kind) => selectMemories(store, tail, project, kind))
    .filter(isShareable)
    .flatMap((memory) => {
      const worth = merit(store, memory);
      const recency = (Date.parse(memory.date) / YEAR_MS) * ageing;
      return worth === undefined
        ? []
        : [{ memory, score: importance(memory) + generalWorth(memory) + worth + recency }];
    })
    .sort(byScore)
    .map(({ memory, score }) => {
      const { path, files, commit } = memory.source;
      const topics = [path ?? files.find(isCode), commit].flatMap((topic) => topic ?? []);
      const before = Math.max(0, ...topics.map((topic) => seen.get(topic) ?? 0));
      for (const topic of topics) seen.set(topic, (seen.get(topic) ?? 0) + 1);
      return { memory, score: score - Math.min(before, 3) * SAMENESS };
    })
    .sort(byScore);
}

/** The sections of a snapshot. No memory is in two of them. */
export function chooseParts(store: Store, project: string): { heading: string; memories: StoredMemory[] }[] {
  let shown: { memory: StoredMemory }[] = [];
  // What was given up is chosen first: a replacement could stand under Architecture too, but only here does it warn.
  const order = PARTS.toSorted((a, b) => Number(b.merit === lasting) - Number(a.merit === lasting));
  const chosen = new Map(
    order.map((part) => {
      const before = shown.length;
      shown = withoutRepeats([...shown, ...rank(store, project, part)], before + part.size);
      return [part, shown.slice(before).map(({ memory }) => memory)];
    }),
  );
  return PARTS.map((part) => ({ heading: part.heading, memories: chosen.get(part) ?? [] }));
}
