import type { Core } from '../../base/core/core.ts';
import { writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { goneCommits } from '../../records/commits/read.ts';
import { erasePassages } from '../../records/gate/passages.ts';
import { eraseCopies } from '../../records/memories/erase.ts';
import { listParts, partOfFile, passagesOfCommit, passagesOfPart } from '../../records/memories/passages.ts';

/** Names how far the passages of a project's files have been read. */
export const cursorKey = (project: string): string => `passages.files:${project}`;

const fileParts = (store: Store, project: string): string[] => listParts(store, project, partOfFile());

/** Erases the passages of a project's files. The next indexing reads those that it still has. */
export function dropFilePassages(store: Store, project: string, parts = fileParts(store, project)): void {
  erasePassages(store, project, parts);
  writeMeta(store, cursorKey(project), null);
}

/** The same, for words that the project may no longer hold, so its packets lose them too. */
export function withdrawFilePassages(core: Core, project: string, parts = fileParts(core.store, project)): void {
  for (const { id } of parts.flatMap((part) => passagesOfPart(core.store, project, part))) eraseCopies(core, id, []);
  dropFilePassages(core.store, project, parts);
}

/** A restored store has the files as they were before their history was rewritten. */
export function withdrawRewrittenPassages(core: Core): void {
  for (const { project, id } of goneCommits(core.store)) {
    const parts = passagesOfCommit(core.store, project, id).flatMap(({ passage, source }) =>
      passage === partOfFile(source.path) ? passage : [],
    );
    if (parts.length > 0) withdrawFilePassages(core, project, [...new Set(parts)]);
  }
}
