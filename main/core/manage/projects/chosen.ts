import type { Core } from '../../base/core/core.ts';
import type { Store } from '../../base/store/store.ts';
import { sameName } from '../../records/projects/naming.ts';
import { canonicalProject, everyProject, namesOfProject } from '../../records/projects/project.ts';
import { looksLikePath, projectAt } from '../../records/projects/resolve.ts';

/** The present ids of the projects that a setting lists, by id or by name. */
export function chosenProjects(store: Store, list: readonly string[]): Set<string> {
  const all = everyProject(store);
  const listed = all.filter(({ id, name }) => list.some((entry) => entry === id || sameName(entry, name)));
  return new Set(listed.map(({ id }) => canonicalProject(store, id)));
}

export function teamsSharing({ store, config }: Core, project: string): string[] {
  return config
    .read()
    .teams.flatMap(({ name, projects }) => (chosenProjects(store, projects).has(project) ? name : []));
}

/** As `chosenProjects`, but also by its path and by any name that a project ever had, so that a rename never lets one out. */
export function excludedProjects(core: Core, list: readonly string[]): Set<string> {
  const { store } = core;
  const byPath = list.filter(looksLikePath).flatMap((path) => projectAt(core, path)?.id ?? []);
  const former = everyProject(store).filter(({ id }) =>
    namesOfProject(store, id).some((name) => list.some((entry) => sameName(entry, name))),
  );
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
