import { sentimentOf, soundsLikeFix } from '../../text/cues.ts';
import { hasSubjectAndVerb, isOrder, mainClause } from '../../text/sentence-form.ts';
import { firstSentence, sentencesOf } from '../../text/sentences.ts';

/** An account begins with who or when. */
const TELLS = /^(?:the|an?|my|our|i|we|it|they|some|every|when|after|if|since)\b/i;
/** An order can begin with when, too: "After a restart, resume the upload." */
const CIRCUMSTANCE = /^(?:when\w*|after|before|if|on|in|for|during) [^,]+, /i;

/** Whether a task tells of something that goes wrong, and does not only order or name some work. */
export function reportsFault(task: string): boolean {
  const opening = firstSentence(task);
  if (soundsLikeFix(opening)) return true;
  if (isOrder(opening.replace(CIRCUMSTANCE, ''))) return false;
  const clause = mainClause(opening);
  return (
    sentencesOf(task).length > 1 ||
    TELLS.test(clause) ||
    hasSubjectAndVerb(clause) ||
    sentimentOf(clause) === 'negative'
  );
}
