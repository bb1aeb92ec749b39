import type { Kind } from '../../../../shared/memory.ts';
import { alternativeIn, causeClause, rationaleStrength, statesProblem } from '../../extract/cues.ts';

const any = (...phrases: string[]): RegExp => new RegExp(`\\b(?:${phrases.join('|')})(?![\\w-])`, 'i');
const NOT = String.raw`(?:n['’]?t| not)`;
const WILL = String.raw`(?:['’]ll| will|['’]m going to| am going to|['’]re going to)`;

const GAVE_UP = any(
  String.raw`dead[ -]end|(?:gave|giving|given|give) up on|abandon(?:ed|ing)|scrapp(?:ed|ing)|ruled? out|decided (?:against|not to)|that['’]s out|off the table`,
  String.raw`(?:was|is) a (?:non-starter|no-go|mistake|bust)|did${NOT} (?:pan|work) out|(?:scrap|abandon|ditch|forget) (?:the|that|this) [\w -]{1,40} (?:approach|idea)`,
);
const TRIED = any(
  String.raw`(?:i|we)(?:['’]ve| have| had| also| already| first| just)* (?:tried|attempted|experimented with)|^(?:already )?tried|gave [\w -]{1,40} a (?:shot|try|go)|(?:spent|wasted|burned) [\w ]{1,20} (?:on|trying)`,
);
/** The subject is a way of doing something, not a thing that is broken. */
const APPROACH =
  /\b(?:approach|idea|attempt|strategy|experiment|workaround)\b|^(?!(?:some|no|any|every)thing|during|string|running|looking|checking)[a-z]{2,}ing\b/i;
const FAILED = any(
  String.raw`(?:did|does|do|wo|will|is)${NOT} (?:going to )?(?:work|help|scale|fly|fix|survive|cut it)|made (?:\w+ ){1,3}(?:worse|slower)`,
  'made no difference|no luck|failed|backfired|fell (?:over|apart)|not viable',
);
const DROPPED = any(
  String.raw`(?:revert|roll|back|ripp?|dropp?|ditch|scrap)(?:ed|ing)? (?:it|that|this|them|back|out)|(?:^|(?:went|going|switch(?:ed|ing)) )back to`,
  String.raw`(?:^|let['’]s )(?:forget|ditch|scrap|abandon|drop the [\w -]{1,40} (?:approach|idea))|not (?:try|do|go) (?:that|this|there) again`,
);
/** What an assistant says of a slip that it puts right in the next breath. */
const SLIP = any(
  'let me|(?:to |^)(?:run|read|open|find|grep|search|list|edit)|typo|command|no such file|fixed (?:it|that|now)',
);
const BUG_REPORT = any(String.raw`(?:got|get|getting|see|seeing) (?:\w+ ){0,2}errors?|can you|any ideas?`);

const INTENDS = any(
  String.raw`(?:i|we)(?:${WILL}|['’]d| (?:still |also |really )?(?:need to|have to|should|must|plan to|owe))(?! (?:be|see|talk|know|have (?:a|to go)|head|call it|stop|continue|pick|like|rather|prefer|say))`,
);
/** Work that outlasts the conversation, unlike "I'll check" or "I'll try that now". */
const UNDERTAKES = any(
  String.raw`i${WILL} (?:also )?(?:add|write|update|document|fix|remove|migrate|send|file|open|follow up|clean up|rotate|backfill|email|refactor|make sure)(?!.*\b(?:now|real quick|first|meanwhile)\b)`,
);
const PROMISES = any(
  String.raw`remind me to|(?:i|we)(?:['’]ve)? (?:promised?|committed to)|^(?:todo|action item|follow-up|note to self)(?=:)|(?:don['’]t|do not) let me forget`,
  String.raw`(?:i|we) (?:still (?:need|have) to|(?:still )?owe)|let['’]s (?:come back to|revisit)|(?:i|we) (?:need to|have to|must|should) remember to|(?:that|this|it)(?:['’]s| is) on me`,
);
const ON_A_DATE = any(
  String.raw`tomorrow|tonight|(?:next|this) (?:week|sprint|month|release|session)|(?:by|on|before|until|next) (?:the end of|end of|eod|\w+day|\d)|(?:in|for|as) a (?:follow-?up|separate|later)`,
  String.raw`(?:before|after|once) (?:the |we |it |this )?(?:[\w.]+ ){0,2}(?:release|launch|ships?|merges?|merged|lands|deploy|freeze|demo|go(?:es)? live|cut-?over|rollout|migration)`,
);
const SOME_DAY = any('later|eventually|at some point|afterwards');

