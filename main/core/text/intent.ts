import { readChoice, REMOVES } from './choices.ts';
import { isClutter } from './chores.ts';
import { withoutReason } from './clauses.ts';
import { titleOf } from './message.ts';
import { subjectTerms } from './naming.ts';
import { parseTitle, revertDepth, revertedIn } from './title.ts';

/** What a commit says that it gives up. */
export interface Intent {
  readonly verb: 'replace' | 'remove' | 'undo' | 'restore';
  /** The words that name it, with any that narrow it down. Empty in "switch to X". */
  readonly thing: string;
  /** What takes its place. */
  readonly substitute?: string;
  /** The use that changes hands: "sessions" in "move sessions from Redis to Postgres". */
  readonly subject?: string;
  /** The words may mean something else, as "don't retry" may, so the diff must show more. */
  readonly hint?: boolean;
}

export interface Allusions {
  readonly title: string;
  readonly intent?: Intent;
  /** Commits that it says it reverts: by id, pull request (`#12`) or title. */
  readonly reverts: readonly string[];
  /** It reverts only a part, or mentions the revert in passing. */
  readonly partly: boolean;
  /** Commits that it blames for a fault. */
  readonly blames: readonly string[];
}
const LEAD = String.raw`^(?:\w+ly |just |now |we |also )?`;

type Forms = readonly (readonly [Intent['verb'], RegExp])[];
const form = (verb: Intent['verb'], source: string): Forms[number] => [verb, new RegExp(source, 'i')];

const PLAIN: Forms = [
  form('undo', String.raw`^un-?(?<thing>(?:deprecat|pin|vendor|skip)\w* .+)`),
  form('remove', String.raw`${LEAD}${REMOVES}:? (?<thing>.+)`),
  form(
    'remove',
    String.raw`(?:^|\. )(?<thing>(?:[^,;.]|\.\S)+?),? (?:is |are |now |will be )*(?:obsolete|removed|dropped|gone|discontinued)\b`,
  ),
  form('remove', String.raw`[,;.] (?:so )?${REMOVES} (?<thing>.+)`),
];
const HINTS: Forms = [
  form(
    'restore',
    String.raw`${LEAD}(?:restor\w+|reinstat\w+|re-?(?:add|enabl|introduc|allow)\w*|(?:bring|put|add)\w* back|(?:go|revert|switch|chang|mov)\w* back to|(?:switch|chang)\w* back|revert\w* to|back to) (?<thing>.+)`,
  ),
  form('restore', String.raw`^(?!fix)(?<thing>.+) (?:again|back)\.?$`),
  form('remove', String.raw`${LEAD}(?:disabl\w+|stop\w*|no longer|do not|don['’]t|turn\w* off) (?<thing>.+)`),
  form('replace', String.raw`${LEAD}(?:us(?:e|ing)|adopt\w*) (?<substitute>.+)`),
];

function matchForm(words: string, forms: Forms, hint?: true): Intent | undefined {
  for (const [verb, pattern] of forms) {
    const groups = pattern.exec(words)?.groups;
    if (!groups) continue;
    // In "drop the deprecated option: --fast", the name follows the colon.
    const thing = (groups.thing ?? '').replace(/^([\w ]+): /, (all, sort: string) =>
      subjectTerms(sort).size > 0 ? all : '',
    );
    return {
      verb,
      thing: withoutReason(thing),
      substitute: groups.substitute && withoutReason(groups.substitute),
      hint,
    };
  }
  return undefined;
}

function intentOfClause(title: string): Intent | undefined {
  const { words } = parseTitle(parseTitle(title).words);
  const reverted = revertedIn(title);
  if (reverted !== undefined) {
    const restored = /^(?:the )?(?:removal of (.+)|(.+) removal$)/i.exec(reverted)?.slice(1).find(Boolean);
    return { verb: restored ? 'restore' : 'undo', thing: withoutReason(restored ?? parseTitle(reverted).words) };
  }
  const choice = readChoice(words);
  const replacing = choice && {
    verb: 'replace' as const,
    thing: choice.old,
    substitute: choice.chosen,
    subject: choice.subject,
    hint: choice.doubtful,
  };
  return (
    (choice?.old ? replacing : undefined) ??
    matchForm(words, PLAIN) ??
    (choice?.doubtful || / back to /.test(words) ? undefined : replacing) ??
    matchForm(words, HINTS, true) ??
    replacing
  );
}

