import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { listCheckpoints } from '../../base/store/checkpoint-files.ts';
import { readJsonMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';

const REMEMBERED_FILES = 50;

/** Notes a backup or an export outside the data folder, so that `forget` can name it. */
export function noteCopy(store: Store, path: string): void {
  store.write(() => {
    const others = readJsonMeta<string[]>(store, 'copies')?.filter((other) => other !== path) ?? [];
    writeMeta(store, 'copies', JSON.stringify([...others, path].slice(-REMEMBERED_FILES)));
  });
}

export function isNotedCopy(store: Store, path: string): boolean {
  return readJsonMeta<string[]>(store, 'copies')?.includes(path) ?? false;
}

/** The files beyond the live store that may hold the words of some subjects. */
export function filesHolding(core: Core, subjects: readonly string[]): string[] {
  const { home } = core.paths;
  const isImported = (id: string): boolean =>
    eventsOf(core.store, id).some(({ payload }) => payload?.includes('"origin":"import"'));
  const files = [
    ...listCheckpoints(home).map(({ path }) => path),
    ...(readJsonMeta<string[]>(core.store, 'copies') ?? []),
    ...readdirSync(home).flatMap((name) => (name.startsWith('damaged-') ? join(home, name) : [])),
  ];
  const old = subjects.some(isImported) ? ['memories.db', 'sync'] : [];
  return [
    ...new Set(files.filter((path) => existsSync(path))),
    ...old.flatMap((name) => (existsSync(join(home, name)) ? `${join(home, name)} (of Continuum 0.1)` : [])),
  ];
}
