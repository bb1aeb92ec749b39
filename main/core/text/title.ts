export interface Title {
  /** The type of a conventional commit, in lower case. */
  readonly type: string;
  /** Its scope, or an area such as `ignore/types`. */
  readonly scope: string;
  readonly words: string;
}

const TYPES = /^(?:feat(?:ure)?|(?:bug|hot)?fix|perf|refactor|chore|style|revert|enh|bug|mnt|maint)$/i;
/** What forges, trackers and habit put before a title: a tag, an emoji, a ticket, a pull request's number. */
const LABELS =
  /^(?:\[[^\]]{1,30}\]:? ?|:[a-z_]{2,30}: ?|Merged PR \d+: |[A-Z]{2,10}-\d+(?:: | - | )|(?:(?:[Ff]ix(?:e[sd])?|[Cc]lose[sd]?|[Ii]ssue|[Rr]efs?) )?#\d+[:,.]? (?:- )?|[^\p{L}\p{N}`"“#_.-]+|- )+(?=\S)| \[[^\]]{1,20}\](?=:)/gu;
const ENDINGS = /(?:\s?\((?:#|gh-|!)\d+\)){1,5}\.?$|\s?\[(?:ci skip|skip[ -]ci)\]/gi;
const PREFIX = /^([\w./-]{1,30})(?:\(([^)]{0,60})\))?!?:\s+(.+)$/;

/** Takes `fix(router): match wildcards (#12)` apart. */
export function parseTitle(title: string): Title {
  const bare = title.replace(ENDINGS, '').replace(LABELS, '');
  const [, prefix = '', scope = '', rest = bare] = PREFIX.exec(bare) ?? [];
  const [type, words] = [prefix.toLowerCase(), prefix ? rest.replace(LABELS, '') : rest];
  if (TYPES.test(type)) return { type, scope, words };
  return { type, scope: scope ? `${prefix} (${scope})` : prefix, words };
}

const REVERT =
  /^(?:\w+ly )?(?:revert(?:s|ed|ing)?|undo(?:es)?|back(?:ed|ing)? ?out|roll(?:ed)? ?back)\b:? *(?!to\b|back\b| )(.*)/i;

/** What a title says that it undoes, if it is a revert's. Empty for a bare "Revert". */
export function revertedIn(title: string): string | undefined {
  const { type, words } = parseTitle(title);
  const what = type === 'revert' ? words : REVERT.exec(words)?.[1];
  return what?.replace(/^["“](.+)["”].*/, '$1');
}

export const isRevert = (title: string): boolean => revertedIn(title) !== undefined;

/** How many reverts deep a title is: `Revert "Revert "x""` and `Reapply "x"` are two. */
export function revertDepth(title: string): number {
  const reapplied = /^(?:reapply|reland):? ["“]?(.+)/i.exec(title)?.[1];
  const inner = reapplied ?? revertedIn(title.slice(0, 300));
  return inner === undefined ? 0 : (reapplied ? 2 : 1) + revertDepth(inner);
}
