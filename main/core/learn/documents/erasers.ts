import type { ProjectEraser } from '../../base/core/wiring.ts';

export const dropDocuments: ProjectEraser = (store, { id }) => {
  store.sql('DELETE FROM documents WHERE project = ?').run(id);
};
