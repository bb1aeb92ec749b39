import type { ProjectEraser } from '../../../base/core/wiring.ts';

export const dropTasks: ProjectEraser = (store, { id }) => {
  store.sql('DELETE FROM enrich_queue WHERE project = ?').run(id);
};
