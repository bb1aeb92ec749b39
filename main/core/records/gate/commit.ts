import type { Core } from '../../base/core/core.ts';
import { isOwnFile } from '../../text/echo.ts';
import type { CommitRecord } from '../commits/commit.ts';
import { wordCommit } from '../memories/wording.ts';
import type { Candidate } from './candidate.ts';
import { holdsForgotten, isAllForgotten, sparingTitle, withoutNotes, withoutSentences } from './forgotten.ts';
import { redactRecord } from './gate.ts';
import { wasAccepted } from './items.ts';
import { itemId, raise } from './raise.ts';
import { checkSafety } from './safety.ts';
import { maskIdentifiers } from './sensitivity.ts';
import { readAgain, withoutIgnored } from './unread.ts';

export const HELD = '[held for review]';

export interface Screened {
  readonly commit: CommitRecord;
  readonly candidates: readonly Candidate[];
}

const isSafe = (text: string): boolean => !checkSafety(text);

/** A commit and its memories without what was forgotten, or read from a file that has been ignored meanwhile. */
function withoutErased(core: Core, project: string, { commit: raw, candidates }: Screened): Screened {
  const { store } = core;
  const unread = withoutIgnored(core, project, raw);
  if (unread) readAgain(store, project, [raw.id]);
  const isGone = (text: string): boolean => holdsForgotten(store, project, text);
  const message = sparingTitle(raw.message, (text) => withoutSentences(store, project, text));
  const commit = { ...(unread ?? withoutNotes(raw, isGone) ?? raw), message };
  const reworded = ({ record, ...candidate }: Candidate): Candidate[] => {
    const { quote, ...wording } = wordCommit(commit).wording;
    const rest = { ...record, ...wording, source: { ...record.source, quote } };
    return isAllForgotten(quote) ? [] : [{ ...candidate, record: rest }];
  };
  return {
    commit,
    candidates: candidates.flatMap((candidate) => {
      if (!candidate.record.primary) return isGone(candidate.record.source.quote) ? [] : candidate;
      return message === raw.message ? candidate : reworded(candidate);
    }),
  };
}

/**
 * Looks at a commit before it is recorded, because its message is shown and indexed beside its memories. An unsafe
 * one comes back with its counts but none of its words, and waits in the review with all that was made from it.
 */
export function screenCommit(core: Core, project: string, read: Screened): Screened {
  const masked = { ...read.commit, message: maskIdentifiers(read.commit.message) };
  const { commit, candidates } = withoutErased(core, project, { ...read, commit: masked });
  const paths = commit.files.map(({ path }) => path).filter((path) => path.includes(' '));
  const objection = checkSafety([commit.message, commit.author, ...paths].join('\n\n'));
  if (!objection) {
    // A planted comment does not make the author's message unsafe. A memory made from it is held by itself.
    const sound = isSafe(commit.notes.join('\n')) && !commit.files.some(({ path }) => isOwnFile(path));
    return { commit: sound ? commit : { ...commit, notes: [] }, candidates };
  }
  // The id of the commit's first memory survives a rebase, and so the user's decision does.
  const id = itemId('commit', candidates[0]?.id ?? commit.id);
  if (wasAccepted(core.store, id)) return { commit, candidates };
  const held = candidates.map((candidate) => ({ id: candidate.id, record: redactRecord(candidate.record) }));
  raise(core, id, project, { type: 'unsafe', ...objection, candidates: held, commit });
  const author = isSafe(commit.author) ? commit.author : HELD;
  const files = commit.files.filter(({ path }) => isSafe(path));
  return { commit: { ...commit, author, files, message: HELD, notes: [], identifiers: [] }, candidates: [] };
}
