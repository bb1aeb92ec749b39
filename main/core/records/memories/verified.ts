import type { Store } from '../../base/store/store.ts';
import { fileRole } from '../../text/file-roles.ts';
import { hasVerified } from '../claims/claims.ts';
import type { MemoryState } from './state.ts';

/** A memory that quotes a comment rests on that comment, and any other on its commit's code: a changelog proves nothing. */
export function restsOnQuote({ source }: MemoryState): boolean {
  return source.type === 'commit' && source.path !== undefined && fileRole(source.path) !== 'changelog';
}

/** Whether the main line's code bears a commit's memory out. One that it does not is only a dated quotation. */
export function isVerified(store: Store, memory: MemoryState): boolean {
  const { id, project, status, branch, source, sources } = memory;
  if (status !== 'active' || branch !== null || source.type !== 'commit') return false;
  const keys = restsOnQuote(memory) ? [id] : [source, ...sources].flatMap(({ commit }) => commit ?? []);
  return keys.some((key) => hasVerified(store, project, key));
}
