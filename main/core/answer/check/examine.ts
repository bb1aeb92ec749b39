import { LIMITS } from '../../../../shared/limits.ts';
import { queryTerms } from '../../../../shared/terms.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { claimsOf } from '../../records/claims/claims.ts';
import { isChore, isNote } from '../../records/memories/quality.ts';
import { withoutRepeats } from '../../records/memories/repeats.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { rank } from '../../records/search/rank.ts';
import type { Candidate } from '../../records/search/signals.ts';
import { usageIn, type Usage } from '../../records/search/usage.ts';
import { WEIGHTS } from '../../records/search/weights.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { findConflicts } from './check.ts';
import { rulesOf } from './constraints.ts';
import { removed, undone } from './deliberate.ts';
import { matchConstraint } from './match-constraint.ts';
import { matchRejectedPath } from './match-rejected.ts';
import { closeness, inQuotes, type Conflict, type Match } from './match.ts';
import { stepsOf, type Step } from './plan.ts';
import { rejectedByTitle, rejectedPathsOf, type RejectedPath } from './rejected-paths.ts';

const STEPS_SEARCHED = 4;
const PLAN_WEIGHTS = { ...WEIGHTS, removal: 0, saysRemoval: 0, claim: 0, activation: 0 };
/** A match is close when its similarity and its share of the step's words add up to this. A paraphrase has only the first. */
const CLOSE = { retired: 1.05, paraphrase: 0.6, precedent: 0.9 };

const RULES_OUT =
  /^(?:no|never|do not|don['’]t|avoid) |\bwe (?:never|do not|don['’]t) |\b(?:must|should) (?:not|never) /i;

async function candidatesFor(
  core: Core,
  projects: readonly string[] | null,
  text: string,
  keywordsOnly: boolean,
): Promise<Candidate[]> {
  if (queryTerms(text).length === 0) return [];
  const query = { text: text.slice(0, LIMITS.query), filter: { projects }, limit: 10, passages: true } as const;
  const { candidates, passages } = await rank(
    core,
    { ...query, mode: keywordsOnly ? 'keyword' : 'hybrid' },
    PLAN_WEIGHTS,
  );
  return [candidates, passages?.candidates ?? []].flatMap((sort) =>
    sort.toSorted((a, b) => b.score - a.score).slice(0, 5),
  );
}

const isMet = (match: Match | undefined): boolean =>
  match !== undefined && match.strength() >= 1 && !match.isCleared?.();

const follows = ({ proposes }: Step, { remedy }: RejectedPath): boolean =>
  remedy.size > 0 && overlap(new Set(remedy.keys()), new Set(proposes.keys()), 'first') >= 0.5;

/** What a revert took out is often described only in its explanation, and a note's dead end in other words than the plan's. */
function isGivenUp(store: Store, step: Step, { memory, similarity = 0 }: Candidate): boolean {
  const tookBack = claimsOf(store, memory.id).some(({ how, holds }) => how === 'reverted' && holds !== false);
  const paths =
    memory.status === 'active' && (tookBack || memory.kind === 'rejected') ? rejectedPathsOf(store, memory) : [];
  const wanted = new Set(step.proposes.keys());
  if (paths.some((path) => follows(step, path)) || (!tookBack && paths.length === 0)) return false;
  if (isNote(memory)) return similarity >= CLOSE.paraphrase;
  const describesIt = (sentence: string): boolean => overlap(wanted, termsOf(sentence), 'first') >= 0.7;
  return wanted.size >= 4 && sentencesOf(memory.reason ?? '').some(describesIt);
}

