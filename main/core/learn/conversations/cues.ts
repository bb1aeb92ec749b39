import type { Kind } from '../../../../shared/memory.ts';
import { alternativeIn } from '../../text/choices.ts';
import { causeClause, rationaleStrength, statesProblem } from '../../text/cues.ts';

const any = (...phrases: string[]): RegExp => new RegExp(`\\b(?:${phrases.join('|')})(?![\\w-])`, 'i');
const NOT = String.raw`(?:n['’]?t| not)`;
const WILL = String.raw`(?:['’]ll|(?<=\bi)ll| will|['’]?m gonna|['’]re gonna|['’]m going to| am going to|['’]re going to)`;

const GAVE_UP = any(
  String.raw`dead[ -]end|(?:gave|giving|given|give) up on|(?:i|we)(?:['’]ve| have|['’]re| are|['’]m)? abandon(?:ed|ing)|scrapp(?:ed|ing)|rule[ds]? out(?! (?:[\w-]+ ){0,3}(?:problem|issue|bug|cause)s?\b)|decided (?:against|not to)|(?:that['’]s|is|are) out(?= ?(?:[,.:;—–]|because|since|then|$))|off the table`,
  String.raw`(?:was|is|to be) (?:a|the) (?:non-starter|no-go|mistake|bust|(?:poor|bad|wrong) (?:fit|idea|call|choice|tool))|(?:was|is)${NOT} (?:an option|a good fit|worth it)|did${NOT} (?:pan|work) out|(?:scrap|abandon|ditch|forget) (?:the|that|this) [\w -]{1,40} (?:approach|idea)`,
);
const TRIED = any(
  String.raw`(?:i|we)(?:['’]ve| have| had| also| already| first| just)* (?:tried|tested|attempted|experimented with)(?! it (?:on|out|locally))|^(?:already )?tried|gave [\w -]{1,40} a (?:shot|try|go)|(?:spent|wasted|burned) [\w ]{1,20} (?:on|trying)`,
);
/** A way that was only weighed, or was in use once. It counts with a verdict in the same sentence. */
const WEIGHED = any(
  String.raw`(?:i|we)(?:['’]ve| have| had| also| already)* (?:looked (?:at|into)|considered|evaluated|benchmarked|prototyped|thought about)|(?:my|our|the) (?:first|original|initial) (?:idea|plan|attempt)`,
);
/** The subject is a way of doing something, not a thing that is broken. */
const APPROACH =
  /\b(?:approach|idea|attempt|strategy|experiment|workaround)\b|^(?!(?:some|no|any|every)thing|during|string|running|looking|checking)[a-z]{2,}ing\b/i;
