import { commitSubject, FORGOTTEN, readCommit, withoutWords } from '../commits/commit.ts';
import type { Core } from '../core.ts';
import { evolutionErasers } from '../evolution/projections.ts';
import { eventsOf } from '../log/events.ts';
import { record } from '../log/record.ts';
import { memoriesOfCommit } from '../memories/read.ts';
import { parseMemoryEvents, type MemoryRecord, type MemoryState } from '../memories/state.ts';
import { recordMemoryEvent } from '../memories/write.ts';
import { compactSearchIndex } from '../search/indexer.ts';
import { servingErasers } from '../serving/erasers.ts';
import { sourceErasers } from '../sources/projections.ts';
import type { Store } from '../store/store.ts';

function originalRecord(store: Store, id: string): MemoryRecord | undefined {
  return parseMemoryEvents(eventsOf(store, id)).findLast(
    (event) => event.type === 'memory.added' || event.type === 'memory.scrubbed',
  )?.payload;
}

/** The memory's words as other records may hold them, longest first. */
function passagesOf(memory: MemoryRecord): string[] {
  const lines = memory.source.quote.split(/\n\s*\n/);
  const passages = [memory.text, memory.reason, ...lines, ...lines.map((line) => line.replace(/\s+/g, ' '))];
  return [...new Set(passages.map((passage) => passage?.trim().replace(/\.$/, '') ?? ''))]
    .filter((passage) => passage.length >= 4)
    .sort((a, b) => b.length - a.length);
}

function scrubSibling(core: Core, sibling: MemoryState, passages: readonly string[]): void {
  const original = originalRecord(core.store, sibling.id);
  if (!original) return;
  const scrub = (text: string): string => passages.reduce((rest, words) => rest.replaceAll(words, FORGOTTEN), text);
  const { text, reason, alternative, tradeoff, source } = original;
  const scrubbed: MemoryRecord = {
    ...original,
    text: scrub(text),
    reason: reason && scrub(reason),
    alternative: alternative && scrub(alternative),
    tradeoff: tradeoff && scrub(tradeoff),
    source: { ...source, quote: scrub(source.quote) },
  };
  if (JSON.stringify(scrubbed) === JSON.stringify(original)) return;
  recordMemoryEvent(core, sibling, 'memory.scrubbed', scrubbed);
}

/** Rewrites the files, because deleted rows linger in free pages, old index segments and the write-ahead log. */
export function purgeErasedBytes(store: Store): boolean {
  compactSearchIndex(store);
  store.db.exec('VACUUM');
  const [result] = store.db.pragma('wal_checkpoint(TRUNCATE)') as { busy: number }[];
  return result?.busy === 0;
}

/** Erases a memory, and its words from its commits' records and from the other memories made from them. */
export function forgetMemory(core: Core, memory: MemoryState): void {
  const { store } = core;
  const { project } = memory;
  store.write(() => {
    const passages = [...passagesOf(memory), ...passagesOf(originalRecord(store, memory.id) ?? memory)];
    recordMemoryEvent(core, memory, 'memory.forgotten', {});
    for (const { commit: id } of [memory.source, ...memory.sources]) {
      const commit = id && readCommit(store, project, id);
      if (!commit) continue;
      const subject = commitSubject(project, id);
      record(core, { type: 'commit.scrubbed', subject, project, payload: withoutWords(commit) });
      for (const sibling of memoriesOfCommit(store, project, id)) scrubSibling(core, sibling, passages);
    }
    for (const erase of [...evolutionErasers, ...sourceErasers, ...servingErasers]) erase(store, memory.id, passages);
  });
}
