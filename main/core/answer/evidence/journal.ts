import type { JournalEntry } from '../../../../shared/contract/journal.ts';
import type { Memory, MemoryDetail } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { journalEntries } from '../../learn/journal/read.ts';
import type { Query } from '../../records/search/query.ts';
import { keywordsOf, termsOf } from '../../text/words.ts';

const FOUND = 3;
/** The share of a query's words that an entry must have. */
const ENOUGH = 0.6;

/** A journal entry in the shape of a memory, so that it can stand among search results. */
export function entryAsMemory({ id, project, date, text, author }: JournalEntry): Memory {
  const source = { type: 'manual' as const, files: [], quote: text, author, section: 'journal' };
  const life = { status: 'active' as const, reinforced: 0, supersededBy: null, pinned: false };
  return {
    id,
    project: project ?? '',
    kind: 'moment',
    text,
    date,
    source,
    sources: [],
    tags: [],
    confidence: 1,
    sentiment: 'neutral',
    ...life,
  };
}

export function entryDetail(entry: JournalEntry): MemoryDetail {
  const none = { pages: [], files: [], moreFiles: 0, replaces: [], links: [], commit: null };
  return {
    ...entryAsMemory(entry),
    message: entry.text,
    history: [{ time: entry.date, action: 'written', by: entry.author }],
    ...none,
  };
}

/** The results of a search, with the journal entries that match it. Each goes before the first that has less of the query. */
export function withJournal(store: Store, results: readonly Memory[], { text, filter, mode, limit }: Query): Memory[] {
  if (filter.kind !== undefined && filter.kind !== 'moment') return [...results];
  const asked = [...keywordsOf(text).keys()];
  const share = (words: string): number => {
    if (mode === 'exact') return Number(words.toLowerCase().includes(text.toLowerCase()));
    const terms = termsOf(words);
    return asked.filter((term) => terms.has(term)).length / (asked.length || 1);
  };
  const entries = journalEntries(store, { projects: filter.projects, query: text, any: true, limit: 200 })
    .filter((entry) => Date.parse(entry.date) >= (filter.since ?? 0) && share(entry.text) >= ENOUGH)
    .sort((a, b) => share(b.text) - share(a.text))
    .slice(0, FOUND);
  const all = [...results];
  for (const entry of entries) {
    const at = all.findIndex((memory) => share(`${memory.text} ${memory.source.quote}`) < share(entry.text));
    all.splice(at < 0 ? Math.min(all.length, Math.max(limit - entries.length, 1)) : at, 0, entryAsMemory(entry));
  }
  return all.slice(0, limit);
}
