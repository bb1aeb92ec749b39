import type { Eraser, Projection } from '../../base/log/projection.ts';
import { foldLink, readLink } from './links.ts';
import { memoryProjection } from './projection.ts';

const linkProjection: Projection = {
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
    for (const memory of [ends.older, ends.newer]) memoryProjection.refresh(store, memory);
  },
  clear: (store) => store.db.exec('DELETE FROM links'),
};

export const evolutionProjections: readonly Projection[] = [linkProjection];

export const evolutionErasers: readonly Eraser[] = [
  (store, memory) => {
    store.sql('DELETE FROM traces WHERE key = ?').run(memory);
    store.sql('DELETE FROM lessons WHERE memory = ?').run(memory);
  },
];
