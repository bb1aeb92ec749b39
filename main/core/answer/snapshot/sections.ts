import { KINDS, type Claim, type Kind } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { claimants, claimsOf } from '../../records/claims/claims.ts';
import { importance } from '../../records/memories/activation.ts';
import {
  generalQuality,
  isChore,
  isForUsers,
  isServable,
  isStated,
  standsAlone,
} from '../../records/memories/quality.ts';
import { selectMemories, type MemoryFilter } from '../../records/memories/query.ts';
import { withoutRepeats } from '../../records/memories/repeats.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { isVerified } from '../../records/memories/verified.ts';
import { reaches } from '../../records/memories/visibility.ts';
import { namesUpkeep, saysNothing } from '../../text/chores.ts';
import { rationaleStrength } from '../../text/cues.ts';
import { isSource } from '../../text/file-roles.ts';

import { splitSentences } from '../../text/sentences.ts';
import { parseTitle } from '../../text/title.ts';

interface Section {
  readonly heading: string;
  readonly size: number;
  /** How much a year of age counts against a memory. */
  readonly ageing: number;
  readonly holds: (store: Store, memory: StoredMemory) => boolean;
}

const DEPTH = 4_000;
const YEAR_MS = 31_557_600_000;
/** Each further entry on one file or area must be this much better, so that no topic fills a section. */
const SAMENESS = 1;
/** A shorter reason is seldom one that a maintainer would have every newcomer read. */
const SUBSTANTIAL = 80;
/** A section with so many explained entries needs none that only a diff describes. */
const ENOUGH = 3;
/** An entry is whole up to this length. */
export const ENTRY_LENGTH = 640;

/** It still holds: a person says so, or the code does. */
const stands = (store: Store, memory: StoredMemory): boolean => isStated(memory) || isVerified(store, memory);
const ofKind =
  (...kinds: Kind[]): Section['holds'] =>
  (store, memory) =>
    kinds.includes(memory.kind) && stands(store, memory);

/** What a newcomer might propose again. A name that left one file, or a value beside other work, is no path. */
export function givenUpBy(store: Store, { id, title = '', reason }: StoredMemory): Claim[] {
  return claimsOf(store, id).filter(({ holds, local, where, value, what }) => {
    if (value) return holds && (Boolean(reason) || saysNothing(title) || title.includes(what));
    return holds && (!local || where !== undefined);
  });
}

function gaveSomethingUp(store: Store, memory: StoredMemory): boolean {
  return isStated(memory) ? memory.kind === 'rejected' : givenUpBy(store, memory).length > 0;
}

/** To have taken out a workaround teaches nothing about the code that is there. */
const isLesson: Section['holds'] = (store, memory) =>
  ofKind('constraint', 'gotcha')(store, memory) &&
  (isStated(memory) || !/^(?:remov|drop|delet)/i.test(memory.title ?? ''));

/** A squash lists the title of each of its commits as a paragraph. An author's own list has no empty lines. */
export const SQUASHED_TITLE = /(?<=^|[^:]\n\n)\* .*(?:\n(?!\* ).+)*(?:\n\n|$)/g;

/** A decision record, or a document on the design. */
function isOfDesign({ kind, source: { type, path, section } }: StoredMemory): boolean {
  return type === 'document' && (kind === 'decision' || /architect|design|internals/i.test(`${path} ${section}`));
}

// What was given up is chosen first: a replacement is a decision too, but only there does it warn.
export const REJECTED: Section = { heading: 'Rejected paths', size: 6, ageing: 0.06, holds: gaveSomethingUp };
const SECTIONS: readonly Section[] = [
  { heading: 'Architecture', size: 5, ageing: 0, holds: (_, memory) => isOfDesign(memory) },
  { heading: 'Hard-won knowledge', size: 6, ageing: 0.08, holds: isLesson },
  {
    heading: 'Patterns',
    size: 4,
    ageing: 0.06,
    holds: (store, memory) => isStated(memory) && ofKind('pattern', 'principle')(store, memory),
  },
  REJECTED,
  { heading: 'Recent decisions', size: 5, ageing: 0.8, holds: ofKind('decision') },
];

