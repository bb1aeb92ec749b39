import { readChoice, REMOVES } from '../../text/choices.ts';
import { startsWithAction } from '../../text/sentence-form.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { inWordsOf, rewordingsOf, type Rewording } from '../../text/synonyms.ts';
import { keywordsOf, type Terms } from '../../text/words.ts';

/** One sentence or list item of a plan. */
export interface Step {
  readonly text: string;
  /** The words for what it would do, without those for what it would avoid or take out. */
  readonly proposes: Terms;
  readonly avoids: Terms;
  /** It tests, measures, documents or mends something, which is not to bring that thing in. */
  readonly isSideWork: boolean;
  /** What it takes out, if that is all that it does. */
  readonly removes?: string;
  /** What it says that it does without, while it does something else. */
  readonly forgoes?: string;
  readonly rewordings: readonly Rewording[];
  /** The one number that it arrives at. */
  readonly number?: number;
}

const MAX_STEPS = 200;
const STEP_LENGTH = 600;

const CLAUSE_END = String.raw`(?=[,;:]| (?:and|but|so|because|since|then|in favou?r of|by|with|to|when|while) |$)`;
/** A further thing in a list, "and AppVeyor" or "and the old cache", where "and use Docker" is another deed. */
const LISTED = new RegExp(
  String.raw`(?:, | and )(?:and )?(?:(?:the|an?|its|our|their|all) (?:[\w.-]+ ){0,2}?)?([\w@/-]+(?:\.\w+)*)(?=[,;:]|\.?$| (?:and|or|by|from|because|since|so) )`,
  'gi',
);
const AVOIDED = new RegExp(
  String.raw`\b(?:instead of|rather than|away from|off of|without|remov(?:e|ing)|drop(?:ping)?|delet(?:e|ing)|avoid(?:ing)?|stop(?:ping)?|get rid of|skip(?:ping)?|bypass(?:ing)?|disabl(?:e|ing)|turn off|shut down|cancel|uninstall|retire|(?<!why )not(?! (?:only|just))|never|don['’]t|won['’]t|no longer) .+?${CLAUSE_END}`,
  'gi',
);
const SIDE_WORK =
  /^(?:(?:let['’]?s|i['’]ll|we['’]ll|i will|we will|please|then|also) )*(?:document|describe|explain|mention|measure|benchmark|profile|test|fix|(?:add|write|extend|update|improve) (?:\S+ ){0,3}?(?:tests?|cases|benchmarks?|docs|documentation|docstrings?|comments?|annotations|instructions|messages?)\b)/i;

const TAKES_OUT = new RegExp(
  String.raw`^(?:(?:let['’]?s|i['’]ll|we['’]ll|i will|we will|we can|please|then|also|just|simplify\b.{0,40}? by) )*(?:${REMOVES}|take out|strip(?: out)?|disabl(?:e|ing)|turn off|stop|undo|revert) (.+?)(?=[,;] | (?:because|since|as it|so that|to (?:simplify|save|make|speed|reduce|cut))\b|\.?$)`,
  'i',
);

const FORGOES = new RegExp(
  String.raw`\b(?:without|with no|skip(?:ping)?|bypass(?:ing)?|no longer|instead of|rather than|and (?:not|never|don['’]t)) (.+?)${CLAUSE_END}`,
  'i',
);

/** "From 10 to 25" arrives at 25. With more numbers than that, there is no telling. */
function numberIn(text: string): number | undefined {
  const [number, ...more] = text.replace(/\bfrom \d\S*/, '').match(/(?<![\w.#])\d+(?:\.\d+)?(?![\w.]*\d)/g) ?? [];
  return number && more.length === 0 ? Number(number) : undefined;
}

/** With "or" between the things of a list, what is said of the first is read as said of them all. */
const withListsJoined = (text: string): string =>
  text.replace(LISTED, (item, noun: string) =>
    startsWithAction(noun) && !/ (?:the|an?|its|our|their|all) /i.test(item)
      ? item
      : item.replace(/^(?:, | and )(?:and )?/i, ' or '),
  );

function readStep(text: string, rewordings: readonly Rewording[]): Step {
  const old = readChoice(text)?.old.split(/ (?:for|in) |,/, 1)[0] ?? '';
  const rest = withListsJoined(old ? text.replace(old, ',') : text);
  return {
    text,
    proposes: keywordsOf(rest.replace(AVOIDED, ' ')),
    avoids: keywordsOf([old, ...(rest.match(AVOIDED) ?? [])].join(' ')),
    isSideWork: SIDE_WORK.test(text),
    removes: TAKES_OUT.exec(text)?.[1],
    forgoes: FORGOES.exec(text)?.[1]?.replace(/\.$/, ''),
    rewordings,
    number: numberIn(text),
  };
}

/** A step as the author of a phrase would have put it. */
export function asWorded(step: Step, phrase: string): Step {
  const text = inWordsOf(phrase, step.text, step.rewordings);
  return text === step.text ? step : readStep(text, []);
}

export function stepsOf(plan: string): Step[] {
  return sentencesOf(plan.replace(/^[ \t]*#+ |^[ \t]*(?=\p{Lu})/gmu, '- '))
    .flatMap((sentence) => sentence.match(new RegExp(`.{1,${STEP_LENGTH}}(?= |$)`, 'g')) ?? [])
    .map((text) => readStep(text, rewordingsOf(text)))
    .filter(({ proposes, avoids }) => proposes.size + avoids.size > 0)
    .slice(0, MAX_STEPS);
}
