import type { Eraser, ProjectEraser } from '../../base/core/wiring.ts';
import type { Store } from '../../base/store/store.ts';
import type { ProjectMover } from '../../records/projects/projection.ts';
import { readMemory } from '../../records/memories/read.ts';

/** A packet holds a memory's words, and a sibling's may hold them too. */
export const eraseFromPackets: Eraser = (store, id, passages) => {
  for (const words of [id, ...passages.flatMap((passage) => [passage, JSON.stringify(passage).slice(1, -1)])]) {
    store.sql('DELETE FROM packets WHERE instr(text, @words) OR instr(task, @words)').run({ words });
  }
};

export function dropPackets(store: Store): void {
  store.db.exec('DELETE FROM packets');
}

export const movePackets: ProjectMover = (store, from, to) => {
  store.sql('UPDATE packets SET project = ? WHERE project = ?').run(to, from);
};

/** Another project's packet may hold its memories too. */
export const dropPacketsOf: ProjectEraser = (store, { id, name }) => {
  store.sql('DELETE FROM packets WHERE project IN (?, ?)').run(id, name);
  for (const packet of store.sql<{ id: number; memories: string }>('SELECT id, memories FROM packets').all()) {
    if ((JSON.parse(packet.memories) as string[]).some((memory) => !readMemory(store, memory)))
      store.sql('DELETE FROM packets WHERE id = ?').run(packet.id);
  }
};
