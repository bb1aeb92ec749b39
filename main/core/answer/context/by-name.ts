import { wordsOf } from '../../../../shared/terms.ts';
import type { Store } from '../../base/store/store.ts';
import { isChore, isServable } from '../../records/memories/quality.ts';
import { memoriesByNo } from '../../records/memories/read.ts';
import { matching, scopeOf } from '../../records/search/scope.ts';
import type { Pick } from './pack.ts';

/** `parseRow`, `ParseRow` and `parse_row`. */
const CODE_NAME = /\b[A-Za-z\d]*(?:[a-z\d][A-Z]|[A-Za-z\d]_+[A-Za-z\d])\w*/g;
const NAMES = 8;
/** A name that more commits than this speak of is a subject, which ranking deals with. */
const SELDOM = 3;

/**
 * The newest commit whose reason names a function or a class that the task names, if few do. A commit about a whole
 * feature can spend one paragraph on it, and so be unlike the task in every other way.
 */
export function reasonsNaming(store: Store, projects: readonly string[] | null, task: string): Pick[] {
  const scope = scopeOf(store, { projects });
  return [...new Set(task.match(CODE_NAME))].slice(0, NAMES).flatMap((name) => {
    const found = matching(store, scope, `message: "${wordsOf(name).join(' ')}"`);
    const [memory] = (found.length > SELDOM ? [] : memoriesByNo(store, found))
      .filter((one) => one.reason && one.status === 'active' && isServable(one) && !isChore(one))
      .filter(({ source }) => source.quote.includes(name))
      .sort((a, b) => Date.parse(b.date) - Date.parse(a.date));
    return memory ? { memory, why: `Speaks of "${name}".` } : [];
  });
}
