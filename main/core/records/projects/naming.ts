import { basename } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { record } from '../../base/log/record.ts';
import type { ProjectPatch } from './patch.ts';
import { canonicalProject, readProject, unforgottenId, type Project } from './project.ts';

export function describeProject(core: Core, id: string, patch: ProjectPatch): void {
  record(core, { type: 'project.described', subject: id, project: id, payload: patch });
}

export function sameName(a: string, b: string): boolean {
  return a.normalize().toLowerCase() === b.normalize().toLowerCase();
}

export function folderName(path: string): string {
  return basename(path).replace(/(.)\.git$/, '$1');
}

/** The project that is only this name, made if need be. A repository that is tracked under the name takes it over. */
export function namedProject(core: Core, name: string): Project {
  const id = unforgottenId(core.store, derivedId('p', 'name', name.normalize().toLowerCase()));
  if (!readProject(core.store, id)) describeProject(core, id, { name });
  return readProject(core.store, canonicalProject(core.store, id)) as Project;
}
