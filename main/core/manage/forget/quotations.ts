import type { Core } from '../../base/core/core.ts';
import type { CommitRecord } from '../../records/commits/commit.ts';
import { commitIds, readCommit } from '../../records/commits/read.ts';
import { isAllForgotten, sparingTitle, withoutNotes, withoutQuoted } from '../../records/gate/forgotten.ts';
import { scrubPassages } from '../../records/gate/passages.ts';
import {
  eraseCopies,
  makePurgeDue,
  passagesOf,
  scrubCommit,
  scrubMemory,
  type Edit,
} from '../../records/memories/erase.ts';
import { ownMemories } from '../../records/memories/own.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';

/** A commit's memory keeps its other sentences. A comment, or a model's reading, rests on its quote and goes with it. */
export function scrubQuotingMemory(core: Core, memory: MemoryState, edit: Edit): void {
  const { id, primary, source } = memory;
  if (source.type !== 'commit' || memory.erased) return;
  const quote = primary ? sparingTitle(source.quote, edit) : edit(source.quote);
  if (quote === source.quote) return;
  if (primary && !isAllForgotten(quote)) return scrubMemory(core, id, (text) => sparingTitle(text, edit));
  recordMemoryEvent(core, memory, 'memory.forgotten', {});
  eraseCopies(core, id, passagesOf([memory]));
}

function edited(commit: CommitRecord | undefined, edit: Edit): CommitRecord | undefined {
  if (!commit) return undefined;
  const message = sparingTitle(commit.message, edit);
  const rest = withoutNotes(commit, (note) => edit(note) !== note);
  return rest || message !== commit.message ? { ...(rest ?? commit), message } : undefined;
}

/** Takes what an edit removes out of a commit's record and its memories. */
export function scrubQuoting(core: Core, project: string, id: string, edit: Edit): void {
  const rest = edited(readCommit(core.store, project, id), edit);
  for (const memory of ownMemories(core.store, project, id)) scrubQuotingMemory(core, memory, edit);
  if (!rest) return;
  scrubCommit(core, project, rest);
  makePurgeDue(core.store);
}

export const quotedBy =
  ({ store }: Core, project: string, date: string): Edit =>
  (text) =>
    withoutQuoted(store, project, text, Date.parse(date));

/** Takes the forgotten sentences out of the passages, and the commits from some time on, such as a revert or a squash. */
export function eraseQuotations(core: Core, project: string, since: number): void {
  const { store } = core;
  scrubPassages(core, project);
  // A record need not hold the comments that its memories quote.
  const comments = selectMemories(store, { projects: [project], since }).filter(({ primary }) => !primary);
  for (const memory of comments) scrubQuotingMemory(core, memory, quotedBy(core, project, memory.date));
  for (const id of commitIds(store, project, since)) {
    const commit = readCommit(store, project, id);
    const edit = quotedBy(core, project, commit?.date ?? '');
    if (edited(commit, edit)) scrubQuoting(core, project, id, edit);
  }
}
