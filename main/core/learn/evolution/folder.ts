import { hash } from 'node:crypto';
import type { Core } from '../../base/core/core.ts';
import type { Place } from '../../base/git/branches.ts';
import { birthOf } from '../../base/git/repository.ts';
import { listCheckouts, type OpenCheckout } from '../../records/projects/checkouts.ts';
import type { Run } from './run.ts';

/** What evolution remembers of a tracked folder. */
export interface Folder {
  readonly no: number;
  readonly project: string;
  readonly stamp: string;
  readonly trunk: string | null;
  readonly refs: string | null;
  readonly event: number;
}

/** A folder that was cloned afresh, or cut shallower, starts over: it lacks commits that nobody threw away. */
export function openFolder(core: Core, checkout: OpenCheckout): Folder {
  const { store } = core;
  const { path, project, repository } = checkout;
  const stamp = hash('sha256', [birthOf(repository), ...repository.shallow].join());
  const tracked = listCheckouts(core).map((other) => other.path);
  const all = (): (Folder & { path: string })[] => store.sql<Folder & { path: string }>('SELECT * FROM folders').all();
  const isCurrent = (row: Folder & { path: string }): boolean =>
    row.path === path ? row.stamp === stamp && row.project === project.id : tracked.includes(row.path);
  for (const { no } of all().filter((row) => !isCurrent(row))) {
    store.write(() => {
      store.sql('DELETE FROM places WHERE folder = ?').run(no);
      store.sql('DELETE FROM folders WHERE no = ?').run(no);
    });
  }
  const own = (): Folder | undefined => all().find((row) => row.path === path);
  if (!own()) store.sql('INSERT INTO folders (path, project, stamp) VALUES (?, ?, ?)').run(path, project.id, stamp);
  return own() as Folder;
}

export function readPlaces({ core, folder }: Run): Map<string, Place> {
  const rows = core.store
    .sql<[string, number, string | null]>('SELECT commit_id, rank, branch FROM places WHERE folder = ?')
    .raw()
    .all(folder);
  return new Map(rows.map(([id, rank, branch]) => [id, { rank, branch }]));
}

export function savePlace({ core, folder }: Run, commit: string, { rank, branch }: Place): void {
  core.store.sql('INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?)').run(folder, commit, rank, branch);
}

/** The best place that this computer's other clones and worktrees of the project have for a commit. */
export function placeElsewhere({ core, folder, project }: Run, commit: string): Place | undefined {
  return core.store
    .sql<Place>(
      `SELECT rank, branch FROM folders f CROSS JOIN places p ON p.folder = f.no AND p.commit_id = ?
       WHERE f.project = ? AND f.no != ? ORDER BY rank LIMIT 1`,
    )
    .get(commit, project, folder);
}
