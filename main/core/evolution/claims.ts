import { parseMessage, parseTitle } from '../extract/message.ts';

/** What a commit says that it gives up. */
export interface Claim {
  readonly verb: 'replace' | 'remove' | 'undo';
  /** The words that name it, with any that narrow it down. Empty in "switch to X". */
  readonly thing: string;
  /** What takes its place. */
  readonly substitute?: string;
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
      String.raw`${LEAD}(?:${REMOVE}|deprecate and remove) (?<thing>.+?),? (?:in favou?r of|and (?:use|switch to)|for (?=\S+$)(?!now)|(?<=, )use) ?(?<substitute>.+)`,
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

/** Tidying up gives up no choice. */
const TIDYING =
  /^(?:(?:an?|the|some|more|all|another) )*(?:\w+ )?(?:duplicat\w*|redundant|trailing|extra\w*|stray|spurious|superfluous|leftovers?|left-over|accidental\w*|empty|double|typos?|white ?spaces?|blank|commented|debug\w*|dead|broken links?|mentions?|references?|refs?|comments?|todos?|fixmes?|imports?|notes?|warnings?)\b/i;
const REASON =
  /,? (?:because|since|so that|as it|as they|due to|to (?:avoid|fix|prevent|reduce|make))\b.*| [-–—] .*|[:;] .*|\. .*/i;

function claimIn(words: string): Claim | undefined {
  for (const [verb, pattern] of PATTERNS) {
    const groups = pattern.exec(words)?.groups;
    if (!groups) continue;
    const thing = (groups.thing ?? '').replace(REASON, '').replace(/\.$/, '');
    return TIDYING.test(thing) ? undefined : { verb, thing, substitute: groups.substitute?.replace(REASON, '') };
  }
  return undefined;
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
  /re(?:mov|plac|vert|tire|appl|gress)|drop|delet|\brm\b|kill|ditch|abandon|goodbye|rid of|rip|\bus(?:e|ing)\b|swap|switch|migrat| from |instead|rather|place of|prefer|\bun|back|obsolete|gone|discontinued|introduced|caused|broke|Fixes:|move/i;

/** Reads what a commit message says about earlier commits. It decides nothing: the diff has to bear it out. */
export function readClaims(message: string): Claims | undefined {
  const text = message.slice(0, 4_000);
  if (!CUE.test(text)) return undefined;
  const title = (/^Merge/.test(text) ? parseMessage(text).title.text : (text.split('\n', 1)[0] ?? '')).slice(0, 300);
  const { type, words } = parseTitle(
    title.replace(/^(?:\[[^\]]{1,20}\]:? ?|[^\p{L}\p{N}`"]+)+| \[[^\]]{1,20}\](?=:)/gu, ''),
  );
  const plain = parseTitle(words).words;
  const references = (pattern: RegExp): string[] => [...new Set([...text.matchAll(pattern)].map(([, id = '']) => id))];
  const quoted = /^(?:revert|reapply):? ["“](.+)["”]/i.exec(plain)?.[1] ?? (type === 'revert' ? words : undefined);
  const named = references(REVERTS);
  const byId = named.filter((reference) => !reference.startsWith('#'));
  const reverts = [...(byId.length > 0 ? byId : named), ...(quoted ? [quoted.replace(/^"|"$/g, '')] : [])];
  const claim = type === 'revert' ? { verb: 'undo' as const, thing: words } : claimIn(plain);
  const announced =
    type === 'revert' || /^(?:revert|reapply|undo|back)/i.test(plain) || /^This reverts commit/m.test(text);
  const partly = PARTLY.test(text) || !announced || /^\* Revert "/m.test(text);
  return { title, claim, reverts, partly, blames: references(BLAMES) };
}
