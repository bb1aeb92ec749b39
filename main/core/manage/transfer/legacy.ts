import * as z from 'zod';
import { kindSchema, sentimentSchema, type Kind, type Source } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import { describeNote } from '../../learn/extract/note.ts';
import { admit } from '../../records/gate/gate.ts';
import { propose } from '../../records/memories/link-events.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { MemoryRecord } from '../../records/memories/state.ts';
import { changeMemory, recordMemoryEvent } from '../../records/memories/write.ts';
import { namedProject, sameName } from '../../records/projects/naming.ts';
import { listProjects } from '../../records/projects/project.ts';
import { redact } from '../../text/redact.ts';

export interface Imported {
  readonly added: number;
  readonly refused: { readonly text: string; readonly reason: string }[];
}

const MAX_REINFORCEMENTS = 1_000;

/** A column that holds JSON. One that does not is treated as empty: the memory matters more than its trimmings. */
function embedded<S extends z.ZodType>(schema: S, fallback: z.output<S>): z.ZodType<z.output<S>> {
  const parse = (value: unknown): unknown => {
    try {
      return typeof value === 'string' ? JSON.parse(value) : value;
    } catch {
      return undefined;
    }
  };
  return z.preprocess(parse, schema).catch(fallback as never) as never;
}

/** A row of Continuum 0.1. Older databases, and its sync files, have only the first six columns. */
export const legacyRowSchema = z.object({
  id: z.string(),
  project: z.string(),
  content: z.string(),
  created_at: z.string().catch(''),
  metadata: embedded(z.object({ hash: z.string().optional() }), {}),
  reinforced_count: z.int().min(0).catch(0),
  last_reinforced: z.string().nullable().catch(null),
  tags: embedded(z.array(z.string()), []),
  superseded_by: z.string().nullable().catch(null),
  sentiment: sentimentSchema.optional().catch(undefined),
});
export type LegacyRow = z.output<typeof legacyRowSchema>;

/** The same row gives the same memory from the database, from the sync repository, and on any computer. */
const idOf = (row: string): string => derivedId('m', '0.1', row);

/** SQLite's `datetime('now')` is UTC with nothing to say so. */
function utcDate(text: string | null, fallback: string): string {
  const time = Date.parse(text?.replace(/^(\d{4}-\d\d-\d\d)[ T]([\d:.]+)$/, '$1T$2Z') ?? '');
  return Number.isNaN(time) ? fallback : new Date(time).toISOString();
}

function recordOf(core: Core, row: LegacyRow): MemoryRecord {
  const [prefix = '', label = ''] = /^\[(\w+)\] +(?=\S)/.exec(row.content) ?? [];
  const kind: Kind | undefined = label === 'commit' ? 'change' : kindSchema.safeParse(label).data;
  const text = redact((kind ? row.content.slice(prefix.length) : row.content).trim());
  const described = describeNote(text);
  const commit = /^[0-9a-f]{7,64}$/.exec(row.metadata.hash ?? '')?.[0];
  return {
    ...described,
    kind: kind ?? described.kind,
    text,
    date: utcDate(row.created_at, new Date(core.now()).toISOString()),
    source: { type: 'import', commit, files: [], quote: text, section: 'Continuum 0.1' },
    tags: row.tags.length > 0 ? row.tags : described.tags,
    sentiment: row.sentiment ?? described.sentiment,
    // A language model wrote those of commits; the others are the user's own words.
    confidence: commit ? 0.8 : 1,
    origin: 'import',
  };
}

/** The project that a file names. Unlike a name that is typed, it is never taken as a path. */
export function projectNamed(core: Core, name: string): string {
  const known = listProjects(core.store).find((project) => sameName(project.name, name));
  return (known ?? namedProject(core, redact(name.trim()) || 'imported')).id;
}

/** The sync files lack tags, reinforcement and supersession, so the database adds them to what those brought. */
function addDetail(core: Core, row: LegacyRow, record: MemoryRecord): void {
  const memory = readMemory(core.store, idOf(row.id));
  if (!memory) return;
  // An event of its own, because another computer may have added the same row first, without them.
  const detailed = eventsOf(core.store, memory.id).some(({ payload }) => payload?.startsWith('{"action":"imported"'));
  if (row.tags.length > 0 && !detailed) {
    changeMemory(core, memory, 'imported', { tags: row.tags.map(redact), sentiment: record.sentiment });
  }
  // 0.1 kept a count and the last time, but not the commits.
  for (let n = memory.sources.length + 1; n <= Math.min(row.reinforced_count, MAX_REINFORCEMENTS); n++) {
    const source: Source = { type: 'import', files: [], quote: `Reinforcement ${n} in Continuum 0.1` };
    recordMemoryEvent(core, memory, 'memory.reinforced', { source, date: utcDate(row.last_reinforced, record.date) });
  }
  const successor = row.superseded_by ? readMemory(core.store, idOf(row.superseded_by)) : undefined;
  // A link that the user has undone stays undone, however often the row is imported.
  if (successor && successor.id !== memory.id) {
    const link = { type: 'supersedes', older: memory.id, newer: successor.id } as const;
    propose(core, memory.project, { ...link, rule: 'stated', sure: true, evidence: {} });
  }
}

export function importLegacyRows(core: Core, rows: readonly LegacyRow[]): Imported {
  return core.store.write(() => {
    const refused: Imported['refused'] = [];
    let added = 0;
    const records = rows.filter((row) => row.content.trim()).map((row) => [row, recordOf(core, row)] as const);
    for (const [row, record] of records) {
      const id = idOf(row.id);
      if (readMemory(core.store, id)) continue;
      const verdict = admit(core, { id, project: projectNamed(core, row.project), record });
      if (verdict.outcome === 'added') added++;
      if (verdict.outcome === 'refused' && verdict.rule !== 'forgotten') {
        refused.push({ text: record.text, reason: verdict.reason });
      }
    }
    for (const [row, record] of records) addDetail(core, row, record);
    return { added, refused };
  });
}
