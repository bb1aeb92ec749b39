import { hash } from 'node:crypto';
import type { Core } from '../../base/core/core.ts';
import { mainLineRefs, RANK, surveyCommits, type Place, type Refs, type Survey } from '../../base/git/branches.ts';
import { birthOf, listCommits, type Repository } from '../../base/git/repository.ts';
import { hasObject } from '../../base/git/tree.ts';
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
  /** The local main branch, when evolution last ran to its end. */
  readonly main: string | null;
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

const ON_MAIN: Place = { rank: RANK.main, branch: null };

/** Lists only some commits, and knows all that the folder has already seen on its main line as well. */
class PartlyListed extends Map<string, Place> {
  readonly #isSettled: (commit: string) => boolean;

  constructor({ store }: Core, folder: number, listed: Iterable<[string, Place]>) {
    super(listed);
    const query = store.sql('SELECT 1 FROM places WHERE folder = ? AND commit_id = ? AND rank = ?');
    this.#isSettled = (commit) => query.get(folder, commit, RANK.main) !== undefined;
  }

  override get(commit: string): Place | undefined {
    return super.get(commit) ?? (this.#isSettled(commit) ? ON_MAIN : undefined);
  }

  override has(commit: string): boolean {
    return this.get(commit) !== undefined;
  }
}

/** While the main line only grows, what was on it stays there, and is not listed again for every new commit. */
export async function surveyFolder(
  core: Core,
  repository: Repository,
  { no, main, refs: digest }: Folder,
  refs: Refs,
  trunk: string | null,
): Promise<Survey & Pick<Run, 'onlyGrew'>> {
  const own = refs.tips.get(mainLineRefs(refs, trunk)[0] ?? '');
  const isKnown = main && digest && own && (await hasObject(repository, main));
  const onlyGrew = Boolean(isKnown) && (await listCommits(repository, [`${main}`, `^${own}`])).length === 0;
  // A run that is cut short leaves places that belong to neither tip.
  if (main) core.store.sql('UPDATE folders SET main = NULL WHERE no = ?').run(no);
  const settled = new PartlyListed(core, no, []);
  const known = onlyGrew ? { tip: `${main}`, reaches: (commit: string) => settled.has(commit) } : undefined;
  const survey = await surveyCommits(repository, refs, trunk, known);
  return { ...survey, onlyGrew, places: onlyGrew ? new PartlyListed(core, no, survey.places) : survey.places };
}

export function readPlaces({ core, folder, onlyGrew }: Run): ReadonlyMap<string, Place> {
  const from = onlyGrew ? `places INDEXED BY places_off_main WHERE rank > ${RANK.main} AND` : 'places WHERE';
  const rows = core.store
    .sql<[string, number, string | null]>(`SELECT commit_id, rank, branch FROM ${from} folder = ?`)
    .raw()
    .all(folder)
    .map(([id, rank, branch]): [string, Place] => [id, { rank, branch }]);
  return onlyGrew ? new PartlyListed(core, folder, rows) : new Map(rows);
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