/** What a title says that it gives up. It decides nothing: the diff has to bear it out. */
export function intentOfTitle(title: string): Intent | undefined {
  const intent = intentOfClause(title);
  return intent && !isClutter(intent.thing) ? intent : undefined;
}

/** The part of the product that a title opens with, where it has several words: "Release job - undo the retry". */
const AREA = /^(?:[\w./`-]+ ){0,3}[\w./`-]+(?::| [-–—]) (?=\w)/;
const ASIDE: Forms = [form('remove', String.raw`(?: and| &| \+|,? also| \((?:also|and)) ${REMOVES} (?<thing>[^()]+)`)];
/** Someone chose these, so they are no clutter even once they are "unnecessary" or "outdated". */
const STOPGAP = /\b(?:work-?arounds?|hacks?|shims?|fallbacks?|(?:monkey-?)?patch(?:es)?|backports?|compat\w*|pins?)\b/i;

/** The same from anywhere in the title, for a reader who has the diff at hand. */
function intentAnywhere(title: string): Intent | undefined {
  const { words } = parseTitle(title);
  const intent =
    intentOfClause(title) ??
    (AREA.test(words) ? intentOfClause(words.replace(AREA, '')) : undefined) ??
    matchForm(words, ASIDE, true);
  return intent && (!isClutter(intent.thing) || STOPGAP.test(intent.thing)) ? intent : undefined;
}

const REFERENCE = String.raw`(?:commit |PR |pull request |change(?:set)? )?(\b[0-9a-f]{7,64}\b|#\d+)`;
const REVERTS = new RegExp(String.raw`\b(?:revert(?:s|ed|ing)?|undo(?:es)?|back(?:s|ed)? out)\s+${REFERENCE}`, 'gi');
const BLAMES = new RegExp(
  String.raw`(?:\b(?:regress\w+|bug|broke\w*|breakage|crash|issue|problem)\b[^.\n]{0,40}\b(?:introduced|caused|from|since)(?:\s+(?:in|by|with))?|\b(?:broken|regressed)\s+(?:in|by)|^Fixes:(?= [0-9a-f]))\s+${REFERENCE}`,
  'gim',
);
const PARTLY =
  /\bpart(?:ial(?:ly)?|ly|s? of)\b[^.\n]{0,20}\brevert|\brevert\w*\s+(?:\w+ )?(?:parts?|some|most|half) of\b|\brevert\w*[^.\n]{0,60}\b(?:partially|partly|in part)\b/i;
const CUE =
  /re(?:mov|plac|vert|tire|appl|gress)|drop|delet|\brm\b|kill|ditch|eliminat|abandon|goodbye|rid of|rip|\bus(?:e|ing)\b|swap|switch|migrat| from |instead|rather|place of|prefer|\bun|back|obsolete|gone|discontinued|introduced|caused|broke|Fixes:|move|restor|reinstat|re-?(?:add|enabl|allow)|again|disabl|stop|no longer|do(?: no|n['’])t|turn|adopt|port|convert/i;

/** Reads what a commit message says about earlier commits. */
export function readAllusions(message: string): Allusions | undefined {
  const text = message.slice(0, 4_000);
  if (!CUE.test(text)) return undefined;
  const title = titleOf(text).slice(0, 300);
  const references = (pattern: RegExp): string[] => [...new Set([...text.matchAll(pattern)].map(([, id = '']) => id))];
  const quoted =
    /^reapply:? ["“](.+)["”]/i.exec(title)?.[1] ??
    (/["“]|^revert(?:\(.*\))?: /i.test(title) ? revertedIn(title) : undefined);
  const named = references(REVERTS);
  const byId = named.filter((reference) => !reference.startsWith('#'));
  const reverts = [...(byId.length > 0 ? byId : named), ...(quoted ? [quoted] : [])];
  const announced = revertDepth(title) > 0 || /^This reverts commit/m.test(text);
  const partly = PARTLY.test(text) || !announced || /^\* Revert "/m.test(text);
  return { title, intent: intentAnywhere(title), reverts, partly, blames: references(BLAMES) };
}

/** The ids of the commits that a message says it reverts. */
export const revertedIds = (message: string): string[] =>
  [...message.matchAll(REVERTS)].flatMap(([, reference = '']) => (reference.startsWith('#') ? [] : reference));
