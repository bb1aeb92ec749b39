import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { remoteOf } from './remote.ts';

/** The remotes that may hold a memory, as `forget` names them. */
export function remotesHolding(core: Core, id: string): string[] {
  const { sync, teams } = core.config.read();
  const remotes = core.store
    .sql<string>(
      `SELECT DISTINCT remote FROM sync_segments WHERE no IN (
         SELECT segment FROM sync_events WHERE event IN (SELECT value FROM json_each(?))
         UNION SELECT segment FROM sync_shares WHERE memory = ?)`,
    )
    .pluck()
    .all(JSON.stringify(eventsOf(core.store, id).map(({ no }) => no)), id);
  const personal = sync.enabled && sync.repo ? [remoteOf(core, sync.repo).label] : [];
  const shared = new Set(teams.map(({ repo }) => remoteOf(core, repo).label));
  return [...new Set([...personal, ...remotes])].map(
    (label) =>
      `the git history of ${label}, and ${shared.has(label) ? 'teammates' : 'your other computers'} until they sync`,
  );
}
