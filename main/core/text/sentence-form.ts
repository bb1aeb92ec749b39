// What a sentence is by its grammar, whatever its subject: an account of the change, or a statement about the world.

const VERBS =
  `add adjust align allow apply avoid bring build bump cache call cancel change check clarify clean clear close collapse
  configure consolidate convert copy correct create declare default defer define delete deprecate detect disable document
  drop emit enable enforce enhance ensure escape exclude expand explain export expose extend extract factor fall fix fold follow
  forward generate get give guard handle hide ignore implement import improve include increase initialize inline install
  introduce keep let limit link load lock log make mark match mention merge migrate modify move normalize omit optimize parse pass
  pin polish port prefer prepare preserve prevent print propagate provide put raise read reduce refactor refine register
  reject release rely remove rename reorder replace report require reset resolve respect restore restrict retry return reuse revert
  rework rewrite run send separate set share show simplify skip sort speed split start stop store strip support switch test throw
  tidy treat trim try turn tweak unify update upgrade use validate verify warn wrap write`.split(/\s+/);

const ENDINGS = (verb: string): string[] => {
  const stem = verb.replace(/e$/, '');
  const soft = verb.replace(/([^aeiou])y$/, '$1i');
  const doubled = verb + verb.slice(-1);
  return [verb, `${verb}s`, `${soft}es`, `${soft}ed`, `${stem}ed`, `${stem}ing`, `${doubled}ed`, `${doubled}ing`];
};
const ACTIONS = new Set([
  ...VERBS.flatMap(ENDINGS),
  'made',
  'rewrote',
  'got',
  'kept',
  "don't",
  'do',
  'never',
  'always',
]);

const LEAD_IN =
  /^(?:(?:also|so|and|then|instead|therefore|thus|hence|finally|additionally|while at it|just|simply|only|now|\w+ly|let['’]s|let us|we(?: now| also| just| simply)|this(?: commit| change| patch| pr| series)?(?: also| just| mostly| simply| now| will)?),? ){0,3}/i;
const FINITE =
  /\b(?:is|are|was|were|has|have|had|does|did|can|cannot|could|would|will|may|might|should|must|needs?|seems?|appears?|became|\w+n['’]t|(?:it|that|there)['’]s)\b/i;

/** Whether a text begins with a verb of change, as titles do. */
export function startsWithAction(text: string): boolean {
  return ACTIONS.has(/^[\w']+(?=\s|$)/.exec(text)?.[0].toLowerCase() ?? '');
}

/** "Remove the cache", "This commit removes the cache", "The cache is now removed". */
export function describesChange(sentence: string): boolean {
  const rest = sentence.replace(/^[\w./,() -]{1,40}: /, '').replace(LEAD_IN, '');
  // "Tests are slow" and "Using a map is faster" begin with a verb's form too.
  const isSubject = FINITE.test(
    rest
      .split(' ')
      .slice(1, /^\w+ing /.test(rest) ? 9 : 3)
      .join(' '),
  );
  if (startsWithAction(rest) && !isSubject) return true;
  return /\b(?:(?:is|are|can|will) now|now (?!that)\w+s|(?:has|have) been (?:added|removed|updated|renamed|moved))\b|^(?:this|the) (?:commit|change|patch|pr)\b/i.test(
    sentence,
  );
}

const PAST_OR_PRESENT =
  /^(?:\S+ ){1,6}(?:\w{3,}ed|\w{3,}s|took|made|got|kept|ran|sent|went|left|held|grew|threw|gave|ate|hit) \S+ \S/;
const ASIDE =
  /^(?:see|cc|thanks?|kudos|todo|e\.g|for (?:example|instance|more)|here (?:is|are)|originally reported|(?:i|we)(?:['’]ve| have| also)+ (?:also )?\w+ed|\w+ by @|tested|reported|based on|cherry|backport|no functional|you can|as requested)\b|[:?]$|^\(.*\)$/i;

/** A full clause that is not an account of the change. */
export function isStatement(sentence: string): boolean {
  if (sentence.split(' ').length < 4 || ASIDE.test(sentence) || describesChange(sentence)) return false;
  return FINITE.test(sentence) || PAST_OR_PRESENT.test(sentence);
}

const RECOUNTS =
  /\b(?:was|were|had|did|cannot|\w+n['’]t|not|no|only|must|used to|previously|currently)\b|^(?:(?!(?:is|are|be|been) )\S+ ){1,4}(?:\w{3,}ed|took|got|kept|ran|went|grew|threw|gave|ate) /i;

/** It tells what happened or what is lacking, as the circumstances of a change do: "Redis evicted carts." */
export const recounts = (sentence: string): boolean => RECOUNTS.test(sentence);

const PREPOSITIONS = String.raw`about|according|across|after|as|at|before|behind|between|by|during|for|from|in|inside|instead|into|of|on|over|per|through|to|under|via|with\w*`;
/** Any verb shows by the article after it, which also follows these other words. */
const COMMANDS = new RegExp(
  String.raw`^(?!(?:\w+(?:ing|ed|[^s]s|ly)|${PREPOSITIONS}|wh\w+|how|if|since|once|only|all|both|half|today|yesterday|now) )[a-z-]+ (?:the|an?|all|each|every|our|this|these) `,
  'i',
);
/** A verb looks like a plural or a participle, but an object follows it. */
const TAKES_AN_OBJECT = new RegExp(
  String.raw`^(?:\S+ )+?(?<!\b(?:the|an?|its|their|${PREPOSITIONS}) )[a-z]{2,}(?:[^e ]ed|[^suia ]s) (?!(?:${PREPOSITIONS}|and|or|rather|\w+ing)\b)\S+ \S`,
);

/** "Remove the cache" and "Paginate the list", but neither "Using the cache, it hangs" nor "Export is slow". */
export function isOrder(sentence: string): boolean {
  const rest = sentence.replace(/^(?:[\w./()-]{1,40}: )?(?:please )?/i, '');
  const [first = '', ...next] = rest.toLowerCase().split(' ');
  return COMMANDS.test(rest) || (VERBS.includes(first) && !FINITE.test(next.slice(0, 2).join(' ')));
}

/** A sentence up to where its condition, its purpose or a relative clause begins. */
export const mainClause = (sentence: string): string =>
  sentence.split(/ (?:when\w*|if|unless|while|because|so|that|which|whose|to (?:avoid|prevent|stop)) /, 1)[0] ?? '';

export const hasSubjectAndVerb = (clause: string): boolean =>
  FINITE.test(clause) || / gets? /.test(clause) || TAKES_AN_OBJECT.test(clause);
