import { parseMessage, parseTitle } from './message.ts';
import { subjectTerms } from './naming.ts';

/** What a commit says that it gives up. */
export interface Claim {
  readonly verb: 'replace' | 'remove' | 'undo' | 'restore';
  /** The words that name it, with any that narrow it down. Empty in "switch to X". */
  readonly thing: string;
  /** What takes its place. */
  readonly substitute?: string;
  /** The words may mean something else, as "don't retry" may, so the diff must show more. */
  readonly hint?: boolean;
}

export interface Claims {
  readonly title: string;
  readonly claim?: Claim;
  /** Commits that it says it reverts: by id, pull request (`#12`) or title. */
  readonly reverts: readonly string[];
  /** It reverts only a part, or mentions the revert in passing. */
  readonly partly: boolean;
  /** Commits that it blames for a fault. */
  readonly blames: readonly string[];
}

const REMOVE = String.raw`(?:remov(?:e[sd]?|ing|al of)|drop(?:s|ped|ping)?|delet(?:e[sd]?|ing)|rm|kill(?:s|ed)?|ditch(?:ed)?|retire[sd]?|abandon(?:ed)?|goodbye|(?:get|got|getting) rid of|rip(?:ped)? out|stop(?:ped)? using|no longer use|(?:do not|don['’]t) use|(?:move|migrate|switch)d? (?:away from|off(?: of)?))`;
const SWITCH = String.raw`(?:switch|migrat|mov|chang|convert|transition)\w*`;
const LEAD = String.raw`^(?:\w+ly |just |now |we |also )?`;

const PATTERNS: readonly (readonly [Claim['verb'], RegExp])[] = (
  [
    ['replace', String.raw`${LEAD}(?:replac|swap)\w* (?:out )?(?<thing>.+?) (?:with|by|for|->) (?<substitute>.+)`],
    [
      'replace',
      String.raw`${LEAD}(?:${REMOVE}|deprecate and remove) (?<thing>.+?),? (?:in favou?r of|and (?:use|switch to)|(?<=(?:drop|ditch|abandon)\w* \S+ )(?<!support |code |tests? )for (?=\S+$)(?!now)|(?<=, )use) ?(?<substitute>.+)`,
    ],
    [
      'replace',
      String.raw`${LEAD}(?!mov\w+ (?!from))${SWITCH} (?:\S+ ){0,4}?(?:away )?from (?<thing>.+?) to (?<substitute>.+)`,
    ],
    ['replace', String.raw`${LEAD}(?!mov\w+ (?!to))${SWITCH} (?:\S+ ){0,4}?to (?<substitute>.+?) from (?<thing>.+)`],
    [
      'replace',
      String.raw`${LEAD}(?:(?:us|prefer|adopt|switch\w* to)\w* )(?<substitute>.+?),? (?:instead of|rather than|in place of|over|to replace) (?<thing>.+)`,
    ],
    [
      'replace',
      String.raw`^(?<substitute>.+?),? (?:instead of|rather than|in place of|replaces|to replace) (?<thing>.+)`,
    ],
    ['restore', String.raw`${LEAD}(?:revert|undo)\w* (?:the )?(?:removal of (?<thing>.+)|(?<subject>.+) removal$)`],
    [
      'undo',
      String.raw`${LEAD}(?:revert(?:s|ed|ing)?|undo(?:es)?|back(?:ed)? out|roll(?:ed)? ?back) (?!to\b|back\b)(?<thing>.+)`,
    ],
    ['undo', String.raw`^un-?(?<thing>(?:deprecat|pin|vendor|skip)\w* .+)`],
    ['remove', String.raw`${LEAD}${REMOVE}:? (?<thing>.+)`],
    [
      'remove',
      String.raw`^(?<thing>[^,;]+?),? (?:is |are |now |will be )*(?:obsolete|removed|dropped|gone|discontinued)\b`,
    ],
    ['remove', String.raw`[,;.] (?:so )?${REMOVE} (?<thing>.+)`],
    ['replace', String.raw`${LEAD}(?:switch|migrat)\w* (?:\S+ ){0,3}?to (?<substitute>.+)`],
  ] as const
).map(([verb, source]) => [verb, new RegExp(source, 'i')]);

