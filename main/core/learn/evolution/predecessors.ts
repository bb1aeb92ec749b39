import { isSource } from '../../text/file-roles.ts';
import type { Intent } from '../../text/intent.ts';
import { adopts, chooses, headOf, objectOf, partsOf, purposeOf, subjectTerms } from '../../text/naming.ts';
import { technologiesInText } from '../../text/technologies.ts';
import { overlap, termsOf } from '../../text/words.ts';
import { lineageOf, remember, type Change, type Predecessor } from './change.ts';
import { formerChoices } from './former.ts';
import type { Past } from './history.ts';
import { furtherProofsFor, proofsFor } from './proofs.ts';
import { gatherSignals, vanishes, type Signals } from './signals.ts';

const MOST_FURTHER = 4;
const RULES = { replace: 'replacement', remove: 'removal', undo: 'revert', restore: 'revert' } as const;

/** "Use Docker for the sandbox", then "replace Docker with E2B", needs no line in common. */
function isPlainChoice(
  { commit }: Change,
  { title, named, namedHead, object }: Signals,
  { verb, thing }: Intent,
): boolean {
  const technologies = technologiesInText(headOf(thing));
  const isPackage = commit.dependencies.some(
    ({ name, change }) => change === 'removed' && overlap(subjectTerms(headOf(thing)), termsOf(name), 'first') === 1,
  );
  const isName = isPackage || technologies.length > 0 || /^\p{Lu}\w+(?: \w+)?$/u.test(headOf(thing));
  const chosen = technologiesInText(objectOf(title));
  if (!isName || !chooses(title) || !technologies.every((tag) => chosen.includes(tag))) return false;
  return verb === 'replace' ? namedHead >= 0.5 && object >= 0.3 : verb === 'remove' && named >= 0.9 && object >= 0.45;
}

/** Whether two titles could be about the same place: "for CI" is not "in the sandbox". */
function samePurpose({ commit, message, intent }: Change, { title, sharesFile }: Signals): boolean {
  const [then, now] = [purposeOf(title), intent?.subject ? subjectTerms(intent.subject) : purposeOf(commit.title)];
  const around = subjectTerms(`${message.slice(0, 1_500)} ${commit.files.map(({ path }) => path).join(' ')}`);
  return overlap(then, around) > 0 || (then.size === 0 ? now.size === 0 : now.size === 0 || sharesFile);
}

/** An undoing that leaves some of a commit's source files alone is partial, however many lines it takes out. */
function touchesAllOf(change: Change, past: Past): boolean {
  const paths = new Set(change.commit.files.flatMap(({ path }) => lineageOf(change, path).names));
  return past.files.every(({ path, added }) => !added || !isSource(path) || paths.has(path));
}

function score({ title, named, about, taken, deleted, echoed, file, sharesFile }: Signals): number {
  const extras = (adopts(title, false) ? 0.7 : 0) + (file ? 0.5 : 0) + (sharesFile ? 0.3 : 0);
  return named + about + taken + deleted + 0.3 * echoed + extras;
}

function predecessorsOf(change: Change, intent: Intent): Predecessor[] {
  const { commit } = change;
  // "Revert my change" names nothing, but its diff may be enough.
  if (intent.verb !== 'undo' && subjectTerms(intent.thing).size === 0) return [];
  const found = ({ past, title, file, taken }: Signals, sure: boolean): Predecessor => {
    const evidence = { commit: commit.id, file, taken: Math.round(taken * 100) / 100 || undefined };
    return { commit: past, title, rule: RULES[intent.verb], sure, evidence };
  };
  const vanishing = remember((thing: string) => vanishes(change, subjectTerms(headOf(thing))));
  const isVanishing = (): boolean => vanishing(intent.thing);
  const all = gatherSignals(change, intent)
    .map((signals) => ({ ...signals, score: score(signals) }))
    .sort((a, b) => b.score - a.score || a.past.index - b.past.index);
  const of = { change, intent, isVanishing };
  const proven = proofsFor(intent).flatMap((proves) => all.filter((signals) => proves(signals, of)));
  if (proven[0]) {
    // The thing may have been given up once before, and brought in again since.
    const retirer = change.retiredBy(proven[0].past, proven[0].title);
    const best = (retirer && proven.find(({ past }) => past.index < retirer.index)) ?? proven[0];
    const isWhole = ({ past }: Signals): boolean => intent.verb !== 'undo' || touchesAllOf(change, past);
    if (!isWhole(best)) return [found(best, false)];
    const further = all
      .filter((one) => one.past !== best.past && furtherProofsFor(intent).some((proves) => proves(one, of)))
      .filter((one) => isWhole(one) && !change.retiredBy(one.past, one.title));
    return [best, ...further.slice(0, MOST_FURTHER)].map((signals) => found(signals, true));
  }
  if (intent.hint || intent.verb === 'restore') return [];

  const choices = all.filter((signals) => isPlainChoice(change, signals, intent) && samePurpose(change, signals));
  const touched = choices.filter(({ sharesFile }) => sharesFile);
  const likely = touched.length > 0 ? touched : choices;
  const outright =
    intent.verb === 'replace' &&
    (touched.length > 0 || /\b(?:replac|switch|migrat|swap|mov)|in favou?r/i.test(commit.title));
  if (likely.length > 0)
    return likely.slice(0, 3).map((signals) => found(signals, outright && likely.length === 1 && signals.named >= 0.5));
  const doubtful = all.find(
    ({ title, named, about, object, taken }) =>
      named >= 0.9 &&
      about >= 0.5 &&
      object >= 0.3 &&
      (adopts(title, false) ? taken >= 0.1 : adopts(title, true) && taken >= 0.6),
  );
  return doubtful ? [found(doubtful, false)] : [];
}

/** The commits that brought in what this one says it replaces or removes; or, for review, those that may have. */
export function namedPredecessors(change: Change): Predecessor[] {
  const { intent } = change;
  if (!intent) return [];
  if (!intent.thing) return formerChoices(change, intent);
  const whole = predecessorsOf(change, intent);
  const parts = intent.verb === 'undo' || intent.hint ? [] : partsOf(intent.thing);
  const sure = [...whole, ...parts.flatMap((thing) => predecessorsOf(change, { ...intent, thing }))].filter(
    (one) => one.sure,
  );
  return sure.length > 0 ? sure.filter((one, i) => sure.findIndex(({ commit }) => commit === one.commit) === i) : whole;
}
