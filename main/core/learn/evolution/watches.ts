import { readTexts, type TreeFile } from '../../base/git/tree.ts';
import type { Store } from '../../base/store/store.ts';
import { hashText } from '../extract/fingerprints.ts';
import { scanProbes } from '../extract/probes.ts';
import { probeOf, sortOf, type Sort } from '../extract/trace.ts';
import type { Run } from './run.ts';
import { isClaimKey, type StoredTrace } from './traces.ts';

// An index from a change to the traces that it may bear on, so that a new commit does not have to read them all.

/** How many missing probes of each sort stand for the rest: code that returns brings most of its lines along. */
const WATCHED: Readonly<Record<Sort, number>> = {
  ...{ lines: 2, near: 1, names: 0, files: 0 },
  ...{ values: Infinity, keys: Infinity, removed: 3, absent: 3 },
};

function watchesOf({ key, sample, homes, verdict }: StoredTrace): Set<number> {
  const room = { ...WATCHED, ...(verdict === 'gone' && { names: Infinity }) };
  const hashes = homes.flatMap((home, i) => {
    const entry = sample[i] ?? 0;
    return home ? -home : isClaimKey(key) || room[sortOf(entry)]-- > 0 ? probeOf(entry) : [];
  });
  return new Set(hashes);
}

export function moveWatches(store: Store, before: StoredTrace | undefined, after: StoredTrace): void {
  const [old, now] = [before ? watchesOf(before) : [], watchesOf(after)];
  for (const hash of old)
    if (!now.has(hash)) store.sql('DELETE FROM watches WHERE hash = ? AND trace = ?').run(hash, after.no);
  for (const hash of now) store.sql('INSERT OR IGNORE INTO watches VALUES (?, ?)').run(hash, after.no);
}

/** The keys of the traces that wait for one of the files that changed, or for something new in them. */
export async function wokenBy(run: Run, files: readonly TreeFile[]): Promise<string[]> {
  const { core, project, repository, signal } = run;
  const hashes = new Set<number>();
  for await (const { path, text } of readTexts(repository, files, signal))
    scanProbes(path, text, (one) => hashes.add(one));
  const earlier = files.map(({ path, before }) => ({ path, blob: before }));
  for await (const { path, text } of readTexts(repository, earlier, signal))
    scanProbes(path, text, (one) => hashes.delete(one));
  const paths = files.map(({ path }) => path);
  const sql = `SELECT DISTINCT t.key FROM json_each(?) j CROSS JOIN watches w ON w.hash = j.value
    CROSS JOIN traces t ON t.no = w.trace WHERE t.project = ?`;
  return core.store
    .sql<string>(sql)
    .pluck()
    .all(JSON.stringify([...hashes, ...paths.map((path) => -hashText(path))]), project);
}
