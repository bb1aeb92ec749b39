import type { Sentiment } from '../../../shared/memory.ts';
import { isRevert } from './title.ts';

const any = (...phrases: string[]): RegExp => new RegExp(`\\b(?:${phrases.join('|')})(?![\\w-])`, 'i');

const NOT = String.raw`(?:n['’]t|not| not)`;

/** Words that introduce a reason outright. What follows them is the reason. */
const CAUSE = any(
  'because',
  String.raw`since(?! (?:v?\d|then|version|commit|the (?:last|beginning|start)))`,
  'due to',
  'so that',
  String.raw`so (?:we|it|they|you|users|the|a|an|people|there|its|this)(?: \w+){0,3} (?:can|cannot|could|will|would|do|does|is|are|\w+n['’]t|no longer|never|always|stays?|survives?|gets?|works?|keeps?)`,
  'in order to',
  '(?<!^)otherwise',
  String.raw`as (?:it|they|this|that|we|these|there)(?:['’]s| (?:is|are|was|were|has|have|do|does|can|cannot|will|would|may|\w+n['’]t|no|\w+s))`,
  'the (?:main |only |primary )?(?:reason|motivation|goal|purpose|intent|idea|point|rationale) (?:is|was|for|here|of|being|behind)',
  '(?:reason|why|rationale|motivation):',
  String.raw`(?<!(?:how|way|ways|option|flag|ability|able|try|trying|need|needs|want|going|have|has) )to (?:avoid|prevent|ensure|reduce|allow|improve|fix|solve|address|ease|facilitate|comply|conform|mitigate|get rid of|cut|be (?:more|consistent|able|safe|compatible)|simplify|speed up|work around|stop|save|keep|protect|guard|silence|eliminate|minimi[sz]e|preserve|let|help|make (?:it|sure|them|things|the \w+ (?:more|less|\w+er)))`,
  String.raw`for (?:better|faster|easier|(?:backwards? )?compatibility|consistency|performance|security|safety|speed|clarity|readability|simplicity)`,
  "porque|ya que|para (?:evitar|que)|pois|devido a|debido a|parce que?|afin d[e']|pour éviter|weil|damit|wegen|omdat|zodat|perché|poiché|ponieważ",
);
const CAUSE_OTHER_SCRIPTS =
  /因为|因為|由于|由於|为了|為了|以免|避免|导致|導致|ため|ので|原因|때문|위해|потому что|так как|чтобы|из-за/i;

/** A consequence: the sentence, or the one before it, holds the reason. */
const CONSEQUENCE = any(
  '^otherwise|therefore|hence|thus|as a result|consequently|(?:that|this|which) is why|that way|this way|for this reason',
  String.raw`(?<=[,;] |^)so(?! (?:far|much|many|long))`,
  String.raw`(?:this|which|that|it|doing so)(?: (?:change|commit|patch|also|will|should|would|now|in turn|then))* (?:allows?|avoids?|prevents?|ensures?|enables?|lets?|makes?|means?|reduces?|improves?|simplifies|helps?|saves?|permits?|eliminates?|speeds? up|keeps?|gives?|guarantees?)`,
  String.raw`(?<=, )(?:allowing|avoiding|preventing|ensuring|making|reducing|causing|leading|resulting|leaving)`,
);

