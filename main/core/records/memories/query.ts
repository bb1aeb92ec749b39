import { localDate } from '../../../../shared/format.ts';
import type { Kind, Source, Status } from '../../../../shared/memory.ts';
import { selectNumbers } from '../../base/store/numbers.ts';
import type { Store } from '../../base/store/store.ts';
import { NEW_LIFE, type StoredMemory } from './state.ts';

type OneOf<T> = T | readonly T[];

/** Which memories. All that is given must hold. */
export interface MemoryFilter {
  /** Project ids; null is all. */
  readonly projects: readonly string[] | null;
  /** Passages in place of the memories that come from the log. */
  readonly passages?: boolean;
  readonly kind?: OneOf<Kind>;
  readonly status?: OneOf<Status>;
  /** Types of source other than a commit. */
  readonly source?: readonly Exclude<Source['type'], 'commit'>[];
  readonly since?: number;
  readonly until?: number;
  /** False leaves noise out. */
  readonly noise?: boolean;
  readonly leastConfidence?: number;
  readonly ids?: readonly string[];
  readonly numbers?: readonly number[];
  /** The start of the id of one of its commits. */
  readonly commit?: string;
  /** A file that one of its sources names, or a folder that holds one. */
  readonly path?: string;
  /** Its text or its quote holds this, in any letter case. */
  readonly containing?: string;
}

export interface Order {
  readonly oldestFirst?: boolean;
  /** 0 is all. */
  readonly limit?: number;
}

interface Row {
  readonly no: number;
  readonly id: string;
  readonly project: string;
  readonly kind: Kind;
  readonly status: Status;
  readonly confidence: number;
  readonly noise: number;
  readonly pinned: number;
  readonly superseded_by: string | null;
  readonly text: string;
  readonly source: Source['type'];
  readonly rest: string;
  readonly passage: string | null;
}

/** A note or a conversation whose time came without its author's zone is dated by this computer's. */
function dateOf(date: string, source: Source): string {
  const isOwn = source.type === 'manual' || source.type === 'conversation';
  return isOwn && date.endsWith('Z') && new Date(date).getTimezoneOffset() !== 0 ? localDate(Date.parse(date)) : date;
}

function fromRow(row: Row): StoredMemory {
  const { no, id, project, kind, status, confidence, text } = row;
  const columns = { no, id, project, kind, status, confidence, text, supersededBy: row.superseded_by };
  const flags = { noise: row.noise === 1, pinned: row.pinned === 1, ...(row.passage && { passage: row.passage }) };
  const rest = JSON.parse(row.rest) as Omit<StoredMemory, 'title'> & { readonly title?: string | number };
  const defaults: object = { ...NEW_LIFE, origin: 'rules', sentiment: 'neutral', tags: [], sources: [], uses: [] };
  const title: object = typeof rest.title === 'number' ? { title: text.slice(0, rest.title) } : {};
  const source = Object.assign({ type: row.source }, rest.source);
  return {
    ...defaults,
    ...(rest as StoredMemory),
    ...columns,
    ...flags,
    ...title,
    source,
    date: dateOf(rest.date, source),
  };
}

/** Memories by the tail of a query over `memories m`. For this folder alone. */
export function memoriesWhere(store: Store, tail: string, ...parameters: readonly unknown[]): StoredMemory[] {
  return store
    .sql<Row>(`SELECT m.* FROM memories m ${tail}`)
    .all(...parameters)
    .map(fromRow);
}

type Condition = readonly [sql: string, ...parameters: unknown[]];

function among(column: string, wanted: OneOf<string | number>): Condition {
  const values = [wanted].flat();
  return values.length === 1
    ? [`${column} = ?`, values[0]]
    : [`${column} IN (SELECT value FROM json_each(?))`, JSON.stringify(values)];
}

/** GLOB has no escape, but a set of one character is that character. SQLite's own `lower` knows only ASCII. */
function inAnyCase(character: string): string {
  const forms = new Set(
    [character, character.toLowerCase(), character.toUpperCase()].filter((form) => [...form].length === 1),
  );
  return forms.size > 1 || '*?['.includes(character) ? `[${[...forms].join('')}]` : character;
}

