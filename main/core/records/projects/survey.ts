import { crc32 } from 'node:zlib';
import { listMeta, readJsonMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { readProject } from './project.ts';

/** What a project's HEAD is made of, as this computer last saw it. It holds no path and no text of the repository. */
export interface Survey {
  readonly head: string;
  /** A hash of the release and of the ignored paths that it was made under. */
  readonly rules: number;
  /** For each technology that HEAD has, the id of one file's contents that shows it. */
  readonly witnesses: Readonly<Record<string, string>>;
  /** By `pathKey`, the language of each file whose content or attributes say otherwise than its name. */
  readonly languages: Readonly<Record<string, string>>;
  /** The language of the files with an ambiguous ending that show none. */
  readonly endings: Readonly<Record<string, string>>;
  /** Changes when what is said of files that have not themselves changed does. */
  readonly revision: string;
}

const PREFIX = 'survey.';

export const pathKey = (path: string): string => `${crc32(path).toString(36)}.${path.length}`;

export const readSurvey = (store: Store, project: string): Survey | undefined => readJsonMeta(store, PREFIX + project);

/** All surveys by their project. */
export function listSurveys(store: Store): Map<string, Survey> {
  const own = listMeta(store).filter(([key]) => key.startsWith(PREFIX));
  return new Map(own.map(([key, value]) => [key.slice(PREFIX.length), JSON.parse(value) as Survey]));
}

export function saveSurvey(store: Store, project: string, survey: Survey): void {
  for (const other of listSurveys(store).keys()) if (!readProject(store, other)) writeMeta(store, PREFIX + other, null);
  writeMeta(store, PREFIX + project, JSON.stringify(survey));
}

export const uses = (store: Store, project: string, tag: string): boolean =>
  Object.hasOwn(readSurvey(store, project)?.witnesses ?? {}, tag);

/** Whether HEAD is known to be without a technology. Of a project that was never seen here, it is not. */
export function lacks(store: Store, project: string, tag: string): boolean {
  const survey = readSurvey(store, project);
  return survey !== undefined && !Object.hasOwn(survey.witnesses, tag);
}
