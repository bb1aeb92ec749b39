import type { CommitRecord } from '../../records/commits/commit.ts';
import { isUpkeep } from '../../records/commits/noise.ts';
import { namesUpkeep, saysNothing } from '../../text/chores.ts';
import { soundsLikeFix } from '../../text/cues.ts';
import { titleOf } from '../../text/message.ts';
import { parseTitle } from '../../text/title.ts';
import { keywordsOf, overlap, termsOf } from '../../text/words.ts';
import type { Edit } from './edit.ts';
import { codeOf, isComment, isValue } from './tokens.ts';
import type { Trail } from './trace.ts';

/** A commit's part in the lines that were asked about. */
export interface Credit {
  readonly commit: string;
  /** How much of what the lines do today it wrote. */
  share: number;
  /** Lines of HEAD: those that it began, and those whose substance it was the last to change. */
  readonly began: number[];
  readonly wrote: number[];
  /** It changed what a line does, whether or not that lasted. */
  changed: boolean;
  from?: string;
  moved?: boolean;
  restores?: boolean;
}

const TIDIES =
  /^(?:re-?(?:factor|nam|organi[sz]|structur|arrang|format|order|locat)|mov(?:e|ing)|split|extract|inlin|clean|tidy|simplif|moderni[sz]|consolidat|dedup|polish)/i;

/** Whether its author says that it rearranges or maintains code, and so leaves what the code does alone. */
export function tidies(commit: CommitRecord): boolean {
  const title = titleOf(commit.message);
  const { type, words } = parseTitle(title);
  if (/^(?:refactor|style|chore|docs?|test)$/.test(type) || TIDIES.test(words)) return true;
  // "wip" and "fix" are noise, but do not say that the code does the same as before.
  const isSilent = saysNothing(title) && !namesUpkeep(title) && commit.noise !== 'formatting';
  return type !== 'fix' && !isSilent && isUpkeep(commit);
}

/** Whether an edit changed only how a line is laid out, or what something is called. */
export function isCosmetic(commit: CommitRecord | undefined, { kind, removed }: Edit): boolean {
  // A fix that swaps one function for another in several places looks like a rename.
  const fixes = commit !== undefined && soundsLikeFix(titleOf(commit.message)) && !tidies(commit);
  // So does a swap of one package for another.
  const swaps = commit?.dependencies.some(({ name, change }) => change === 'removed' && removed.includes(name));
  return kind === 'layout' || (kind === 'rename' && !fixes && !swaps);
}

/** Whether a commit's title has every word of a name, and is about more than tidying. */
function announces(commit: CommitRecord | undefined, token: string): boolean {
  if (!commit || tidies(commit)) return false;
  return overlap(new Set(keywordsOf(token).keys()), termsOf(titleOf(commit.message)), 'first') === 1;
}

const VALUE_SHARE = 0.8;
const COMMENT_WEIGHT = 0.3;

/**
 * Blame by token instead of by line: each token of HEAD is credited to the commit that brought it in.
 * A cosmetic edit hands the credit on to the tokens that it replaced. The last edit decides what a line does if it
 * changed a value, or if its commit announces a token that it brought in.
 */
export function creditsOf(
  trails: readonly Trail[],
  isCosmetic: (commit: string, edit: Edit) => boolean,
  recordOf: (commit: string) => CommitRecord | undefined,
): Credit[] {
  const credits = new Map<string, Credit>();
  for (const { line, text, steps } of trails) {
    const live = new Set(codeOf(text));
    const size = Math.max(live.size, 1);
    const weight = Math.min(live.size / 4, 1) * (isComment(text) ? COMMENT_WEIGHT : 1) + 0.01;
    let isWritten = false;
    for (const [i, { commit, edit, from, moved, restores, origin }] of steps.entries()) {
      const credit = credits.get(commit) ?? { commit, share: 0, began: [], wrote: [], changed: false };
      credits.set(commit, credit);
      credit.from ??= from;
      credit.moved ||= moved;
      credit.restores ||= restores;
      const kept = edit ? edit.added.filter((token) => live.delete(token)) : [...live];
      if (edit && isCosmetic(commit, edit)) {
        if (kept.length > 0) for (const token of edit.removed.slice(0, kept.length)) live.add(token);
        if (i < steps.length - 1) continue;
      } else if (edit) {
        const decides =
          (edit.kind === 'value' && (!isWritten || kept.some(isValue))) ||
          (!isWritten && kept.some((token) => announces(recordOf(commit), token)));

        const share = Math.max(kept.length / size, decides ? VALUE_SHARE : isWritten ? 0 : 0.1);
        credit.share += weight * share;
        credit.changed = true;
      } else credit.share += weight * Math.max(Math.min(kept.length / size, 1), origin ? 0.25 : 0);
      if (origin) credit.began.push(line);
      if (!isWritten) credit.wrote.push(line);
      isWritten = true;
    }
  }
  return [...credits.values()];
}
