import { isAbsolute } from 'node:path';
import { TEAM_KINDS } from '../../../../shared/memory.ts';
import type { MemoryState } from './state.ts';

/**
 * Who may get a memory. Each audience also includes those before it.
 * - `nobody`: its words are erased. It has no row, so no search, packet or list can meet it.
 * - `computer`: it is served here, and is in no export or remote.
 * - `owner`: exports, and the user's own remote.
 * - `team`: teams that share its project, and `CONTINUUM.md`, which is committed.
 */
const AUDIENCES = ['nobody', 'computer', 'owner', 'team'] as const;
export type Audience = (typeof AUDIENCES)[number];

/** A document outside the repository is one of the user's own notes. */
const isOutside = (path: string): boolean => isAbsolute(path) || /^(~|\.\.)[\\/]/.test(path);

/** Whether it is of a sort that is the user's alone, wherever its commit is. */
export function isPersonal(memory: MemoryState): boolean {
  const { kind, origin, source } = memory;
  return (
    memory.private === true ||
    !(TEAM_KINDS as readonly string[]).includes(kind) ||
    origin === 'conversation' ||
    source.type === 'conversation' ||
    [source.path ?? '', ...source.files].some(isOutside)
  );
}

/** The one rule for what may leave. */
export function audienceOf(memory: MemoryState): Audience {
  if (memory.erased) return 'nobody';
  if (memory.dropped || memory.passage) return 'computer';
  const isTheProjects = !memory.noise && memory.branch === null && memory.status !== 'abandoned';
  return isTheProjects && !isPersonal(memory) ? 'team' : 'owner';
}

export function reaches(memory: MemoryState, audience: Audience): boolean {
  return AUDIENCES.indexOf(audienceOf(memory)) >= AUDIENCES.indexOf(audience);
}

/** What makes a record private. The first release does not know `private`, but shares none whose `derived` is null. */
export const PRIVATE = { private: true, derived: null } as const;
