import type { Eraser } from '../../base/log/projection.ts';

/** Packets and the results of writes hold a memory's words as JSON strings, and a sibling's may hold them too. */
const eraseCopies: Eraser = (store, id, passages) => {
  for (const words of [id, ...passages.flatMap((passage) => [passage, JSON.stringify(passage).slice(1, -1)])]) {
    store.sql('DELETE FROM packets WHERE instr(text, @words) OR instr(task, @words)').run({ words });
    store.sql('UPDATE operations SET result = NULL WHERE instr(result, ?)').run(words);
  }
};

export const servingErasers: readonly Eraser[] = [eraseCopies];
