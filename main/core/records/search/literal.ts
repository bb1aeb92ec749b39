import type { Store } from '../../base/store/store.ts';
import { filterSql, selectMemories } from '../memories/read.ts';
import type { Hit, Query } from './query.ts';

function newest(store: Store, { filter, limit }: Query, condition: string, ...values: readonly string[]): Hit[] {
  const { where, parameters } = filterSql(filter);
  const tail = `WHERE ${where} AND ${condition} ORDER BY m.time DESC, m.id LIMIT ?`;
  return selectMemories(store, tail, ...parameters, ...values, limit).map((memory) => ({ memory, score: 1 }));
}

/** GLOB has no escape, but a set of one character is that character. SQLite's own `lower` knows only ASCII. */
function inAnyCase(character: string): string {
  const forms = new Set(
    [character, character.toLowerCase(), character.toUpperCase()].filter((form) => [...form].length === 1),
  );
  return forms.size > 1 || '*?['.includes(character) ? `[${[...forms].join('')}]` : character;
}

/** The memories whose text or quote holds the query as it is, in any letter case. */
export function exactHits(store: Store, query: Query): Hit[] {
  const words = "m.text || char(10) || (m.rest ->> '$.source.quote')";
  if (/^[\0-\x7f]*$/.test(query.text)) return newest(store, query, `instr(lower(${words}), lower(?))`, query.text);
  return newest(store, query, `${words} GLOB ?`, `*${[...query.text].map(inAnyCase).join('')}*`);
}

/** The memories of a commit, when the query is its id. */
export function commitHits(store: Store, query: Query): Hit[] {
  const id = query.text.trim().toLowerCase();
  if (!/^[0-9a-f]{7,64}$/.test(id)) return [];
  return newest(
    store,
    query,
    'm.no IN (SELECT memory FROM memory_commits WHERE commit_id BETWEEN ? AND ?)',
    id,
    `${id}g`,
  );
}
