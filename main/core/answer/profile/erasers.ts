import type { ProjectEraser } from '../../base/core/wiring.ts';
import { writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { IDENTITIES_KEY } from '../../learn/identity/own.ts';
import { allTags } from '../../records/memories/query.ts';
import { commitChanges, memoryChanges } from './changes.ts';
import { COMMIT_SHEET } from './commit-sheet.ts';
import { readSheet, readWords, tagAt } from './sheet.ts';

/** The sheets are built again at their next use. */
export const dropInsights: ProjectEraser = (store) => {
  store.db.exec('DELETE FROM insight_blocks; DELETE FROM insight_words; DELETE FROM insight_reverts');
  commitChanges.cleared?.(store);
  memoryChanges.cleared(store);
  writeMeta(store, IDENTITIES_KEY, null);
};

/** Erases the tags that no memory or commit has any longer. The records that named one are due to be made again. */
export function pruneInsightWords(store: Store): void {
  const [tags, cells, ofCommits] = [new Set(allTags(store)), readSheet(store, COMMIT_SHEET), new Set<number>()];
  for (let at = 0; at < cells.length; at += COMMIT_SHEET.width) {
    for (let place = 0, tag; (tag = tagAt(COMMIT_SHEET, cells, at, place)); place++) ofCommits.add(tag);
  }
  readWords(store).forEach((word, no) => {
    if (!/^p_[0-9a-z]{12}$/.test(word) && !tags.has(word) && !ofCommits.has(no))
      store.sql('DELETE FROM insight_words WHERE no = ?').run(no);
  });
}
