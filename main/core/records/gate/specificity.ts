import { namesOf } from '../../text/names.ts';
import { isFiller, stemSet, stemsOf } from '../../text/words.ts';
import type { Objection } from './candidate.ts';
/** Words that could be said of any change to any project. */
const VAGUE = stemSet(`
  adjust anything approach bad best better bug careful clean cleaner cleanup code codebase commit correct correctly decide
  detail different doing done earlier easier enhance ensure error everything fast faster feature file fine follow function
  functionality general good great handle help here important improve issue keep kept less limitation logic look made
  maintainable many method minor misc modify much nice nicer ok okay old overall performance practice previous problem
  project proper properly quality readable refactor reliable remove resolve right robust see several simpler simplify small
  solution something stuff sure system tried tweak user various well wrong yes`);

/** An opening word that points at something outside the text. */
const DANGLING =
  /^(?:(?:but|and|so|also|then|however),? )?(?:it|its|they|them|their|he|she|such|(?:this|that|these|those)(?= (?:is|are|was|were|has|have|had|will|would|should|can|could|may|might|must|do|did|also|one|way|change|commit|approach|\w+(?:s|ed))\b|['’]s)|the (?:above|former|latter|following))\b/i;

export function leansOnContext(sentence: string): boolean {
  return DANGLING.test(sentence);
}

export function specificWords(text: string): string[] {
  return [...new Set(stemsOf(text))].filter((word) => !isFiller(word) && !VAGUE.has(word));
}

/** A memory names its subject and stands alone. */
export function checkSpecificity(text: string, minimum: number): Objection | undefined {
  const specific = specificWords(text).length;
  if (specific < minimum) return { rule: 'specificity', reason: 'it is too vague: it names no subject.' };
  // "This project uses…" and "It is safe to call…" open alike, but go on to name things.
  if (leansOnContext(text) && namesOf(text).length === 0 && specific < 2 * minimum) {
    return { rule: 'specificity', reason: 'it refers to something that it does not name.' };
  }
  return undefined;
}
