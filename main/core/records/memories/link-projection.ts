import type { Projection } from '../../base/core/wiring.ts';
import { foldLink, readLink } from './links.ts';

export const linkProjection = (memories: Projection): Projection => ({
  prefix: 'l',
  refresh(store, id) {
    const before = readLink(store, id);
    const link = foldLink(store, id);
    store.sql('DELETE FROM links WHERE id = ?').run(id);
    if (link) {
      const { type, older, newer, rule, state, time, evidence } = link;
      store
        .sql('INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
        .run(id, type, older, newer, rule, state, time, JSON.stringify(evidence));
    }
    const ends = link ?? before;
    if (!ends || (before?.state !== 'applied' && link?.state !== 'applied')) return;
    for (const memory of [ends.older, ends.newer]) memories.refresh(store, memory);
  },
  clear: (store) => store.db.exec('DELETE FROM links'),
});