/** Something was wrong. */
const PROBLEM = any(
  'caus(?:es?|ed|ing)|(?:leads?|led|leading) to|result(?:s|ed|ing)? in|ends? up|ended up',
  'crash(?:es|ed|ing)?|panic(?:s|ked)?|segfault(?:s|ed)?|deadlock(?:s|ed)?|hangs?|hung|leak(?:s|ed|ing)?|overflow(?:s|ed)?|corrupt(?:s|ed|ion)?|races?|flaky|regress(?:ed|ion)',
  'fail(?:s|ed|ing|ures?)?|br(?:eaks?|oke|oken|eakage)|incorrect(?:ly)?|wrong(?:ly)?|silently|accidentally|mistakenly|erroneous(?:ly)?|unexpected(?:ly)?|spurious(?:ly)?',
  `(?:does|did|do|would|could|can|ca|wo|was|were|is|are)${NOT}(?: \\w+)? (?:work|handle|support|scale|compile|build|exist|match|possible|safe|compatible|able|available|enough)(?:ed|ing)?`,
  'too (?:slow|many|much|big|large|long|small|low|high|strict|expensive|complex|early|late|noisy|heavy)|slow(?:er|ly|down)?|expensive|wasteful|overhead|bottleneck',
  'confus(?:ing|ion|ed|es)|misleading|error-prone|fragile|brittle|unreliable|inconsistent|ambiguous|annoying|surprising|hard(?:er)? to|difficult|impossible|unsafe|insecure|vulnerab(?:le|ility)',
  '(?:the|a|one) (?:problem|issue|bug) (?:is|was|where|with|here|in which)|unfortunately|turn(?:s|ed) out|lost|twice|timed out',
);

/** Something is no longer wanted, or another way is better. */
const JUDGEMENT = any(
  `no longer|any ?more|(?:is|are|was|were|been)(?: \\w+)? (?:unused|unnecessary|redundant|obsolete|deprecated|unmaintained|useless|pointless|dead|end.of.life|EOL)|(?:is|are|was|were)${NOT} (?:needed|used|necessary|required|maintained|useful|worth)|never (?:\\w+ed|read|set|run)|no (?:need|point|reason)`,
  String.raw`faster|quicker|simpler|safer|cleaner|clearer|cheaper|smaller|lighter|easier|better|nicer|(?:more|less) (?:\w+(?:ble|ent|ive|ate|ust|ful|ic|cit|ure)|memory|code|work)|useful|handy|convenient|helpful|harmless|good idea|\d+(?:\.\d+)? ?(?:%|x|times)`,
  String.raw`(?:we|users?|people|they|i|you)(?: \w+)? (?:need|want|expect)(?:s|ed)?|(?:is|are) (?:needed|necessary|required)|requires|in preparation|makes? (?:no |more )?sense`,
);

/** A value word. Alone it is a hint ("remove the unused flag"), and with any other sign a reason. */
const VALUE = any(
  'unused|unneeded|unnecessar(?:y|ily)|redundant|obsolete|outdated|stale|useless|needless(?:ly)?|superfluous|duplicat(?:ed|ion|es?)|superseded|dead|legacy|wast(?:e[sd]?|ing)',
  'bogus|bugg?y?|bugs|bad(?:ly)?|weird|odd|ugly|messy|awkward|invalid|missing|harmful|dangerous|risky?|problem(?:s|atic)?|issues?|warnings?|complain(?:s|ts?|ing)?|worse|poor|complicat(?:ed|es)|complexity',
  'proper(?:ly)?|correct(?:ly|ness)?|consisten(?:t|tly|cy)|clean(?:s|ed)?[ -]?ups?|simplif(?:y|ies|ied|ication)|improve(?:s|d|ments?)?|optimi[sz](?:ed?|es|ations?)|performance|efficient(?:ly)?|benefits?|safe(?:ly|ty)?|good|important',
  'fix(?:es|ed|ing)?|solves?|avoid(?:s|ing)?|prevents?|ensures?|make sure|reduces?|never|not always|needed|needs?|necessary|should',
);

/** How things stood before, which is how most reasons begin. */
const BACKGROUND = any(
  'previously|currently|formerly|used to|until now|before this|at the moment|without (?:this|it)|now that|however|but',
);

/** How strongly a sentence gives a reason: 0 is not at all, 2 or more is a stated reason. */
export function rationaleStrength(sentence: string): number {
  const cause = CAUSE.test(sentence) || CAUSE_OTHER_SCRIPTS.test(sentence);
  const scores = [cause ? 3 : 0, CONSEQUENCE.test(sentence) ? 2 : 0, PROBLEM.test(sentence) ? 2 : 0];
  return scores.reduce(
    (sum, score) => sum + score,
    (JUDGEMENT.test(sentence) ? 2 : 0) + (BACKGROUND.test(sentence) ? 1 : 0) + (VALUE.test(sentence) ? 1 : 0),
  );
}