const LEFT_OPEN = any(
  String.raw`open question|(?:remains?|still|is|it['’]s) (?:unclear|unknown|undecided|unresolved|unexplained|a mystery)|unanswered|still not clear|not clear to me|to be decided|tbd`,
  String.raw`(?:(?:have|has)${NOT}|never) (?:yet )?(?:decided|figured out|worked out)|(?:need|have|yet) to (?:figure out|find out|work out|decide) (?:why|whether|if|how|what|which|who)`,
  String.raw`still (?:do${NOT} (?:know|understand|get)|not sure|unsure|(?:have )?no idea|can['’]?t (?:tell|explain|figure))|nobody knows`,
);
const WONDERS = any(
  String.raw`(?:not sure|unsure|no idea|do${NOT} (?:know|understand|get)|can(?:not|['’]?t) (?:figure out|work out|explain|decide)|wonder(?:ing)?|unclear) (?:yet |is )?(?:why|whether|if|how|what|which)`,
);
export const UNSURE = any(
  String.raw`not sure|do${NOT} know|(?:ca|can|could)${NOT} (?:tell|say|determine|answer|work out|find out)|cannot (?:tell|say|determine|answer)|unclear|no way to (?:know|tell)|open question|leave (?:that|it|this) open|(?:that|it) depends|your call|hard to say|need(?:s)? (?:more )?(?:data|investigation)`,
);
export const RESOLVES = any(
  String.raw`because|root cause|turn(?:s|ed) out|figured (?:it )?out|the (?:answer|reason|cause) is|caused by|found (?:it|the)|^yes|^no`,
);
export const DEFERS = any('(?:need|have) to (?:ask|check with|think|find out)|park (?:it|that|this)|no idea|not sure');
export const REQUEST = /^(?:can|could|would|will|did|do|are|have) you\b|^(?:what(?:['’]s| is) next|anything|ready|ok)/i;
export const ATTEMPT = any(String.raw`(?:let['’]s|let me|i['’]ll|we could|can you|please) try|^try|trying`);

const DECIDED = any(
  String.raw`(?:we|i)(?:['’]ve| have)? (?:decided|settled on|agreed)|^decision(?=:)|(?:let['’]s|we['’]ll|we will|we['’]re|i['’]m|i['’]ll) (?:go|going|stick|sticking) with`,
);
const CHOOSES = any(
  String.raw`(?:let['’]s|we${WILL}|we should|^) ?(?:use|keep|switch to|move to|store|go with|stick with)`,
);
const CHOSE = any('(?:i|we) (?:chose|went with|opted for|picked|switched to)');
const PREFERS = any(
  String.raw`i(?: really| always| much| generally| strongly)? (?:prefer|hate|dislike|can['’]t stand)|i['’]d (?:always )?rather|my preference|i (?:always|never) (?:want|use|write)`,
  String.raw`from now on|going forward|^(?:please )?(?:always|never(?! mind))|(?:don['’]t|do not) ever|^please (?:don['’]t|do not|stop) us(?:e|ing)|i (?:don['’]t|do not) like`,
);
const RULE = any(
  String.raw`must(?! (?:have|be (?:an?|the|some\w*|missing|wrong|why|doing)\b))|(?:we|you) (?:can(?:not|['’]t)|may not) (?:ever )?(?:use|change|upgrade|drop|break|store|log)|not allowed to`,
);
const LESSON = any('turn(?:s|ed) out|root cause (?:is|was)|the (?:gotcha|catch) (?:is|was)|^gotcha|beware|watch out');
const PLAIN_KINDS: readonly (readonly [Kind, RegExp])[] = [
  ['principle', any('rule of thumb|as a (?:rule|principle)|(?:my|our) (?:principle|philosophy) is')],
  ['pattern', any('(?:our|the) convention (?:here )?is|by convention|we always')],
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
function isDeadEnd(sentence: string, next: string, byUser: boolean): boolean {
  if (GAVE_UP.test(sentence)) return true;
  const told = `${sentence} ${next}`;
  if (byUser ? BUG_REPORT.test(told) : SLIP.test(sentence)) return false;
  const fails = (text: string): boolean => FAILED.test(text) || statesProblem(text);
  if (TRIED.test(sentence)) return fails(told) || DROPPED.test(told) || /\bbut\b/.test(sentence);
  if (DROPPED.test(sentence)) return fails(sentence) || givesReason(told) || APPROACH.test(sentence);
  if (!FAILED.test(sentence)) return false;
  // "The button doesn't work" reports a bug. An approach that "didn't work" says why not.
  const judged = byUser && /\b(?:did|wo|will)(?:n| not)/.test(sentence) && givesReason(told);
  // An assistant's steps fail all day long.
  const aboutApproach = APPROACH.test(sentence) && (byUser || !/\bfailed\b/.test(sentence));
  return judged || aboutApproach || DROPPED.test(next);
}

/** The kind of memory that a sentence of a conversation is, if it is one. An assistant is believed on less. */
export function kindOfSentence(sentence: string, next: string, byUser: boolean): Kind | undefined {
  if (LEFT_OPEN.test(sentence) || (byUser && WONDERS.test(sentence))) return 'question';
  if (sentence.endsWith('?') || /^(?:if|maybe|perhaps|suppose|what if)\b/i.test(sentence)) return undefined;
  if (isDeadEnd(sentence, next, byUser)) return 'rejected';
  const promises = PROMISES.test(sentence) || UNDERTAKES.test(sentence);
  const deferred = ON_A_DATE.test(sentence) || (byUser && SOME_DAY.test(sentence));
  if ((INTENDS.test(sentence) && deferred) || (byUser && promises)) return 'commitment';
  const reasoned = (causeClause(sentence) ?? alternativeIn(sentence)) !== undefined;
  if (CHOSE.test(sentence) && reasoned) return 'decision';
  if (LESSON.test(sentence) && (byUser || statesProblem(sentence) || /root cause/i.test(sentence))) return 'gotcha';
  if (!byUser) return undefined;
  if (DECIDED.test(sentence) || (CHOOSES.test(sentence) && reasoned)) return 'decision';
  if (PREFERS.test(sentence)) return 'preference';
  if (RULE.test(sentence)) return 'constraint';
  return PLAIN_KINDS.find(([, cue]) => cue.test(sentence))?.[0];
}
