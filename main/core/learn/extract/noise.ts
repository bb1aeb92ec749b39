import type { RawCommit } from '../../base/git/history.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { isBot } from '../../text/bots.ts';
import { fileRole } from '../../text/file-roles.ts';
import { MERGE_SUBJECT, parseTitle } from '../../text/message.ts';
const BOT_BRANCH = /^Merge pull request \S+ from \S*(?:dependabot|renovate|pre-commit-ci|pyup)/;

const VERSION = String.raw`v?\d+\.\d+[\w.+-]*`;
const RELEASE = new RegExp(
  [
    String.raw`^(?:[\w@/-]+[ -])?${VERSION}(?: release| final)?\.?$`,
    String.raw`^(?:bump|prepar|releas|start|tag|publish|cut|post-release)\w*\b.{0,40}(?:\b(?:versions?|releases?|deps|dependencies)\b|${VERSION})`,
    String.raw`^(?:bump\w*|release|version bump|new release)\.?$|^bump\w* \S+(?: and \S+)?$`,
    String.raw`^(?:update|upgrade|bump)\w* (?:\S+ ){0,2}(?:to|from) ${VERSION}|^(?:update|upgrade)\w* (?:\S+ ){0,2}(?:deps|dependencies|requirements|lock ?files?|version(?: number)?s?)\.?$`,
  ].join('|'),
  'i',
);
const FORMATTING =
  /^(?:(?:run|ran|apply|applied|fix(?:e[sd])?|more|code|minor|some|cargo|go|remove[sd]?|trailing) ){0,3}(?:(?:re)?format(?:ting|ted)?|fmt|rustfmt|gofmt|prettier|black(?:en|ify)?|isort|lint(?:ing|er)?|eslint|flake8|pep ?-?8|whitespaces?|indentation|style|clippy)(?: (?:the|all|code|files?|fix(?:es)?|errors?|issues?|warnings?|everything|again|on|with|using|prettier|black|ruff|clean-?ups?|codebase|repo))*\.?$/i;
const TRIVIAL =
  /\b(?:typos?|spelling|misspell\w*|grammar|grammatical|punctuation)\b|^(?:wip|oops|tmp|temp|fixup!.*|minor|misc|cleanup|update|updates|fix|fixes|\.+)\.?$|^(?:update[sd]?|add(?:ed)?) (?:the )?(?:change(?:s|log)|authors|contributors|readme)(?:\.\w+| entry)?\.?$/i;

/** Whether the patch changes nothing but white space, quotes and separators. */
function onlyReformats({ files, patches }: RawCommit): boolean {
  if (patches.length === 0 || files.some(({ status }) => status !== 'modified')) return false;
  const essence = (lines: string[]): string => lines.join('').replace(/[\s'",;]+/g, '');
  return patches.every(
    ({ hunks }) =>
      hunks.length > 0 &&
      essence(hunks.flatMap(({ added }) => added)) === essence(hunks.flatMap(({ removed }) => removed)),
  );
}

/** Why a commit is not worth a place in a context. One that explains itself is kept, unless a bot wrote it. */
export function noiseOf(commit: RawCommit, title: string, explained: boolean): CommitRecord['noise'] {
  if (isBot(commit.author, commit.email) || BOT_BRANCH.test(commit.message)) return 'bot';
  if (MERGE_SUBJECT.test(title) && commit.parents.length > 1) return 'merge';
  const { type, scope, words } = parseTitle(title);
  if (FORMATTING.test(words) || (type === 'style' && !explained)) return 'formatting';
  if (/\b(?:typos?|spelling|grammar)\b/i.test(words) && commit.files.every(({ path }) => fileRole(path) !== 'code'))
    return 'trivial';
  if (explained) return undefined;
  if (
    RELEASE.test(words) ||
    (/^(?:release|deps(?:-dev)?|build \(deps(?:-dev)?\))$/.test(scope) &&
      /^(?:bump|update|upgrade|various|v?\d)/i.test(words))
  )
    return 'release';
  if (TRIVIAL.test(words) || !words) return 'trivial';
  return onlyReformats(commit) ? 'formatting' : undefined;
}
