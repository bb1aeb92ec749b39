import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { listCheckpoints } from '../../base/store/checkpoint-files.ts';
import { readJsonMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { remoteOf } from '../sync/remote.ts';

const REMEMBERED_FILES = 50;

/** Notes a backup or an export outside the data folder, so that `forget` can name it. */
export function noteCopy(store: Store, path: string): void {
  store.write(() => {
    const others = readJsonMeta<string[]>(store, 'copies')?.filter((other) => other !== path) ?? [];
    writeMeta(store, 'copies', JSON.stringify([...others, path].slice(-REMEMBERED_FILES)));
  });
}

/** The places beyond the live store that may hold a memory. */
export function copiesOf(core: Core, id: string): string[] {
  const { home } = core.paths;
  const { sync, teams } = core.config.read();
  const events = eventsOf(core.store, id);
  const remotes = core.store
    .sql<{ remote: string }>(
      `SELECT DISTINCT remote FROM sync_segments WHERE no IN (
         SELECT segment FROM sync_events WHERE event IN (SELECT no FROM events WHERE subject = @id)
         UNION SELECT segment FROM sync_shares WHERE memory = @id)`,
    )
    .all({ id })
    .map(({ remote }) => remote);
  const personal = sync.enabled && sync.repo ? [remoteOf(core, sync.repo).label] : [];
  const shared = new Set(teams.map(({ repo }) => remoteOf(core, repo).label));
  const files = [
    ...listCheckpoints(home).map(({ path }) => path),
    ...(readJsonMeta<string[]>(core.store, 'copies') ?? []),
    ...readdirSync(home).flatMap((name) => (name.startsWith('damaged-') ? join(home, name) : [])),
  ];
  const old = events.some(({ payload }) => payload?.includes('"origin":"import"')) ? ['memories.db', 'sync'] : [];
  return [
    ...[...new Set([...personal, ...remotes])].map(
      (label) =>
        `the git history of ${label}, and ${shared.has(label) ? 'teammates' : 'your other computers'} until they sync`,
    ),
    ...new Set(files.filter((path) => existsSync(path))),
    ...old.flatMap((name) => (existsSync(join(home, name)) ? `${join(home, name)} (of Continuum 0.1)` : [])),
  ];
}
