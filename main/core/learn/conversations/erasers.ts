import type { ProjectEraser } from '../../base/core/wiring.ts';

/** Claude Code names a transcript's folder after the one that the conversation was held in. */
export const dropTranscripts: ProjectEraser = (store, { folders }) => {
  const sql = 'DELETE FROM transcripts WHERE instr(path, ?) OR instr(stamp, ?)';
  for (const folder of folders) store.sql(sql).run(folder.replace(/[^a-z\d]/gi, '-'), folder);
};
