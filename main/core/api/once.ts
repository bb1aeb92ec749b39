import { ContinuumError } from '../../../shared/errors.ts';
import type { Core } from '../base/core/core.ts';
import type { Eraser, ProjectEraser } from '../base/core/wiring.ts';
import { derivedId } from '../base/log/ids.ts';
import { withLock } from '../base/store/lock.ts';
import type { Store } from '../base/store/store.ts';
import { isForgotten } from '../records/memories/read.ts';

const KEPT_MS = 30 * 86_400_000;

export interface Write {
  readonly name: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly operationId: string | undefined;
}

/** Runs a write once for its operation id. A repeat gets the first result. */
export function once<T>(core: Core, { name, input, operationId }: Write, write: () => Promise<T>): Promise<T> {
  if (operationId === undefined) return write();
  const { store } = core;
  const key = derivedId('o', core.caller?.name ?? '', name, String(input.project ?? ''), operationId);
  const digest = derivedId('i', JSON.stringify(Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1))));
  return withLock(core.paths.home, 'operations', async () => {
    const done = store.sql<{ input: string; result: string | null }>('SELECT * FROM operations WHERE key = ?').get(key);
    if (done && done.input !== digest) {
      const cause = `The operation id "${operationId}" was used for a different write, so nothing was written.`;
      throw new ContinuumError('conflict', cause, 'Give each write an id of its own.');
    }
    if (done?.result === null) throw new ContinuumError('not-found', 'That was done, and its memory is now forgotten.');
    if (done) return JSON.parse(done.result) as T;
    const result = await write();
    const isGone = typeof input.id === 'string' && isForgotten(store, input.id);
    store.write(() => {
      store.sql('DELETE FROM operations WHERE time < ?').run(core.now() - KEPT_MS);
      store
        .sql('INSERT INTO operations VALUES (?, ?, ?, ?)')
        .run(key, digest, isGone ? null : JSON.stringify(result), core.now());
    });
    return result;
  });
}

export const eraseFromOperations: Eraser = (store, id, passages) => {
  const sql = `UPDATE operations SET result = NULL WHERE EXISTS (
    SELECT 1 FROM json_tree(result) WHERE atom = @words OR (length(@words) >= 14 AND instr(atom, @words)))`;
  for (const words of [id, ...passages]) store.sql(sql).run({ words });
};

export const dropOperationsOf: ProjectEraser = (store, { name }) => {
  const sql = `UPDATE operations SET result = NULL WHERE EXISTS (
    SELECT 1 FROM json_tree(result) WHERE key IN ('project', 'name') AND atom = ?)`;
  store.sql(sql).run(name);
};

export function dropOperations(store: Store): void {
  store.db.exec('DELETE FROM operations');
}
