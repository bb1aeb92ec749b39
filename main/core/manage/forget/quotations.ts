import type { Core } from '../../base/core/core.ts';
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

/** Takes what an edit removes out of a commit's record and its memories. */
export function scrubQuoting(core: Core, project: string, id: string, edit: Edit): void {
  const commit = readCommit(core.store, project, id);
  if (!commit) return;
  const message = sparingTitle(commit.message, edit);
  const rest = withoutNotes(commit, (note) => edit(note) !== note);
  if (!rest && message === commit.message) return;
  for (const memory of ownMemories(core.store, project, id)) scrubQuotingMemory(core, memory, edit);
  scrubCommit(core, project, { ...(rest ?? commit), message });
  makePurgeDue(core.store);
}

export const quotedBy =
  ({ store }: Core, project: string, date: string): Edit =>
  (text) =>
    withoutQuoted(store, project, text, Date.parse(date));

/** Takes the forgotten sentences out of the passages, and the commits from some time on, such as a revert or a squash. */
export function eraseQuotations(core: Core, project: string, since: number): void {
  const { store } = core;
  scrubPassages(store, project);
  for (const id of commitIds(store, project, since)) {
    scrubQuoting(core, project, id, quotedBy(core, project, readCommit(store, project, id)?.date ?? ''));
  }
}
