import type { Core } from '../../base/core/core.ts';
import { listMeta, readMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { erasePassage } from '../../records/gate/passages.ts';
import { partOfPull } from '../../records/memories/discussion.ts';
import { listParts, passagesOfPart } from '../../records/memories/passages.ts';
import { canonicalProject } from '../../records/projects/project.ts';
import { dropPulls, readPull, savePull } from './state.ts';

/**
 * Passages are in no log, so each erasure leaves a mark, `f_NUMBER_TIME`, with no number for a whole project. A restored
 * store that lacks a mark is older than the erasure.
 */
type Mark = readonly [id: string, project: string];

const PREFIX = 'forge.erased:';
const keyOf = (mark: Mark): string => PREFIX + mark.join(' ');

export function markErased({ store, now }: Core, project: string, number?: number): void {
  writeMeta(store, keyOf([`f_${number ?? ''}_${now()}`, project]), '1');
}

export const erasureMarks = (store: Store): Mark[] =>
  listMeta(store).flatMap(([key]) => {
    const [id = '', project = ''] = key.slice(PREFIX.length).split(' ');
    return key.startsWith(PREFIX) ? [[id, project] as const] : [];
  });

/** Erases what was read of one pull request or of all, so that a next reading starts anew with them. */
export function erasePulls(core: Core, project: string, number?: number): void {
  const { store } = core;
  const parts = number === undefined ? listParts(store, project, partOfPull()) : [partOfPull(number)];
  for (const passage of parts.flatMap((part) => passagesOfPart(store, project, part))) erasePassage(core, passage);
  if (number === undefined) return dropPulls(store, { id: project, name: '', folders: [] });
  const row = readPull(store, project, number);
  if (row) savePull(store, project, { ...row, stamp: '' });
}

/** Repeats an erasure in a restored store that is older than it. */
export function eraseAgain(core: Core, mark: Mark): void {
  if (readMeta(core.store, keyOf(mark))) return;
  const [id, project] = mark;
  const number = id.split('_')[1];
  erasePulls(core, canonicalProject(core.store, project), number ? Number(number) : undefined);
  writeMeta(core.store, keyOf(mark), '1');
}