/** The reason inside a sentence that says both what and why: "… to avoid a race". */
export function causeClause(sentence: string): string | undefined {
  const at = CAUSE.exec(sentence)?.index;
  if (at !== undefined) return sentence.slice(at).split(' ').length >= 3 ? sentence.slice(at) : undefined;
  return CAUSE_OTHER_SCRIPTS.test(sentence) ? sentence : undefined;
}

/** Whether a sentence gives a reason or passes a judgement, however faintly. */
export const statesRationale = (sentence: string): boolean => rationaleStrength(sentence) > 1 || VALUE.test(sentence);

export const statesProblem = (sentence: string): boolean => PROBLEM.test(sentence);

/** A named failure together with when or where it happens: "a deadlock when two workers exit". */
export const SYMPTOM = new RegExp(
  String.raw`\b(?:crash|panic|segfault|deadlock|livelock|hang|leak|overflow|underflow|corruption|race|race condition|regression|infinite (?:loop|recursion)|data loss|npe|oom|xss|injection|\w*exception|\w+error|failure|time-?out)(?:e?s)? (?:when|if|while|after|during|on|in|with|caused|that|from|for) \S+ \S.*|\b(?:error|bug|issue|problem)s? (?:when|where|that|which|if) \S+ \S+ \S.*`,
  'i',
);

export const TRADEOFF = any(
  'trade-?offs?|downsides?|drawbacks?|at the (?:cost|expense|price) of|in exchange|the (?:cost|catch|price) is|disadvantages?|on the other hand',
);

export const REJECTED = any(
  String.raw`(?:i|we)(?:['’]ve| have| had| also| first| initially| originally| briefly)* (?:tried|considered|experimented with|attempted|evaluated|looked (?:at|into) using|thought about)`,
  String.raw`^(?:also )?(?:tried|considered)|decided (?:against|not to)|gave up on|ruled out|(?:was|were) rejected (?:because|as|since)`,
  '(?:an|one|another|the) (?:alternative|other option|other approach) (?:would|was|is)|(?:first|initial|previous|earlier) attempt',
);

export const CONSTRAINT = any(
  String.raw`must(?:n['’]t)?(?! have (?:been|\w+ed|\w+en))|(?:should|can|may) never|never ever`,
  String.raw`(?<=^|[:;,.] |so )(?:never|do not|don['’]t) (?:ever )?(?:call|use|remove|change|edit|reorder|rename|upgrade|log|store|commit|retry|run|touch|import|rely|add|send|expose|delete|write|put|cache)`,
);

export const PATTERN = any(
  'from now on|going forward|by convention|(?:the|our) convention|as a rule|rule of thumb|standardi[sz]e on',
  String.raw`(?<=^|[:;,.] |so |we |should )always (?:use|call|wrap|validate|run|check|pass|prefer|return|write|keep|retry|set|store|send|log|go|add|close)`,
  String.raw`(?:use|validate|wrap|run|route|handle) (?:every|each) \w+|(?:consistently|everywhere|throughout the code\w*)(?=[.,]|$)`,
);

export const WARNING = any(
  'beware|watch out|be careful|gotcha|caveat|pitfall|footgun|turn(?:s|ed) out|surprisingly|work-?around|works? around|subtle|quirk',
);

const FIX = any('fix(?:e[sd]|ing)?|bug(?:fix)?|hotfix|work-?around|work around|regression|prevent|corrige|behebe?');
export const soundsLikeFix = (text: string): boolean => FIX.test(text) || /修复|修正|исправ/i.test(text);

const GAIN = any(
  'add(?:s|ed)?|feat|support|improve[sd]?|faster|speed up|simplif(?:y|ies|ied)|enable|introduce|implement|optimi[sz]e[sd]?|better|cleaner',
);

export function sentimentOf(text: string): Sentiment {
  if (soundsLikeFix(text) || isRevert(text) || PROBLEM.test(text)) return 'negative';
  return GAIN.test(text) ? 'positive' : 'neutral';
}