const FAILED = any(
  String.raw`(?<!^(?:please )?)(?:did|does|do|wo|will|is)${NOT} (?:going to )?(?:work|help|solve|scale|fly|fix|survive|cut it)|made (?:\w+ ){1,3}(?:worse|slower)`,
  'made no difference|no (?:luck|good|dice)|failed(?! to)|backfired|fell (?:over|apart)|not viable',
);
const DROPPED = any(
  String.raw`(?:revert|roll|back(?=ed|ing| it out)|ripp?|dropp?|ditch|scrap)(?:ed|ing)? (?:it|that|this|them|back|out)|(?:^|(?:went|going|switch(?:ed|ing)) )back to`,
  String.raw`(?:^|let['’]s )(?:forget|ditch|scrap|drop the [\w -]{1,40} (?:approach|idea))|not (?:try|do|go) (?:that|this|there) again`,
);
/** "Forget X, it does Y": in speech a comma stands for "because". */
const DISMISSES = /^(?:let['’]s )?(?:forget|ditch|scrap) (?!it\b|that\b|what\b)[^,:]{3,60}[,:](?: \S+){4}/i;
/** An assistant that is about to find out has left nothing open, and given nothing up. */
export const LOOKS_INTO = any(
  String.raw`(?:let me|i['’]ll|i will|i['’]m)(?: \w+)? (?:check|look|search|read|list|grep|run|inspect|investigat|find|verify|see|trac|dig)\w*`,
);
const BUG_REPORT = any(String.raw`(?:got|get|getting|see|seeing) (?:\w+ ){0,2}errors?|can you|any ideas?`);

const NO_TASK = String.raw`(?! (?:be|see|talk|know|have (?:a|to go)|head|call it|stop|continue|pick|like|rather|prefer|say|grab|leave|go|eat|sleep|bed|log off|sign off|wrap|look at (?:it|this|that))\b)`;
const INTENDS = any(
  String.raw`(?:i|we)(?:${WILL}|['’]d| (?:still |also |really )?(?:need to|have to|gotta|should|must|plan to|owe))${NO_TASK}`,
  String.raw`^(?:still |also )?(?:gonna|gotta|going to|need to|have to|will)${NO_TASK}`,
);
/** Work that outlasts the conversation, unlike "I'll check" or "I'll try that now". */
const UNDERTAKES = any(
  String.raw`i${WILL} (?:also )?(?:add|write|update|document|fix|remove|migrate|send|file|open|follow up|clean up|rotate|backfill|email|refactor|make sure)(?!.*\b(?:now|real quick|first|meanwhile)\b)`,
);
const PROMISES = any(
  String.raw`remind me to|(?:(?:i|we)(?:['’]ve)? |^)(?:promised|committed to)|(?:i|we) promise|^(?:todo|action item|follow-up|note to self)(?=:)|(?:don['’]t|do not) let me forget`,
  String.raw`(?:i|we) (?:still (?:need|have) to|(?:still )?owe)|let['’]s (?:come back to|revisit)|(?:i|we) (?:need to|have to|must|should) remember to|(?:that|this|it)(?:['’]s| is) on me`,
);
const ON_A_DATE = any(
  String.raw`tomorrow|tmrw|tonight|(?:once|as soon as) (?!you\b|it\b|that\b|this\b)(?:the )?\w+ (?:repl|confirm|approv|answer|sign|get)\w+|(?:next|this) (?:week|sprint|month|release|session)|(?:by|on|before|until|next) (?:the end of|end of|eod|\w+day|\d)|(?:in|for|as) a (?:follow-?up|separate|later)`,
  String.raw`(?:before|after|once) (?:the |we |it |this )?(?:[\w.]+ ){0,2}(?:release|launch|ships?|merges?|merged|lands|deploy|freeze|demo|go(?:es)? live|cut-?over|rollout|migration)`,
);
const SOME_DAY = any('later|eventually|at some point|afterwards');

const LEFT_OPEN = any(
  String.raw`open question|(?:remains?|still|is|it['’]s) (?:unclear|unknown|undecided|unresolved|unexplained|a mystery)|unanswered|still not clear|not clear to me|to be decided|tbd`,
  String.raw`(?:(?:have|has)${NOT}|never) (?:yet )?(?:decided|figured out|worked out|made up (?:my|our) minds?)|(?:need|have|yet) to (?:figure out|find out|work out|decide) (?:why|whether|if|which|who)`,
  String.raw`still (?:do${NOT} (?:know|understand|get)|not sure|unsure|(?:have )?no idea|can['’]?t (?:tell|explain|figure))|no(?:body| one) (?:knows|can (?:tell|explain|say))`,
);
const WONDERS = any(
  String.raw`(?:what|thing|part|bit) (?:i|we) (?:still )?(?:ca|do)${NOT} (?:explain|understand|get|know|figure out|work out) is|beats me|(?:back and forth|torn|on the fence|undecided|in two minds) (?:on|about|between)`,
  String.raw`^(?:i |i['’]m |we |we['’]re )?(?:have )?(?:not sure|unsure|no (?:idea|clue)|do${NOT} know|do${NOT} (?:understand|get)(?= why)|can(?:not|['’]?t) (?:figure out|work out|explain|decide)|unclear) (?:yet |is )?(?:why|whether)(?! you\b)`,
);
export const UNSURE = any(
  String.raw`not sure|do${NOT} know|(?:ca|can|could)${NOT} (?:tell|say|determine|answer|work out|find out)|cannot (?:tell|say|determine|answer)|unclear|no way to (?:know|tell)|open question|leave (?:that|it|this) open|(?:that|it) depends|your call|hard to say|need(?:s)? (?:more )?(?:data|investigation)`,
  String.raw`ca${NOT} see|cannot see|(?:do${NOT} have|no) (?:access|visibility)|only guess|(?:have|need) to (?:ask|check with)|a question for|nothing in the \w+ (?:that )?(?:says|shows|tells)`,
);
export const RESOLVES = any(
  String.raw`because|root cause|turn(?:s|ed) out|figured (?:it )?out|the (?:answer|reason|cause) is|caused by|found (?:it|the)|^yes|^no`,
);
export const DEFERS = any('(?:need|have) to (?:ask|check with|think|find out)|park (?:it|that|this)|no idea|not sure');
export const REQUEST =
  /^(?:can|could|would|will|did|do|are|have) you\b|^(?:can|could) we\b|^(?:what(?:['’]s| is) next|anything|ready|ok)/i;
export const ATTEMPT = any(String.raw`(?:let['’]s|let me|i['’]ll|we could|can you|please) try|^try|trying`);

const DECIDED = any(
  String.raw`(?:we|i)(?:['’]ve| have)? (?:decided|settled on|agreed)|^decision(?=:)|(?:let['’]s|we['’]ll|we will|we['’]re|i['’]m|i['’]ll) (?:go|going|stick|sticking) with`,
);
const CHOOSES = any(
  String.raw`(?:let['’]s|we${WILL}|we should|^) ?(?:use|keep|switch to|move to|store|go with|stick with)`,
);
const PROPOSES =
  /^let['’]s (?!not worry|try|see|check|look|start|run|wrap|call|leave|just|test|add|adjust|update|move on|do\b)/i;
const CHOSE = any('(?:i|we) (?:chose|went with|opted for|picked|switched to)');
const PREFERS = any(
  String.raw`i(?: really| always| much| generally| strongly)? (?:prefer|hate|dislike|can['’]t stand)|i['’]d (?:always )?rather|my preference|i (?:always|never) (?:want|use|write)`,
  String.raw`from now on|going forward|^(?:please )?(?:always|never(?! (?:mind|seen|heard|had|been|thought|knew|saw|used|tried|noticed)\b))|(?:don['’]t|do not) ever|^please (?:don['’]t|do not|stop) us(?:e|ing)|i (?:don['’]t|do not) like`,
);
const RULE = any(
  String.raw`must(?! (?:have|be (?:an?|the|some\w*|missing|wrong|why|\w+ing)\b|take (?:forever|ages)))(?<!^(?:(?:it|that|you) )?must)|(?:we|you) (?:can(?:not|['’]t)|may not) (?:ever )?(?:use|change|upgrade|drop|break|store|log)|not allowed to`,
);
const LESSON = any('turn(?:s|ed) out|root cause (?:is|was)|the (?:gotcha|catch) (?:is|was)|^gotcha|beware|watch out');
const PLAIN_KINDS: readonly (readonly [Kind, RegExp])[] = [
  ['principle', any('rule of thumb|as a (?:rule|principle)|(?:my|our) (?:principle|philosophy) is')],
  ['pattern', any('(?:our|the) convention (?:here )?is|by convention|^we always')],
  [
    'relationship',
    /\b(?!It|This|That|The|Which|Who)[A-Z][a-z]+ (?:owns|maintains|is (?:responsible for|in charge of)) /,
  ],
  ['skill', any(String.raw`i (?:just |finally )?learn(?:ed|t) how|my first time (?:using|writing|with)`)],
  ['moment', any('we (?:finally|just) (?:shipped|launched|released|went live)')],
  ['fact', any('^(?:fyi|for the record|for future reference|remember that|keep in mind)')],
];

export const givesReason = (text: string): boolean =>
  rationaleStrength(text.replace(FAILED, '').replace(GAVE_UP, '')) >= 2;
export const tellsOutcome = (sentence: string): boolean => FAILED.test(sentence) || givesReason(sentence);

/** `next` is the sentence after it, where the outcome of an attempt is often told. */
function isDeadEnd(sentence: string, next: string): boolean {
  if (GAVE_UP.test(sentence)) return true;
  const told = `${sentence} ${next}`;
  if (BUG_REPORT.test(told)) return false;
  const fails = (text: string): boolean => FAILED.test(text) || statesProblem(text);
  if (WEIGHED.test(sentence) && (FAILED.test(sentence) || /\bbut\b|\btoo\b/.test(sentence))) return true;
  if (TRIED.test(sentence)) return fails(told) || DROPPED.test(told) || /(?<!tested.{0,400})\bbut\b/.test(sentence);
  if (DROPPED.test(sentence))
    return fails(sentence) || givesReason(told) || APPROACH.test(sentence) || DISMISSES.test(sentence);
  if (!FAILED.test(sentence)) return false;
  // "The button doesn't work" reports a bug. An approach that "didn't work" says why not.
  const judged = /\b(?:did|wo|will)(?:n| not)/.test(sentence) && givesReason(told);
  return judged || APPROACH.test(sentence) || DROPPED.test(next);
}

/** The kind of memory that a sentence of the user's is, if it is one. */
export function kindOfSentence(sentence: string, next: string): Kind | undefined {
  if (LEFT_OPEN.test(sentence) || WONDERS.test(sentence)) return 'question';
  if (/\?\W*$|^(?:if|maybe|perhaps|suppose|what if)\b/i.test(sentence)) return undefined;
  if (isDeadEnd(sentence, next)) return 'rejected';
  const deferred = ON_A_DATE.test(sentence) || SOME_DAY.test(sentence);
  if ((INTENDS.test(sentence) && deferred) || PROMISES.test(sentence) || UNDERTAKES.test(sentence)) return 'commitment';
  const reasoned = (causeClause(sentence) ?? alternativeIn(sentence)) !== undefined;
  if (CHOSE.test(sentence) && reasoned) return 'decision';
  if (LESSON.test(sentence)) return 'gotcha';
  if (
    DECIDED.test(sentence) ||
    (CHOOSES.test(sentence) && reasoned) ||
    (PROPOSES.test(sentence) && causeClause(sentence))
  )
    return 'decision';
  if (PREFERS.test(sentence)) return 'preference';
  if (RULE.test(sentence)) return 'constraint';
  return PLAIN_KINDS.find(([, cue]) => cue.test(sentence))?.[0];
}
