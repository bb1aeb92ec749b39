import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { listMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { remoteOf } from './remote.ts';

const leftKey = (memory: string, remote: string): string => `sync.left:${memory} ${remote}`;

/** A team's history keeps a memory that has left its files, so that is remembered. */
export function noteLeft(store: Store, memory: string, remote: string, left: boolean): void {
  writeMeta(store, leftKey(memory, remote), left ? '' : null);
}

/** The remotes that ever got one of some subjects, as `forget` names them. */
export function remotesHolding(core: Core, subjects: readonly string[]): string[] {
  const { store } = core;
  const { sync } = core.config.read();
  const labels = (table: string, column: string, values: readonly unknown[]): string[] =>
    store
      .sql<string>(
        `SELECT DISTINCT remote FROM sync_segments WHERE no IN (
           SELECT segment FROM ${table} WHERE ${column} IN (SELECT value FROM json_each(?)))`,
      )
      .pluck()
      .all(JSON.stringify(values));
  const [ids, events] = [new Set(subjects), subjects.flatMap((id) => eventsOf(store, id).map(({ no }) => no))];
  const left = listMeta(store).flatMap(([key]) => {
    const [, memory = '', remote = ''] = /^sync\.left:(\S+) (.+)/.exec(key) ?? [];
    return ids.has(memory) ? remote : [];
  });
  const own = sync.enabled && sync.repo ? [remoteOf(core, sync.repo).label] : [];
  const say = (who: string) => (label: string) =>
    `the git history of ${label}, and ${who} until you push and they pull`;
  return [
    ...[...new Set([...own, ...labels('sync_events', 'event', events)])].map(say('your other computers')),
    ...[...new Set([...labels('sync_shares', 'memory', subjects), ...left])].map(say('teammates')),
  ];
}
