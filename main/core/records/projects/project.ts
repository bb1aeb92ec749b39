import { eventsOf } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import { hasEvent } from '../../base/log/read.ts';
import type { Store } from '../../base/store/store.ts';

/** A repository, wherever its clones are; or just a name, for notes that belong to no repository. */
export interface Project {
  readonly id: string;
  readonly name: string;
  /** Empty for a project that is only a name. Its clones say which repository it is. */
  readonly roots: readonly string[];
  readonly remote: string | null;
}

type Row = Omit<Project, 'roots'> & { readonly roots: string };

const SELECT = 'SELECT id, name, roots, remote FROM projects';
const fromRow = (row: Row): Project => ({ ...row, roots: JSON.parse(row.roots) as string[] });

export function listProjects(store: Store): Project[] {
  return store.sql<Row>(`${SELECT} WHERE merged_into IS NULL ORDER BY name COLLATE NOCASE, id`).all().map(fromRow);
}

export function readProject(store: Store, id: string): Project | undefined {
  const row = store.sql<Row>(`${SELECT} WHERE id = ?`).get(id);
  return row && fromRow(row);
}

/** The id under which a project lives now, after any merges. */
export function canonicalProject(store: Store, id: string): string {
  const seen: string[] = [];
  let current: string | null | undefined = id;
  while (current && !seen.includes(current)) {
    seen.push(current);
    current = store
      .sql<{ next: string | null }>('SELECT merged_into AS next FROM projects WHERE id = ?')
      .get(current)?.next;
  }
  return seen.at(-1) ?? id;
}

/** A project's id, and then those of the projects that were merged into it. */
export function idsOfProject(store: Store, id: string): string[] {
  const ids = new Set([id]);
  const merged = store.sql<string>('SELECT id FROM projects WHERE merged_into = ? ORDER BY id').pluck();
  for (const each of ids) for (const other of merged.all(each)) ids.add(other);
  return [...ids];
}

/** Also those that were merged into another. */
export function everyProject(store: Store): Project[] {
  return store.sql<Row>(SELECT).all().map(fromRow);
}

/** Every name that a project has had. */
export function namesOfProject(store: Store, id: string): string[] {
  return eventsOf(store, id).flatMap(({ payload }) => (JSON.parse(payload ?? '{}') as Partial<Project>).name ?? []);
}

export const isProjectForgotten = (store: Store, id: string): boolean => hasEvent(store, id, 'project.forgotten');

/** The id that a project gets when this one is taken. */
export const nextProjectId = (id: string): string => derivedId('p', 'apart', id);

/** All that is ever recorded under a forgotten id is erased, so a project that is tracked again takes the next. */
export function unforgottenId(store: Store, id: string): string {
  return isProjectForgotten(store, id) ? unforgottenId(store, nextProjectId(id)) : id;
}
