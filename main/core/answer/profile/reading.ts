import type { FileChange } from '../../base/git/history.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { namesUpkeep } from '../../text/chores.ts';
import { fileRole, type FileRole } from '../../text/file-roles.ts';
import { parseMessage, type Message } from '../../text/message.ts';
import { splitSentences } from '../../text/sentences.ts';
import { isRevert, parseTitle } from '../../text/title.ts';

export type Area = Exclude<FileRole, 'generated'> | 'ci';

/** A commit as the rules for categories, patterns and traits look at it. */
export interface Reading {
  readonly commit: CommitRecord;
  readonly message: Message;
  /** The prefix of the subject in lower case, such as `fix` or `doc`. */
  readonly type: string;
  /** The subject without that prefix. */
  readonly words: string;
  /** The whole subject. */
  readonly title: string;
  /** The opening of the body. Bullets are left out: in a squash they are other commits' subjects. */
  readonly opening: string;
  /** Without vendored and generated files. */
  readonly files: readonly FileChange[];
  readonly areas: ReadonlySet<Area>;
  /** It changes the product itself, not only its tests, docs or CI. */
  readonly code: boolean;
  /** It says that it mends something. */
  readonly mends: boolean;
  /** It mends the product's behaviour. */
  readonly fix: boolean;
}

const CI =
  /^(?:\.github\/(?:workflows|actions)|\.circleci|\.buildkite|\.?ci)\/|(?:^|\/)(?:\.travis|\.?appveyor|\.gitlab-ci|azure-pipelines)\.ya?ml$|Jenkinsfile$/;
const DOCS = /^(?:docs?|Documentation)\//;
/** Like a changelog, these go along with a change and are not its subject. */
const PAPERS = /(?:^|\/)(?:AUTHORS|LICEN[CS]E|COPYING|CONTRIBUTORS|THANKS|CREDITS)[^/]*$/;
const MENDS =
  /\b(?:fix(?:e[sd]|ing)?|bug(?:fix)?|hotfix|resolve[sd]? (?:an? |the )?(?:\w+ )?(?:bug|issue|race|deadlock|leak|crash)|work[- ]?around|repair(?:s|ed)?|plug(?:ged)?)\b|^correct(?:ed|ly)?\b|\b(?:prevent|avoid|stop|eliminate|don['’]t|do not)\w* (?:\S+ ){0,3}?(?:crash|panic|race|deadlock|hang|leak|overflow|segfault|injection|xss|traversal)|修复|исправ/i;
const MENDS_IN_BODY = /\bfix(?:es|ed)? (?:a|an|the) (?:\S+ ){0,2}(?:bug|regression|race|deadlock|leak|crash|panic)/i;
/** Nobody names these but to be rid of them. */
const DEFECT = /\b(?:race conditions?|data races?|dead-?lock(?:s|ed)?|memory leaks?|segfault(?:s|ed)?)\b/i;
/** "Fixes #12" closes an issue, which may as well have asked for a feature. Only at the very start is it a fix. */
const CLOSES =
  /(?<!^)\bfix(?:e[sd])?:? (?:issue ?)?(?:#|gh-?)?\d+|^fix(?:e[sd])? (?:issue ?)?#?\d+\W+(?=add|support|allow|introduc)/gi;
/** Where the thing that is mended ends: in "Fix a crash in tests" it is the crash. */
const CIRCUMSTANCE = / (?:in|when|with|for|on|if|by|that|where|during|after|before|while) .*|\.$/i;
/** Thanks and the means of reporting speak of a defect without mending it. */
const THANKS = /^(?:(?:say|give|add) )?(?:thank(?!s to [^,]+,)|kudos\b|(?:credit|acknowledge) .*\bfor\b)/i;
const REPORTING = /\bbug[- _]?(?:report|track|template|bount|form\b)\w*/gi;
const NOT_A_FIX = /^(?:feat(?:ure)?|docs?|tests?|ci|style|chore|refactor|revert|perf|enh)$/;

function areaOf(path: string): Area | undefined {
  const role = fileRole(path);
  if (role === 'generated') return undefined;
  if (CI.test(path)) return 'ci';
  if (PAPERS.test(path)) return 'changelog';
  return role === 'code' && DOCS.test(path) ? 'doc' : role;
}

export function readForFigures(commit: CommitRecord): Reading {
  const message = parseMessage(commit.message);
  const title = message.title.slice(0, 300);
  const { type, words } = parseTitle(title);
  const areas = new Set<Area>();
  const files = commit.files.filter(({ path }) => {
    const area = areaOf(path);
    return area && areas.add(area);
  });
  const opening = splitSentences(message.body.slice(0, 2_000))
    .slice(0, 3)
    .flatMap(({ text, bullet }) => (bullet ? [] : text.slice(0, 400)))
    .join(' ');
  // A commit whose files are unknown, as at the edge of a shallow clone, is taken at its word.
  const code = areas.has('code') || commit.files.length === 0;
  const declared = /^(?:(?:bug|hot)?fix|bug)$/.test(type);
  const mends =
    !isRevert(title) &&
    (declared ||
      (!THANKS.test(words) &&
        (MENDS.test(words.replace(CLOSES, '').replace(REPORTING, '')) ||
          MENDS_IN_BODY.test(opening) ||
          DEFECT.test(`${words} ${opening}`))));
  const fix = mends && code && !commit.noise && !NOT_A_FIX.test(type) && !namesUpkeep(words.replace(CIRCUMSTANCE, ''));
  return { commit, message, type, words, title, opening, files, areas, code, mends, fix };
}

/** One bit for each rule that holds, in the order of the table. A table has at most 32. */
export function bitsOf<T>(rules: readonly { readonly holds: (subject: T) => boolean }[], subject: T): number {
  return rules.reduce((bits, { holds }, place) => (holds(subject) ? bits | (1 << place) : bits), 0) >>> 0;
}

export function anyOf(...phrases: readonly string[]): RegExp {
  return new RegExp(`\\b(?:${phrases.join('|')})\\b`, 'i');
}
