import Database from 'better-sqlite3';
import type { Output } from '../../../../shared/contract/index.ts';
import { countDevices, countEvents, hasEvent } from '../../base/log/read.ts';
import { subjectsOf } from '../../base/log/rebuild.ts';
import { logProblems, MAX_PROBLEMS } from '../../base/log/verify.ts';
import { readMeta } from '../../base/store/meta.ts';
import { BUSY_TIMEOUT_MS } from '../../base/store/open.ts';
import type { Store } from '../../base/store/store.ts';
import { isUpgrading } from '../../learn/history/upgrade.ts';
import { readFamily } from '../../records/memories/family.ts';
import { selectMemories } from '../../records/memories/query.ts';
import { readShown } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';

export function fileProblems(store: Store): string[] {
  // A new connection: on an old one, FTS5 checks the index against the layout that it last saw, and cries damage.
  const db = store.db.memory
    ? store.db
    : new Database(store.db.name, { timeout: BUSY_TIMEOUT_MS, fileMustExist: true });
  try {
    const rows = db.prepare<[], string>('PRAGMA integrity_check(5)').pluck().all();
    return rows.filter((row) => row !== 'ok').map((row) => `The database is damaged: ${row.replace(/\s+/g, ' ')}`);
  } finally {
    if (db !== store.db) db.close();
  }
}

/** What a checkpoint is held to, both when it is written and when it is restored. */
export function firstProblem(store: Store): string | undefined {
  return fileProblems(store)[0] ?? logProblems(store)[0];
}

function essence(memory: MemoryState | undefined): string {
  const { text, kind, status, supersededBy, pinned, tags, date, source, sources } = memory ?? {};
  return JSON.stringify([text, kind, status, supersededBy, pinned, tags, date, source?.quote, sources?.length]);
}

function memoryProblems(store: Store): string[] {
  if (readMeta(store, 'rebuild')) return [];
  const isDue = (id: string): boolean =>
    isUpgrading(store) && readShown(store, id)?.origin === 'rules' && !readShown(store, id)?.wording;
  const stray = selectMemories(store, { projects: null }).filter(({ id }) => !hasEvent(store, id));
  const differing = subjectsOf(store, 'm').filter(
    (id) => !isDue(id) && essence(readFamily(store, id).shown.get(id)) !== essence(readShown(store, id)),
  );
  return [...stray.map(({ id }) => id), ...differing]
    .slice(0, MAX_PROBLEMS)
    .map((id) => `Memory ${id} is not as the log has it; "continuum reindex" rebuilds it.`);
}

/** Each check relies on those before it, so the first that fails ends the run. */
export function verifyStore(store: Store): Output<'verify'> {
  // One read transaction, so that other writers cannot make a sound store look torn.
  return store.db.transaction(() => {
    let problems: string[] = [];
    for (const check of [fileProblems, logProblems, memoryProblems]) if (problems.length === 0) problems = check(store);
    const counts = { events: countEvents(store), devices: countDevices(store) };
    return { ok: problems.length === 0, ...counts, problems };
  })();
}
