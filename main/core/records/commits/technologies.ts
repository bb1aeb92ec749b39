import { fileRole } from '../../text/file-roles.ts';
import { NO_LANGUAGE } from '../../text/languages.ts';
import { technologiesOfPath, technologyOfDependency } from '../../text/technologies.ts';
import type { CommitFile, CommitRecord } from './commit.ts';

const TAGS = 10;

type Evidence = Pick<CommitRecord, 'files' | 'dependencies' | 'imports'>;

/** What one file shows, by its content where that was read, and else by its name. */
export function technologiesOfFile({ path, language }: Pick<CommitFile, 'path' | 'language'>): string[] {
  if (language === NO_LANGUAGE || fileRole(path) === 'generated') return [];
  return language ? [language] : technologiesOfPath(path);
}

/** The technologies that a commit's manifests, imports and files show. What its message names counts for nothing. */
export function technologiesOfCommit({ files, dependencies, imports = [] }: Evidence): string[] {
  const foreign = new Set(files.flatMap(({ path, language }) => (language === NO_LANGUAGE ? path : [])));
  // A new version is upkeep, and often a bot's.
  const chosen = dependencies.filter(({ change, manifest }) => change !== 'updated' && !foreign.has(manifest));
  const declared = chosen.flatMap(({ name }) => technologyOfDependency(name) ?? []);
  const written = [...new Set(files.flatMap(technologiesOfFile))];
  // A manifest that is new may name dozens, which must not crowd the languages out.
  const named = [...new Set([...declared, ...imports])].slice(0, Math.max(TAGS - written.length, TAGS / 2));
  return [...new Set([...named, ...written])].slice(0, TAGS);
}
