import type { Kind } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { readCommit } from '../../records/commits/read.ts';
import { importance } from '../../records/memories/activation.ts';
import {
  generalQuality,
  isBalanced,
  isChore,
  isForUsers,
  isServable,
  isStated,
  standsAlone,
} from '../../records/memories/quality.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { memoriesOfCommit, replacedBy } from '../../records/memories/read.ts';
import { withoutRepeats } from '../../records/memories/repeats.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { titleOfMemory } from '../../records/memories/wording.ts';
import { statesProblem } from '../../text/cues.ts';
import { isSource } from '../../text/file-roles.ts';
import { readAllusions } from '../../text/intent.ts';
import { leans, sentencesOf } from '../../text/sentences.ts';
import { keywordsOf } from '../../text/words.ts';
import type { Founded } from './main-line.ts';
import { shorten } from './shorten.ts';

export interface History {
  readonly store: Store;
  /** By commit. */
  readonly founded: ReadonlyMap<string, readonly Founded[]>;
}

interface Part {
  readonly heading: string;
  readonly size: number;
  readonly kinds: readonly Kind[];
  /** How much a year of age counts against a memory. */
  readonly ageing: number;
  /** What a memory is worth here beyond its importance; undefined if it does not belong. */
  readonly merit: (history: History, memory: StoredMemory) => number | undefined;
}

