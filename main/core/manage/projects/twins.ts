import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { eventsOfType, hasEvent } from '../../base/log/read.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import { commitSubject } from '../../records/commits/commit.ts';
import { repeatedCommits } from '../../records/commits/read.ts';
import { showAsOne } from '../../records/memories/link-events.ts';
import { readOwn } from '../../records/memories/own.ts';
import { isForgotten, wasMoved } from '../../records/memories/read.ts';
import { idsOfProject, readProject } from '../../records/projects/project.ts';
import { forgetMemory } from '../forget/forget.ts';
import { idUnder } from './ids.ts';
import { retireCommit } from './relocate.ts';

/**
 * Two projects that were merged have each read the commits that they have in common. One copy of each is kept, and the
 * memories of both show as one, with the edits and pins of either. What one of them forgot, both have.
 */
export function uniteTwins(core: Core, project: string): void {
  const { store } = core;
  const ids = idsOfProject(store, project).filter((id) => readProject(store, id)?.roots.length);
  if (ids.length < 2) return;
  const cursor = `projects.united.${derivedId('p', ...ids)}`;
  const added = eventsOfType(store, 'memory.added', Number(readMeta(store, cursor) ?? 0));
  for (const { subject: id } of added.filter((event) => ids.includes(event.project))) {
    if (wasMoved(store, id) || isForgotten(store, id)) continue;
    const twins = ids.flatMap((home) => idUnder(store, id, home) ?? []).filter((twin) => !wasMoved(store, twin));
    const [kept = id, ...others] = twins.filter((twin) => readOwn(store, twin));
    if (twins.some((twin) => isForgotten(store, twin))) forgetMemory(core, { id, project });
    else for (const other of others) showAsOne(core, project, other, kept);
  }
  for (const rows of Map.groupBy(repeatedCommits(store, project), ({ id }) => id).values()) {
    const scrubbed = rows.find(({ subject }) => hasEvent(store, subject, 'commit.scrubbed'));
    const kept = scrubbed ?? rows.find(({ id, subject }) => subject === commitSubject(project, id)) ?? rows[0];
    for (const row of rows) if (row !== kept) retireCommit(core, row);
  }
  const last = added.at(-1);
  if (last) writeMeta(store, cursor, String(last.no));
}
