import type { JournalEntry } from '../../../../shared/contract/journal.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { localDate } from '../../../../shared/format.ts';
import { queryTerms } from '../../../../shared/terms.ts';
import type { Core } from '../../base/core/core.ts';
import type { StoredEvent } from '../../base/log/events.ts';
import { readEvent } from '../../base/log/read.ts';
import type { Store } from '../../base/store/store.ts';
import { readProject } from '../../records/projects/project.ts';
import type { JournalRecord } from './projection.ts';

export interface JournalQuery {
  /** Project ids; null is all, with the entries that name no project. */
  readonly projects: readonly string[] | null;
  /** Words that must all occur. */
  readonly query?: string;
  /** One of the words is enough. */
  readonly any?: boolean;
  /** 0 is all. */
  readonly limit: number;
}

interface Row {
  readonly id: string;
  readonly project: string;
  readonly time: number;
  readonly event: number;
}

const MAX_TERMS = 48;

/** Entries in the log's order. */
function select(store: Store, projects: JournalQuery['projects'], tail: string, values: object): JournalEntry[] {
  return store
    .sql<Row>(
      `SELECT j.id, j.project, j.time, j.event FROM journal j
       WHERE (@projects IS NULL OR j.project IN (SELECT value FROM json_each(@projects))) ${tail}`,
    )
    .all({ ...values, projects: projects && JSON.stringify(projects) })
    .map((row) => ({ ...row, event: readEvent(store, row.event) as StoredEvent }))
    .filter(({ event }) => event.payload !== null)
    .sort((a, b) => a.event.clock - b.event.clock || (a.event.device < b.event.device ? -1 : 1))
    .map(({ id, project, time, event }) => ({
      id,
      project: readProject(store, project)?.name ?? null,
      date: localDate(time),
      ...(JSON.parse(event.payload ?? '') as JournalRecord),
    }));
}

const newestFirst = (entries: JournalEntry[]): JournalEntry[] =>
  entries.reverse().sort((a, b) => Date.parse(b.date) - Date.parse(a.date));

/** Entries, newest first. */
export function journalEntries(store: Store, { projects, query, any, limit }: JournalQuery): JournalEntry[] {
  const order = 'ORDER BY j.time DESC, j.event DESC LIMIT @limit';
  if (query === undefined) return newestFirst(select(store, projects, order, { limit: limit || -1 }));
  const terms = queryTerms(query).slice(0, MAX_TERMS);
  if (terms.length === 0) return [];
  const matching = 'AND j.no IN (SELECT rowid FROM journal_text WHERE journal_text MATCH @match)';
  const match = terms.map((term) => `"${term}"*`).join(any ? ' OR ' : ' ');
  return newestFirst(select(store, projects, `${matching} ${order}`, { match, limit: limit || -1 }));
}

/** The entry that a caller named, or an error. One outside the caller's projects does not exist. */
export function requireEntry(core: Core, id: string): JournalEntry {
  const [entry] = select(core.store, core.caller?.projects ?? null, 'AND j.id = @id', { id });
  if (entry) return entry;
  throw new ContinuumError('not-found', `There is no journal entry "${id}".`, '"continuum journal" lists the ids.');
}

/** An entry with its causes and its effects, oldest first. */
export function journalChain(core: Core, id: string): JournalEntry[] {
  requireEntry(core, id);
  const chain = `AND j.id IN (
    WITH RECURSIVE
      causes (id) AS (SELECT @id UNION SELECT caused_by FROM journal JOIN causes USING (id)),
      effects (id) AS (SELECT @id UNION SELECT journal.id FROM journal JOIN effects ON caused_by = effects.id)
    SELECT id FROM causes UNION SELECT id FROM effects) `;
  return select(core.store, core.caller?.projects ?? null, chain, { id });
}
