import { hasWords } from '../../text/prose.ts';
import { sentencesOf } from '../../text/sentences.ts';
import type { Post, Pull } from './pull.ts';
import { isCourtesy, isMachine } from './words.ts';

const DAY_MS = 86_400_000;
/** What is said within this long before the closing, or after it, is about the closing. */
const NEAR = { before: 3 * DAY_MS, after: DAY_MS };

const WENT_QUIET =
  /\b(?:(?:as|is|gone|went|become|looks|seems|being) (?:stale|quiet|abandoned|outdated)(?=[.,;!]|$| and| now| for)|inactiv\w+|stalled|(?:no|lack of|without) (?:\w+ )?(?:activity|response|reply|progress|updates?|feedback|follow-up)|(?:\w+n['’]t|not|never) heard|(?:\w+n['’]t have|not have|no) (?:the )?time|(?:old|stale) (?:PRs?|MRs?|pull requests?)|(?:pick|take) (?:this|it) (?:back )?up)\b/i;
const WENT_ANOTHER_WAY =
  /\b(?:supersede[sd]|duplicate of|dupe? of|(?:in favou?r of|replaced by|continued in|moved to|covered by|handled (?:in|by)|part of) (?:PR |MR )?\S*[#!/]\d+|(?:merged|landed|applied|included|fixed|implemented|addressed|done|resolved|shipped|released)(?: \w+){0,3} (?:in|as|by|via|with|on|to|into) (?:PR |MR |commit )?(?:\S*[#!/]\d+|[0-9a-f]{7,40}\b|v?\d+\.\d+|main|master|trunk)|(?:merged|landed|applied|pushed)(?: \w+){0,2} (?:manually|by hand|locally|directly|separately)|manually (?:merged|applied)|cherry-?picked|(?:rolled|folded|squashed)(?: \w+)? (?:up )?into|already (?:been )?(?:merged|landed|fixed|implemented|done|in main|in master)|(?:open|opened|opening|send|submit|resubmit|recreate)\w* (?:\w+ ){0,2}(?:new|another|fresh|separate|smaller) (?:one|PRs?|MRs?|pull|merge)|wrong (?:base|branch|repo\w*|target)|by (?:mistake|accident)|sign(?:ed)? the CLA)\b/i;
const SAYS_NO =
  /\b(?:declin\w+|reject\w+|won['’]?t|will not|not going to|(?:do not|don['’]t) (?:want|think|plan|intend)|rather not|decided (?:against|not)|out of scope|not worth|no,|can(?:not|['’]t) (?:take|accept|merge|use)|clos(?:e|ing)\b.*\b(?:because|since|as))/i;
const ASKS = /\?$|^(?:please|(?:could|can|would) you|needs?)\b/i;
const CLOSES =
  /^(?:\w+[,!] )?(?:(?:I|we)(?:['’]m|['’]ll| am| will| are)? )?(?:going to )?clos(?:e|ed|ing)(?: (?:this|it|for|now|one|then|PR))*\W*$/i;

/** Whether some words say more than thanks, a request for changes, or that it is being closed. */
function givesReason(words: string): boolean {
  const sentences = sentencesOf(words).filter((one) => !isCourtesy(one) && !CLOSES.test(one));
  const isRequest = sentences.some((one) => ASKS.test(one)) && !SAYS_NO.test(words);
  return !isRequest && hasWords(sentences.join(' '), 5);
}

/**
 * The post in which one of the project's own people says why a closed pull request is not wanted. There is none if it
 * went quiet or goes on elsewhere. `posts` have only their authors' own words.
 */
export function reasonForDeclining({ closedAt, closedBy }: Pull, posts: readonly Post[]): Post | undefined {
  const since = ({ date }: Post): number => Date.parse(date) - Date.parse(closedAt);
  const before = posts.filter((post) => since(post) <= NEAR.after).sort((a, b) => since(a) - since(b));
  const near = before.filter((post) => since(post) >= -NEAR.before);
  const own = before.filter(({ author }) => author.role === 'maintainer' && !isMachine(author));
  if (closedBy && isMachine(closedBy)) return undefined;
  // A stranger can say that they withdraw it, but cannot talk a refusal away afterwards.
  const closingWords = near.filter((post) => own.includes(post) || since(post) <= 0).slice(-3);
  if (closingWords.some(({ body }) => WENT_QUIET.test(body) || WENT_ANOTHER_WAY.test(body))) return undefined;
  const reasons = own.filter(({ body }) => givesReason(body));
  const refusal = reasons.findLast((post) => SAYS_NO.test(post.body) && (near.includes(post) || post === own.at(-1)));
  // Without a plain no, it takes a maintainer's closing to make a remark a refusal.
  return (
    refusal ??
    (!closedBy || closedBy.role === 'maintainer' ? reasons.findLast((post) => near.includes(post)) : undefined)
  );
}