function holding(text: string): Condition {
  const words = "m.text || char(10) || (m.rest ->> '$.source.quote')";
  if (/^[\0-\x7f]*$/.test(text)) return [`instr(lower(${words}), lower(?))`, text];
  return [`${words} GLOB ?`, `*${[...text].map(inAnyCase).join('')}*`];
}

function whereOf(filter: MemoryFilter): Condition {
  const { projects, kind, status, source, since, until, leastConfidence, ids, numbers, commit, path, containing } =
    filter;
  // These name few rows. The plus keeps SQLite from walking the project's index for the sake of its order.
  const plus = (ids ?? numbers ?? commit ?? path) ? '+' : '';
  const conditions: readonly (Condition | false | undefined | null | '')[] = [
    [filter.passages ? 'm.passage IS NOT NULL' : 'm.passage IS NULL'],
    projects && among(`${plus}m.project`, projects),
    kind && among(`${plus}m.kind`, kind),
    status && among('m.status', status),
    source && ["m.source != 'commit'"],
    source && among('m.source', source),
    since !== undefined && [`${plus}m.time >= ?`, since],
    until !== undefined && [`${plus}m.time <= ?`, until],
    filter.noise === false && ['NOT m.noise'],
    leastConfidence !== undefined && ['m.confidence >= ?', leastConfidence],
    ids && among('m.id', ids),
    numbers && among('m.no', numbers),
    commit && ['m.no IN (SELECT memory FROM memory_commits WHERE commit_id BETWEEN ? AND ?)', commit, `${commit}g`],
    path && [
      'm.no IN (SELECT memory FROM memory_files WHERE path = ? OR (path > ? AND path < ?))',
      path,
      `${path}/`,
      `${path}0`,
    ],
    containing && holding(containing),
  ];
  const given = conditions.filter((condition) => typeof condition === 'object' && condition !== null);
  return [`WHERE ${given.map(([sql]) => sql).join(' AND ')}`, ...given.flatMap(([, ...values]) => values)];
}

/** Newest first, unless asked otherwise. */
export function selectMemories(store: Store, filter: MemoryFilter, { oldestFirst, limit }: Order = {}): StoredMemory[] {
  const [where, ...parameters] = whereOf(filter);
  const time = (filter.source ?? filter.ids ?? filter.numbers ?? filter.commit ?? filter.path) ? '+m.time' : 'm.time';
  return memoriesWhere(
    store,
    `${where} ORDER BY ${time}${oldestFirst ? '' : ' DESC'}, m.id LIMIT ?`,
    ...parameters,
    limit || -1,
  );
}

export function countMemories(store: Store, filter: MemoryFilter, atMost?: number): number {
  const [where, ...parameters] = whereOf(filter);
  const rows = atMost ? `(SELECT 1 FROM memories m ${where} LIMIT ${atMost})` : `memories m ${where}`;
  return (
    store
      .sql<number>(`SELECT count(*) FROM ${rows}`)
      .pluck()
      .get(...parameters) ?? 0
  );
}

/** What one index answers without reading a memory. */
export type Facets = Pick<MemoryFilter, 'projects' | 'kind' | 'status' | 'since' | 'passages'>;

export function memoryNumbers(store: Store, facets: Facets): number[] {
  const [where, ...parameters] = whereOf(facets);
  return selectNumbers(
    store,
    `SELECT json_group_array(m.no) FROM memories m INDEXED BY ${facets.passages ? 'passages' : 'memories'}_by_facets ${where}`,
    ...parameters,
  );
}

/** How many memories have each kind, or each confidence. */
export function tallyMemories<C extends 'kind' | 'confidence'>(
  store: Store,
  filter: MemoryFilter,
  column: C,
): [Row[C], number][] {
  const [where, ...parameters] = whereOf(filter);
  return store
    .sql<[Row[C], number]>(`SELECT ${column}, count(*) FROM memories m ${where} GROUP BY 1`)
    .raw()
    .all(...parameters);
}

/** Every tag that some memory has, in lower case. */
export function allTags(store: Store): string[] {
  const sql = "SELECT DISTINCT value FROM memories, json_each(rest, '$.tags')";
  return store
    .sql<string>(sql)
    .pluck()
    .all()
    .map((tag) => tag.toLowerCase());
}