const DEPTH = 4_000;
const YEAR_MS = 31_557_600_000;
/** Each further entry on one file, area, commit or document must be this much better, so that no topic fills a section. */
const SAMENESS = 0.7;
const STRUCTURE =
  /(?<![-/`])\b(?:architect\w+|(?:re)?design\w*|rewrit\w+|restructur\w+|re-?organi[sz]\w+|split\w*|merge|unif\w+|layers?|abstraction|engine|back-?end|migrat\w+|switch\w*|replac\w+|introduc\w+|database|storage)\b/i;

const UNFINISHED =
  /\b(?:wip|work in progress|far from|not (?:yet )?(?:done|finished|complete)|first (?:draft|stab)|add(?:ed)? missing)\b/i;

/** How much work has since gone into the files that a commit added and that its title names. */
function founding({ founded }: History, memory: StoredMemory): number {
  const named = keywordsOf(titleOfMemory(memory));
  const own = (founded.get(memory.source.commit ?? '') ?? []).filter(({ path }) => {
    const name = path.replace(/(?:\/(?:src\/)?(?:index|mod|lib|main|__init__))?\.\w+$/, '').split('/');
    return name.slice(Math.max(name.length - 2, 1) - Number(name.length === 1)).some((part) => {
      const words = [...keywordsOf(part).keys()];
      return words.length > 0 && words.every((word) => named.has(word));
    });
  });
  return Math.log10(1 + own.reduce((sum, { changes }) => sum + changes, 0));
}

/** A decision shaped a project if it founded a part that is much worked on, or speaks of structure and moved much code. */
function shaping(history: History, memory: StoredMemory): number | undefined {
  const { text, kind, project, primary, source } = memory;
  if (isForUsers(memory)) return undefined;
  if (source.type !== 'commit') return kind === 'fact' || STRUCTURE.test(text) || memory.alternative ? 2.5 : undefined;
  if (!primary || isChore(memory) || UNFINISHED.test(text)) return undefined;
  const [isAnnounced, founded] = [STRUCTURE.test(titleOfMemory(memory)), founding(history, memory)];
  if (!isAnnounced && founded < 1 && kind === 'change') return undefined;
  const files =
    readCommit(history.store, project, source.commit ?? '')?.files.filter(({ path }) => isSource(path)) ?? [];
  const lines = files.reduce((sum, { added = 0, removed = 0 }) => sum + added + removed, 0);
  if (!isAnnounced && founded < 1 && (lines < 100 || files.every(({ status }) => status !== 'added'))) return undefined;
  return 0.7 * Math.min(Math.log10(lines + 1), 3.3) + (isAnnounced ? 0.4 : 0) + 1.2 * founded - 2;
}

/** A lesson teaches when it says what went wrong. That something was fixed teaches little. */
function teaching(_: History, memory: StoredMemory): number {
  const { reason = '', text } = memory;
  const [, ...body] = sentencesOf(text);
  if (!isStated(memory) && memory.primary && !reason) return -1;
  const isExplained = body.some((sentence) => statesProblem(sentence) && !leans(sentence));
  return (isExplained || isStated(memory) ? 0.7 : 0) + Math.min(reason.length, 200) / 500;
}

/** A pattern that rules found in passing must at least be worded as a habit to keep. */
function guiding(_: History, memory: StoredMemory): number | undefined {
  const isHabit = /\b(?:always|from now on|(?:by|our) convention|as a rule|standardi[sz]e|every|each)\b/i.test(
    memory.text.slice(0, 200),
  );
  return isStated(memory) || (isHabit && !isChore(memory)) ? 0 : undefined;
}

/** Whether its opening says what was given up. A fix that undid something along the way does not. */
function namesWhatWent(memory: StoredMemory): boolean {
  if (isStated(memory)) return memory.kind === 'rejected';
  const intent = readAllusions(titleOfMemory(memory))?.intent;
  if (memory.kind === 'rejected') return memory.derived === true || !memory.primary || Boolean(intent?.thing);
  // "Use X instead of Y" is first of all a decision for X.
  const isRemoval = Boolean(intent?.thing) && !/\b(?:instead of|rather than|test)\b/.test(titleOfMemory(memory));
  return (
    isRemoval && Boolean(memory.primary && memory.reason) && !isChore(memory) && memory.source.files.some(isSource)
  );
}

/** Giving up what had lasted for years says more than undoing last week's slip. */
function lasting({ store }: History, memory: StoredMemory): number | undefined {
  if (!namesWhatWent(memory)) return memory.kind === 'rejected' ? -1 : undefined;
  const replaced = memoriesOfCommit(store, memory.project, memory.source.commit ?? '').flatMap(({ id }) =>
    replacedBy(store, id),
  );
  const years = Math.max(0, ...replaced.map(({ date }) => (Date.parse(memory.date) - Date.parse(date)) / YEAR_MS));
  return (
    Math.min(years, 2) * 0.25 + Math.min((memory.reason?.length ?? 0) / 60, 1) + (memory.kind === 'rejected' ? 0.7 : 0)
  );
}

/** A comment in the code explains its own lines, and is found there. */
const deciding = (_: History, memory: StoredMemory): number | undefined =>
  isForUsers(memory) ? undefined : memory.source.commit && memory.source.path ? -6 : 0;

const PARTS: readonly Part[] = [
  { heading: 'Architecture', size: 6, kinds: ['decision', 'fact', 'change'], ageing: 0.03, merit: shaping },
  { heading: 'Hard-won knowledge', size: 6, kinds: ['constraint', 'gotcha'], ageing: 0.06, merit: teaching },
  { heading: 'Patterns', size: 4, kinds: ['pattern', 'principle'], ageing: 0.06, merit: guiding },
  { heading: 'Rejected paths', size: 6, kinds: ['rejected', 'decision'], ageing: 0.06, merit: lasting },
  { heading: 'Recent decisions', size: 5, kinds: ['decision'], ageing: 2, merit: deciding },
];

/** The file is committed, so what was said in a private conversation or done on a branch stays out. */
const isShareable = (memory: StoredMemory): boolean =>
  isServable(memory) &&
  standsAlone(memory) &&
  (isStated(memory) || isBalanced(shorten(memory.text))) &&
  !memory.branch &&
  memory.source.type !== 'conversation';

function rank(history: History, project: string, { kinds, ageing, merit }: Part): { memory: StoredMemory }[] {
  const seen = new Map<string, number>();
  const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
  return kinds
    .flatMap((kind) =>
      selectMemories(history.store, { projects: [project], status: 'active', noise: false, kind }, { limit: DEPTH }),
    )
    .filter(isShareable)
    .flatMap((memory) => {
      const worth = merit(history, memory);
      const recency = (Date.parse(memory.date) / YEAR_MS) * ageing;
      return worth === undefined
        ? []
        : [{ memory, score: importance(memory) + generalQuality(memory) + worth + recency }];
    })
    .sort(byScore)
    .map(({ memory, score }) => {
      const { path, files, commit } = memory.source;
      const topics = [path ?? files.find(isSource), commit, /^[a-z-]+(?=[\w/-]*: )/.exec(memory.text)?.[0]].flatMap(
        (topic) => topic ?? [],
      );
      const before = Math.max(0, ...topics.map((topic) => seen.get(topic) ?? 0));
      for (const topic of topics) seen.set(topic, (seen.get(topic) ?? 0) + 1);
      return { memory, score: score - Math.min(before, 3) * SAMENESS };
    })
    .sort(byScore);
}

/** The sections of a snapshot. No memory is in two of them. */
export function chooseParts(history: History, project: string): { heading: string; memories: StoredMemory[] }[] {
  let shown: { memory: StoredMemory }[] = [];
  // What was given up is chosen first: a replacement could stand under Architecture too, but only here does it warn.
  const order = PARTS.toSorted((a, b) => Number(b.merit === lasting) - Number(a.merit === lasting));
  const chosen = new Map(
    order.map((part) => {
      const before = shown.length;
      shown = withoutRepeats([...shown, ...rank(history, project, part)], before + part.size);
      return [part, shown.slice(before).map(({ memory }) => memory)];
    }),
  );
  return PARTS.map((part) => ({ heading: part.heading, memories: chosen.get(part) ?? [] }));
}
