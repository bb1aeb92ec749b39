import type { Store } from '../../base/store/store.ts';
import { speaksOfRemoval } from '../../text/choices.ts';
import { rationaleStrength } from '../../text/cues.ts';
import { fileRole } from '../../text/file-roles.ts';
import { subjectTerms } from '../../text/naming.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { standingClaims } from '../claims/claims.ts';
import type { CommitRecord } from '../commits/commit.ts';
import { activation } from '../memories/activation.ts';
import { isTurn } from '../memories/conversations.ts';
import { isFromForge } from '../memories/discussion.ts';
import type { MemoryState } from '../memories/state.ts';
import { titleOfMemory } from '../memories/wording.ts';
import { turnPrior } from './conversations.ts';
import type { Weights } from './weights.ts';

/** What sort of answer the wording of a query asks for. */
export interface QueryIntent {
  readonly why: boolean;
  readonly removal: boolean;
  /** It asks what happened, and not how things are. */
  readonly past: boolean;
  readonly documentation: boolean;
  readonly terms: ReadonlySet<string>;
}
const ABOUT_DOCUMENTATION = /\b(?:docs?|document\w*|readme|tutorial|guide|changelog|faq|examples?)\b/i;

export function intentOf(query: string): QueryIntent {
  return {
    why: /\b(?:why|reason|how come)\b/i.test(query),
    removal: speaksOfRemoval(query),
    past: /\b(?:did|was|were|when|used to|no longer|any ?more)\b/i.test(query),
    documentation: ABOUT_DOCUMENTATION.test(query),
    terms: termsOf(query),
  };
}

export const takesOut = (memory: MemoryState): boolean =>
  memory.kind === 'rejected' || speaksOfRemoval(titleOfMemory(memory));

/** 1 for a commit that says it takes something out, and up to 1 more for the share of its lines that are removals. */
function removal(memory: MemoryState, commit: CommitRecord | undefined): number {
  const lines = (side: 'added' | 'removed'): number =>
    commit?.files.reduce((sum, file) => sum + (file[side] ?? 0), 0) ?? 0;
  return Number(takesOut(memory)) + (commit ? lines('removed') / (lines('added') + lines('removed') + 5) : 0.4);
}

function onlyDocuments({ files }: CommitRecord): boolean {
  return files.length > 0 && files.every(({ path }) => ['doc', 'changelog'].includes(fileRole(path)));
}

/** The tree tells how things are. It seldom tells what went, and its tests and changelog only echo its code and commits. */
function passagePrior({ source, text }: MemoryState, length: number, intent: QueryIntent, weights: Weights): number {
  const role = fileRole(source.path ?? '');
  return (
    weights.passage +
    weights.thorough * Math.log(1 + length) +
    weights.asked * Number(intent.why && !intent.removal && !intent.past) +
    (weights.reasoned * Math.min(rationaleStrength(text), 3)) / 3 -
    weights.secondHand * Number(role === 'test' || role === 'changelog')
  );
}

/** A description or an issue stands for its change as a message does. A comment is one voice, and a stranger's counts least. */
function forgePrior(
  { source, text, kind }: MemoryState,
  length: number,
  intent: QueryIntent,
  weights: Weights,
): number {
  const isAside = kind !== 'rejected' && source.about !== 'description' && source.about !== 'issue';
  const doubts =
    Number(isAside) +
    Number(isAside && source.role === 'outsider') +
    Number(kind !== 'rejected' && source.unmerged === true);
  return (
    weights.forge +
    weights.thorough * Math.log(1 + length) +
    weights.explains * Number(intent.why && rationaleStrength(text) > 1) -
    weights.aside * doubts
  );
}

/** How likely a memory is to be the answer, among many that match about as well. */
export function prior(
  memory: MemoryState,
  commit: CommitRecord | undefined,
  length: number,
  intent: QueryIntent,
  weights: Weights,
): number {
  if (isTurn(memory)) return turnPrior(memory, weights);
  if (isFromForge(memory)) return forgePrior(memory, length, intent, weights);
  if (memory.passage) return passagePrior(memory, length, intent, weights);
  const secondHand = [
    memory.noise,
    commit && commit.parents.length > 1,
    commit && !intent.documentation && onlyDocuments(commit),
  ];
  // A note was written in order to be found, so it is never behind a commit for being brief.
  const written = commit ? length : Math.max(length, 100);
  return (
    weights.thorough * Math.log(1 + written) +
    weights.explains * Number(intent.why && Boolean(memory.reason)) +
    (intent.removal ? weights.removal * removal(memory, commit) : 0) +
    weights.closesIssue * Number(!commit || /(?:#|\bgh-?|\bissue ?)\d/i.test(commit.message)) -
    weights.secondHand * secondHand.filter(Boolean).length
  );
}

const OUTDATED = { active: 0, stale: 1, superseded: 1, abandoned: 2 } as const;

/** Small enough to decide only between near ties. */
export function liveliness(memory: MemoryState, now: number, weights: Weights): number {
  return (
    weights.activation * Math.min(Math.max(activation(memory, now), -5), 3) - weights.outdated * OUTDATED[memory.status]
  );
}

/** Whether its diff gave up the very thing that the query names. */
export function gaveUpWhatIsAsked(store: Store, memory: MemoryState, { terms }: QueryIntent): boolean {
  return standingClaims(store, memory.id).some(({ what, dependency }) =>
    [what, dependency ?? ''].map(subjectTerms).some((named) => named.size > 0 && overlap(named, terms, 'first') === 1),
  );
}