/** A comment or a page that is close to the step, and forbids it: "We never retry a charge", "not alpine: sharp crashes". */
function forbiddenBy(step: Step, { memory }: Candidate): Conflict[] {
  if (!memory.passage || memory.source.path === undefined || isChore(memory)) return [];
  const isComment = memory.source.type === 'comment';
  // The other "cannot" and "do not" of a page describe, and lay nothing down.
  const sentences = sentencesOf(memory.text)
    .map((sentence) => (isComment ? sentence.replace(/^not /i, 'No ') : sentence))
    .filter((sentence) => RULES_OUT.test(sentence));
  const rules = rulesOf({
    ...memory,
    kind: 'constraint',
    origin: 'document',
    text: sentences.map((sentence) => sentence.replace(/: .*/, '.')).join('\n\n'),
  });
  return rules
    .filter((rule) => rule.type === 'forbidden' && isMet(matchConstraint(rule, step, false)))
    .map(({ phrase }) => ({ memory, why: `Rules out ${inQuotes(phrase)}.` }));
}

/** The step describes a commit that was later replaced, in other words than its title's. */
function redoes(store: Store, step: Step, candidate: Candidate): Conflict[] {
  if (candidate.memory.status !== 'superseded' || closeness(candidate) < CLOSE.retired) return [];
  return rejectedPathsOf(store, candidate.memory)
    .filter((path) => !follows(step, path))
    .map(({ memory, phrase }) => ({ memory, why: `Gave up ${inQuotes(phrase)}.` }));
}

function quotedAgainst(store: Store, usage: Usage, step: Step, { memory }: Candidate): Conflict[] {
  return rejectedByTitle(store, memory)
    .filter((path) => isMet(matchRejectedPath(usage, path, step, false)))
    .map(({ phrase }) => ({ memory, why: `Says that it did away with ${inQuotes(phrase)}.` }));
}

async function conflictOf(core: Core, usage: Usage, step: Step, candidates: readonly Candidate[]): Promise<Conflict[]> {
  const { store } = core;
  if (step.removes) return removed(step.removes, candidates);
  if (step.isSideWork) return [];
  const best = candidates.slice(0, 3).find((one) => isGivenUp(store, step, one));
  if (best) return [{ memory: best.memory, why: 'The plan is close to what this gave up.' }];
  const found = [
    ...candidates.slice(0, 1).flatMap((one) => redoes(store, step, one)),
    ...candidates.flatMap((one) => [...forbiddenBy(step, one), ...quotedAgainst(store, usage, step, one)]),
  ];
  return found.length > 0 ? found.slice(0, 1) : undone(core, step, candidates);
}

/** All that a plan in words runs into, and the past changes that are most like it. The plan must be redacted. */
export async function examine(
  core: Core,
  projects: readonly string[] | null,
  plan: string,
  keywordsOnly = false,
): Promise<{ conflicts: Conflict[]; similar: StoredMemory[]; note?: string }> {
  const usage = usageIn(core.store, projects);
  const { conflicts, note } = await findConflicts(core, projects, plan, keywordsOnly, usage);
  const steps = stepsOf(plan).sort((a, b) => Number(Boolean(b.removes)) - Number(Boolean(a.removes)));
  const similar: Candidate[] = [];
  for (const step of steps.slice(0, STEPS_SEARCHED)) {
    const candidates = await candidatesFor(core, projects, step.removes ?? step.text, keywordsOnly);
    conflicts.push(...(await conflictOf(core, usage, step, candidates)));
    similar.push(...candidates.filter((one) => one.memory.primary && closeness(one) >= CLOSE.precedent));
  }
  const distinct = withoutRepeats(similar.sort((a, b) => b.score - a.score));
  // The sections of one decision record are one warning.
  const isFirstOfItsRecord = (
    { memory: { source, passage } }: Conflict,
    i: number,
    all: readonly Conflict[],
  ): boolean =>
    source.type !== 'document' ||
    passage !== undefined ||
    all.findIndex(({ memory }) => memory.source.path === source.path) === i;
  return {
    conflicts: withoutRepeats(conflicts).filter(isFirstOfItsRecord),
    similar: distinct.map(({ memory }) => memory),
    note,
  };
}
