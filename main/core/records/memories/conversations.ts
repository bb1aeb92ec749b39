import { derivedId } from '../../base/log/ids.ts';
import { memo } from '../../base/store/memo.ts';
import type { Store } from '../../base/store/store.ts';
import { lineageOf } from '../projects/clones.ts';
import { passagesOfPart } from './passages.ts';
import { isForgotten } from './read.ts';
import type { MemoryState, StoredMemory } from './state.ts';

const PART = 'conversation:';
/** With no id, the start of all such parts. */
export const partOfConversation = (id = ''): string => PART + id;

/** The author of the user's turns. An assistant's have the name of its tool. */
export const USER = 'user';
export const isTurn = ({ passage }: MemoryState): boolean => passage?.startsWith(PART) ?? false;
export const isUsers = ({ source }: MemoryState): boolean => source.author === USER;

/** What is kept of a conversation, in the order in which it was said. A long turn is several passages. */
export function turnsOf(store: Store, project: string, id: string): StoredMemory[] {
  return passagesOfPart(store, project, partOfConversation(id)).sort((a, b) => Date.parse(a.date) - Date.parse(b.date));
}

/** The row numbers of each conversation's passages, in order. */
export function turnNumbers(store: Store): number[][] {
  const sql = `SELECT json_group_array(no ORDER BY time, no) FROM memories INDEXED BY passages_by_facets
    WHERE passage IS NOT NULL AND passage GLOB '${PART}*' GROUP BY project, passage`;
  return memo(store, 'turn numbers', () =>
    store
      .sql<string>(sql)
      .pluck()
      .all()
      .map((list) => JSON.parse(list) as number[]),
  );
}

/** Ids that are forgotten in place of a conversation and of a turn, so that no later reading brings either back. */
export const conversationMark = (project: string, id: string): string => derivedId('m', project, 'conversation id', id);
export const turnMark = (project: string, date: string, text: string): string =>
  derivedId('m', project, 'turn', date, text);

export function isMarked(store: Store, project: string, mark: (project: string) => string): boolean {
  return lineageOf(store, project).some((home) => isForgotten(store, mark(home)));
}

/** Whether a turn was forgotten with its conversation, or with one that this one resumed. */
export function isForgottenTurn(
  store: Store,
  { project, date, text, source }: Pick<MemoryState, 'project' | 'date' | 'text' | 'source'>,
): boolean {
  return lineageOf(store, project).some(
    (home) =>
      isForgotten(store, conversationMark(home, source.section ?? '')) ||
      isForgotten(store, turnMark(home, date, text)),
  );
}
