/** How a turn of a conversation stands to those before it. These order and label turns, and never hide one from search. */

import { statesRationale } from './cues.ts';
import { describesChange } from './sentence-form.ts';

const OPENER = String.raw`^(?:(?:ok(?:ay)?|oh|ah|hm+|well|so|right|wait|ugh|sorry|great|good|thanks|cool)\b[\s,.!:—–-]*)*`;
const opening = (words: string): RegExp => new RegExp(String.raw`${OPENER}(?:${words})(?![\w-])`, 'i');

const REFUSES = opening(
  String.raw`no(?=\s*[,.!:;—–-]|$| (?:way|thanks|we|i|that|don|do not|keep|leave|let))|nope|nah|not (?:that|like that|quite|really)|(?:please )?(?:don['’]?t|do not)(?! forget)|let['’]?s not|(?:i|we)(?:['’]d| would) rather not|(?:i|we) (?:don['’]?t|do not) want|that(?:['’]s| is) (?:wrong|not (?:it|right|what))|that (?:won['’]?t|doesn['’]?t|will not) (?:work|do|fly)|absolutely not|definitely not`,
);
const AMENDS =
  /\b(?:scratch that|strike that|change of plans?|changed (?:my|our) minds?|on second thoughts?|correction|amend\w*|i (?:was wrong|misspoke)|take (?:that|it) back|forget what i said|no longer|any ?more|after all|from now on|supersed\w+|overrul\w+|revis(?:e|ed|ing|ion)|(?:we|i) (?:said|agreed|settled|decided)\b.{0,80}\b(?:but|now)|make (?:it|that) \d)/i;
const CORRECTS = opening('actually|update(?=:)|wait(?=,)');
const TURNS_AWAY = opening(
  String.raw`(?:(?:totally|completely) )?unrelated|separately|(?:a )?(?:different|separate|other|new) (?:topic|thing|question|subject|matter|issue)|on (?:another|a different|an unrelated) (?:note|topic)|by the way|btw|moving on|switching (?:gears|topics?)|off[ -]topic|side (?:note|question)|something else|while (?:you['’]re|we['’]re|i have you)|next(?= up|:)`,
);
const CONTINUES = opening(
  String.raw`and|but|also|plus|except|unless|only|yes|yeah|yep|yup|sure|agreed|exactly|correct|almost|nearly|close|fine|same|both|neither|go with|option \w|one (?:more|last|other) (?:thing|condition|case|detail|catch)|one (?:exception|caveat|catch)|another (?:case|condition|exception)|last(?:ly| thing| one)|finally|back to|that|those|these|they|it|if|when(?! (?:do|does|did|is|are|will|should)\b)|then|otherwise`,
);
const LAYS_DOWN = /\b(?:must|never|always|only|unless|except\w*|exempt|ha(?:s|ve) to|at (?:most|least)|rules?)\b/i;
const PROPOSES =
  /\?|\b(?:could|suggest\w*|propos\w+|recommend\w*|option|how about|i['’](?:d|ll)|i (?:can|would|will)|we (?:can|should)|simplest|let me)\b/i;

const ASKS = opening(
  String.raw`(?:can|could|would|will) (?:you|we)|please|now|let['’]?s|commit|push|run|write|show|look|check|review|create|generate|explain|give(?! up)|put|copy|print`,
);

export const refuses = (turn: string): boolean => REFUSES.test(turn);
/** It takes back or changes something that was said before. */
export const amends = (turn: string): boolean => !turn.endsWith('?') && (AMENDS.test(turn) || CORRECTS.test(turn));
export const turnsAway = (turn: string): boolean => TURNS_AWAY.test(turn);
/** It goes on from the turn before, whose subject it need not name again. */
export const continues = (turn: string): boolean =>
  !turnsAway(turn) && (CONTINUES.test(turn) || refuses(turn) || amends(turn) || LAYS_DOWN.test(turn));
/** It asks for work or for an answer, and so may open a subject. A statement most often stays on the one before. */
export const mayOpen = (turn: string): boolean =>
  turnsAway(turn) || (!continues(turn) && (turn.endsWith('?') || ASKS.test(turn) || describesChange(turn)));
/** It lays something down, objects or explains, and does not only ask for work. */
export const settles = (turn: string): boolean =>
  refuses(turn) || amends(turn) || LAYS_DOWN.test(turn) || statesRationale(turn);
export const proposes = (turn: string): boolean => PROPOSES.test(turn);
export const turnsDown = (reply: string, proposal: string): boolean => refuses(reply) && proposes(proposal);
