import type { Eraser } from '../../base/core/wiring.ts';
import type { Store } from '../../base/store/store.ts';

export const eraseFromEvolution: Eraser = (store, memory) => {
  store.sql('DELETE FROM traces WHERE key = ?').run(memory);
  store.sql('DELETE FROM lessons WHERE memory = ?').run(memory);
};

export function dropEvolutionCaches(store: Store): void {
  store.db.exec(
    `DELETE FROM folders; DELETE FROM places; DELETE FROM lessons; UPDATE traces SET stage = 0, homes = NULL`,
  );
}
