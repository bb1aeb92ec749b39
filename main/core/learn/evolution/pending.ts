import { ContinuumError } from '../../../../shared/errors.ts';
import type { Link, Memory } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { decide } from '../../records/memories/link-events.ts';
import { describeEvidence, readLink, selectLinks, type StoredLink } from '../../records/memories/links.ts';
import { present } from '../../records/memories/present.ts';
import { readMemory, requireMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { stateSupersession } from '../../records/memories/supersede.ts';
import { settleLinks } from './settle.ts';

export interface PendingLink {
  readonly id: string;
  readonly type: 'supersession' | 'contradiction';
  /** The project's name. */
  readonly project: string;
  readonly text: string;
  readonly reason: string;
  /** The older memory, then the newer. */
  readonly memories: Memory[];
}

export interface Linked {
  readonly link: StoredLink;
  readonly older: StoredMemory;
  readonly newer: StoredMemory;
}

/** The supersessions and contradictions in some projects (null is all) with their memories, newest first. */
export function findLinks({ store }: Core, projects: readonly string[] | null, state: Link['state']): Linked[] {
  return selectLinks(store, { state })
    .filter(({ type }) => type === 'supersedes' || type === 'contradicts')
    .flatMap((link) => {
      const [older, newer] = [readMemory(store, link.older), readMemory(store, link.newer)];
      if (!older || !newer || older.id === newer.id) return [];
      return [older, newer].every(({ project }) => projects?.includes(project) ?? true) ? { link, older, newer } : [];
    })
    .sort((a, b) => Date.parse(b.newer.date) - Date.parse(a.newer.date));
}

/** Doubtful supersessions and unexplained contradictions whose memories both still stand. */
export function pendingLinks(core: Core): PendingLink[] {
  const stands = ({ status }: StoredMemory): boolean => status === 'active' || status === 'stale';
  return findLinks(core, core.caller?.projects ?? null, 'pending')
    .filter(({ older, newer }) => stands(older) && stands(newer))
    .map(({ link, older, newer }) => {
      const memories = [present(core.store, older), present(core.store, newer)];
      const contradicts = link.type === 'contradicts';
      return {
        id: link.id,
        type: contradicts ? 'contradiction' : 'supersession',
        project: memories[0]?.project ?? '',
        text: `"${newer.text}" ${contradicts ? 'contradicts' : 'may replace'} "${older.text}"`,
        reason: describeEvidence(link),
        memories,
      };
    });
}

/** Accepting either type retires the older memory in favour of the newer. Returns the older one. */
export function decideLink(core: Core, id: string, accept: boolean): StoredMemory {
  return core.store.write(() => {
    const link = readLink(core.store, id);
    if (!link) throw new ContinuumError('not-found', `There is no link "${id}".`, '"continuum review" shows the ids.');
    const [older, newer] = [requireMemory(core, link.older), requireMemory(core, link.newer)];
    decide(core, older.project, id, accept);
    if (accept && link.type === 'contradicts') stateSupersession(core, older, newer);
    settleLinks(core, older.project);
    return requireMemory(core, link.older);
  });
}
