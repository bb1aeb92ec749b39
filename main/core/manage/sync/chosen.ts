import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { sameName } from '../../records/projects/identity.ts';
import { canonicalProject } from '../../records/projects/project.ts';
import { looksLikePath, projectAt } from '../../records/projects/resolve.ts';

/** The present ids of the projects that a setting lists, by id or by name. */
export function chosenProjects(store: Store, list: readonly string[]): Set<string> {
  const all = store.sql<{ id: string; name: string }>('SELECT id, name FROM projects').all();
  const listed = all.filter(({ id, name }) => list.some((entry) => entry === id || sameName(entry, name)));
  return new Set(listed.map(({ id }) => canonicalProject(store, id)));
}

/** The same, but also by its path and by any name that a project ever had, so that a rename never lets one out. */
export function excludedProjects(core: Core, list: readonly string[]): Set<string> {
  const { store } = core;
  const byPath = list.filter(looksLikePath).flatMap((path) => projectAt(core, path)?.id ?? []);
  const names = store.sql<{ id: string; name: string }>(
    `SELECT p.id, e.payload ->> 'name' AS name FROM projects p JOIN events e ON e.subject = p.id
     WHERE e.payload ->> 'name' IS NOT NULL`,
  );
  const former = names.all().filter(({ name }) => list.some((entry) => sameName(entry, String(name))));
  return chosenProjects(store, [...list, ...byPath, ...former.map(({ id }) => id)]);
}

/** A setting with a project added or taken out. It is added by id, so that a rename changes nothing. */
export function withProject(
  store: Store,
  list: readonly string[],
  id: string,
  listed: boolean,
  resolve = (entries: readonly string[]) => chosenProjects(store, entries),
): string[] {
  const others = list.filter((entry) => !resolve([entry]).has(id));
  return listed ? [...others, id] : others;
}
