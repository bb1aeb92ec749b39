import { LIMITS } from '../../../../shared/limits.ts';
import { queryTerms } from '../../../../shared/terms.ts';
import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { claimsOf } from '../../records/claims/claims.ts';
import { isChore, isNote, isServable } from '../../records/memories/quality.ts';
import { withoutRepeats } from '../../records/memories/repeats.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { takesOut } from '../../records/search/priors.ts';
import { rank, type Candidate } from '../../records/search/rank.ts';
import { WEIGHTS } from '../../records/search/weights.ts';
import { rationaleStrength, soundsLikeFix, WARNING } from '../../text/cues.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { findConflicts } from './check.ts';
import { rulesOf, type Rule } from './constraints.ts';
import { inQuotes } from './match.ts';
import { numberIn, stepsOf, type Step } from './plan.ts';
import { rejectedPathsOf } from './rejected-paths.ts';

type Conflict = Readonly<{ memory: StoredMemory; why: string }>;

const STEPS_SEARCHED = 4;
const PLAN_WEIGHTS = { ...WEIGHTS, removal: 0, claim: 0, activation: 0 };
/** A match is close when its similarity and its share of the step's words add up to this. A paraphrase has only the first. */
const CLOSE = { removal: 1.05, paraphrase: 0.6, precedent: 0.9 };

const RULES_OUT =
  /^(?:no|never|do not|don['’]t|avoid) |\bwe (?:never|do not|don['’]t) |\b(?:must|should) (?:not|never) /i;

/** What a line of code assigns to, or what follows the verb of a title such as "Lower the pool size to 10". */
const SETS = /(\w+(?=["']? *(?:=|: ) *\d)|(?<=^(?:\S+: )?\w+ ).+?(?= (?:from|to) \d))/;

const closeness = ({ similarity, literal }: Candidate): number => (similarity ?? literal * 0.5) + literal;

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

/** It still stands, and says why something is there. */
function isPutThere(memory: StoredMemory): boolean {
  const { passage, source, text, reason, status, title = '' } = memory;
  if (status !== 'active' || !isServable(memory) || isChore(memory)) return false;
  if (passage)
    return (
      source.type === 'comment' &&
      (rationaleStrength(text) >= 2 || WARNING.test(text) || /[=:] *\d/.test(source.code ?? ''))
    );
  return !takesOut(memory) && (Boolean(reason) || soundsLikeFix(title) || source.type === 'manual');
}

/** What a revert took out is often described only in its explanation, and a note's dead end in other words than the plan's. */
function isGivenUp(store: Store, { proposes }: Step, { memory, similarity = 0 }: Candidate): boolean {
  const tookBack = claimsOf(store, memory.id).some(({ how, holds }) => how === 'reverted' && holds !== false);
  const paths =
    memory.status === 'active' && (tookBack || memory.kind === 'rejected') ? rejectedPathsOf(store, memory) : [];
  const wanted = new Set(proposes.keys());
  const follows = paths.some(
    ({ remedy }) => remedy.size > 0 && overlap(new Set(remedy.keys()), wanted, 'first') >= 0.5,
  );
  if (follows || (!tookBack && paths.length === 0)) return false;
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
  const proposed = new Set(step.proposes.keys());
  const isMet = ({ type, parts }: Rule): boolean =>
    type === 'forbidden' &&
    parts.length > 0 &&
    parts.every((part) => overlap(new Set(part.keys()), proposed, 'first') >= 0.6);
  return rules
    .filter(isMet)
    .slice(0, 1)
    .map(({ phrase }) => ({ memory, why: `Rules out ${inQuotes(phrase)}.` }));
}

/** The step gives another number to what an explained commit set, or to a setting under a comment. */
function retunes({ number, text }: Step, { memory }: Candidate): Conflict[] {
  const setting = (memory.passage ? memory.source.code : memory.title) ?? '';
  const [subject, set] = [termsOf(setting.match(SETS)?.[1] ?? ''), numberIn(setting)];
  if (number === undefined || set === undefined || number === set || subject.size === 0) return [];
  if (!isPutThere(memory) || overlap(subject, termsOf(text), 'first') < 1) return [];
  return [{ memory, why: `The plan changes a value that was set to ${set} for this reason.` }];
}

function conflictOf({ store }: Core, step: Step, candidates: readonly Candidate[]): Conflict[] {
  if (step.removes) {
    const best = candidates.find((one) => isPutThere(one.memory) && closeness(one) >= CLOSE.removal);
    return best ? [{ memory: best.memory, why: 'The plan takes out what was put there for this reason.' }] : [];
  }
  if (step.isSideWork) return [];
  const best = candidates.slice(0, 3).find((one) => isGivenUp(store, step, one));
  if (best) return [{ memory: best.memory, why: 'The plan is close to what this gave up.' }];
  return candidates.flatMap((one) => [...forbiddenBy(step, one), ...retunes(step, one)]).slice(0, 1);
}

/** All that a plan in words runs into, and the past changes that are most like it. The plan must be redacted. */
export async function examine(
  core: Core,
  projects: readonly string[] | null,
  plan: string,
  keywordsOnly = false,
): Promise<{ conflicts: Conflict[]; similar: StoredMemory[]; note?: string }> {
  const { conflicts, note } = await findConflicts(core, projects, plan, keywordsOnly);
  const steps = stepsOf(plan).sort((a, b) => Number(Boolean(b.removes)) - Number(Boolean(a.removes)));
  const similar: Candidate[] = [];
  for (const step of steps.slice(0, STEPS_SEARCHED)) {
    const candidates = await candidatesFor(core, projects, step.removes ?? step.text, keywordsOnly);
    conflicts.push(...conflictOf(core, step, candidates));
    similar.push(
      ...candidates.filter((one) => one.memory.primary && !one.memory.noise && closeness(one) >= CLOSE.precedent),
    );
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