const HINTS: readonly (readonly [Claim['verb'], RegExp])[] = (
  [
    [
      'restore',
      String.raw`${LEAD}(?:restor\w+|reinstat\w+|re-?(?:add|enabl|introduc|allow)\w*|(?:bring|put|add)\w* back|(?:go|revert|switch|chang|mov)\w* back to|revert\w* to|back to) (?<thing>.+)`,
    ],
    ['restore', String.raw`^(?!fix)(?<thing>.+) (?:again|back)\.?$`],
    ['remove', String.raw`${LEAD}(?:disabl\w+|stop\w*|no longer|do not|don['’]t|turn\w* off) (?<thing>.+)`],
    ['replace', String.raw`${LEAD}(?:us(?:e|ing)|adopt\w*|(?:mov|port|convert)\w* (?:\S+ ){0,3}?to) (?<substitute>.+)`],
  ] as const
).map(([verb, source]) => [verb, new RegExp(source, 'i')]);

/** Tidying up gives up no choice. */
const TIDYING =
  /^(?:(?:an?|the|some|more|all|another) )*(?:\w+ )?(?:\w+ imports|duplicat\w*|redundant|trailing|extra\w*|stray|spurious|superfluous|leftovers?|left-over|accidental\w*|empty|double|typos?|white ?spaces?|blank|commented|debug\w*|dead|broken links?|mentions?|references?|refs?|comments?|todos?|fixmes?|imports?|notes?|warnings?)\b/i;
const REASON =
  /,? (?:because|since|so that|as it|as they|due to|to (?:avoid|fix|prevent|reduce|make))\b.*| [-–—] .*|[:;] .*|\. .*/i;

function claimIn(words: string, patterns = PATTERNS): Claim | undefined {
  for (const [verb, pattern] of patterns) {
    const groups = pattern.exec(words)?.groups;
    if (!groups) continue;
    // In "drop the deprecated option: --fast", the name follows the colon.
    const named = (groups.thing ?? groups.subject ?? '')
      .replace(/^[\w ]+(?=: )/, (sort) => (subjectTerms(sort).size > 0 ? sort : ''))
      .replace(/^: /, '');
    const thing = named.replace(REASON, '').replace(/\.$/, '');
    return TIDYING.test(thing) ? undefined : { verb, thing, substitute: groups.substitute?.replace(REASON, '') };
  }
  return undefined;
}

function hintIn(words: string): Claim | undefined {
  const claim = claimIn(words, HINTS);
  return claim && { ...claim, hint: true };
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
  /re(?:mov|plac|vert|tire|appl|gress)|drop|delet|\brm\b|kill|ditch|abandon|goodbye|rid of|rip|\bus(?:e|ing)\b|swap|switch|migrat| from |instead|rather|place of|prefer|\bun|back|obsolete|gone|discontinued|introduced|caused|broke|Fixes:|move|restor|reinstat|re-?(?:add|enabl|allow)|again|disabl|stop|no longer|do(?: no|n['’])t|turn|adopt|port|convert/i;

/** A title without its "[BREAKING]", its bullet or its "Fix #12:". */
export function withoutLabels(title: string): string {
  return title.replace(
    /^(?:\[[^\]]{1,20}\]:? ?|(?:(?:fix(?:e[sd])?|close[sd]?|issue|refs?) )?#\d+[:,.]? (?:- )?|[^\p{L}\p{N}`"#]+)+| \[[^\]]{1,20}\](?=:)/giu,
    '',
  );
}

/** Reads what a commit message says about earlier commits. It decides nothing: the diff has to bear it out. */
export function readClaims(message: string): Claims | undefined {
  const text = message.slice(0, 4_000);
  if (!CUE.test(text)) return undefined;
  const title = (/^Merge/.test(text) ? parseMessage(text).title.text : (text.split('\n', 1)[0] ?? '')).slice(0, 300);
  const { type, words } = parseTitle(withoutLabels(title));
  const plain = parseTitle(words).words;
  const references = (pattern: RegExp): string[] => [...new Set([...text.matchAll(pattern)].map(([, id = '']) => id))];
  const quoted = /^(?:revert|reapply):? ["“](.+)["”]/i.exec(plain)?.[1] ?? (type === 'revert' ? words : undefined);
  const named = references(REVERTS);
  const byId = named.filter((reference) => !reference.startsWith('#'));
  const reverts = [...(byId.length > 0 ? byId : named), ...(quoted ? [quoted.replace(/^"|"$/g, '')] : [])];
  const claim = type === 'revert' ? { verb: 'undo' as const, thing: words } : (claimIn(plain) ?? hintIn(plain));
  const announced =
    type === 'revert' || /^(?:revert|reapply|undo|back)/i.test(plain) || /^This reverts commit/m.test(text);
  const partly = PARTLY.test(text) || !announced || /^\* Revert "/m.test(text);
  return { title, claim, reverts, partly, blames: references(BLAMES) };
}