/** The prose of a commit's reason. A squash's list of titles explains nothing. */
function explanationOf({ reason = '' }: StoredMemory): string[] {
  return splitSentences(reason.slice(0, 3_000)).flatMap(({ text, bullet }) => (bullet ? [] : text));
}

/** The file is committed, so what was said in a private conversation or done on a branch stays out. */
function isWorthCommitting(memory: StoredMemory): boolean {
  if (!isServable(memory) || !reaches(memory, 'team')) return false;
  if (isStated(memory)) return standsAlone(memory) && !isForUsers(memory);
  const isExplicit = memory.confidence > 0.8;
  // A docstring is in a file of code, so only the title tells that a commit was about one.
  const { type, words } = parseTitle(memory.title ?? '');
  const isUpkeep =
    isChore(memory) || /^(?:docs?|test|style)$/.test(type) || namesUpkeep(words.replace(/ \(#\d+\)$/, ''));
  return memory.primary === true && !isUpkeep && isExplicit && explanationOf(memory).length > 0;
}

function meritOf(memory: StoredMemory): number {
  if (isStated(memory)) return importance(memory) + generalQuality(memory) + 2;
  const sentences = explanationOf(memory);
  const reasons = sentences.filter((sentence) => rationaleStrength(sentence) >= 2).length;

  const isSquash = (memory.reason?.match(SQUASHED_TITLE)?.length ?? 0) > 1;
  const length = sentences.join(' ').length;
  return importance(memory) + 0.5 * Math.min(reasons, 3) - Number(isSquash) - (length < SUBSTANTIAL ? 1.5 : 0);
}

function rankFor({ ageing }: Section, candidates: readonly StoredMemory[]): { memory: StoredMemory }[] {
  const seen = new Map<string, number>();
  const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
  return candidates
    .map((memory) => ({ memory, score: meritOf(memory) + (Date.parse(memory.date) / YEAR_MS) * ageing }))
    .sort(byScore)
    .map(({ memory, score }) => {
      const { path, files } = memory.source;
      const topics = [path ?? files.find(isSource), parseTitle(memory.title ?? '').scope].flatMap(
        (topic) => topic || [],
      );
      const before = Math.max(0, ...topics.map((topic) => seen.get(topic) ?? 0));
      for (const topic of topics) seen.set(topic, (seen.get(topic) ?? 0) + 1);
      return { memory, score: score - Math.min(before, 3) * SAMENESS };
    })
    .sort(byScore);
}

/** The memories under each heading of a snapshot. No memory is under two. */
export function chooseSections(store: Store, project: string): { heading: string; memories: StoredMemory[] }[] {
  const filter: MemoryFilter = {
    projects: [project],
    status: 'active',
    noise: false,
    kind: KINDS.filter((kind) => kind !== 'change'),
  };
  const described = selectMemories(store, {
    ...filter,
    kind: ['change', 'rejected'],
    ids: claimants(store, [project]),
  }).filter((memory) => memory.facts?.length && !memory.reason && !memory.branch && !namesUpkeep(memory.title ?? ''));
  const candidates = [...selectMemories(store, filter, { limit: DEPTH }).filter(isWorthCommitting), ...described];
  let shown: { memory: StoredMemory }[] = [];
  const chosen = new Map(
    [...new Set([REJECTED, ...SECTIONS])].map((section) => {
      const before = shown.length;
      const held = candidates.filter((memory) => section.holds(store, memory));
      const explained = held.filter((memory) => !described.includes(memory));
      const ranked = rankFor(section, explained.length >= ENOUGH ? explained : held);
      shown = withoutRepeats([...shown, ...ranked], before + section.size);
      return [section, shown.slice(before).map(({ memory }) => memory)];
    }),
  );
  return SECTIONS.map((section) => ({ heading: section.heading, memories: chosen.get(section) ?? [] }));
}
