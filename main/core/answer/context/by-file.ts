import { posix } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { readCommit } from '../../records/commits/read.ts';
import { importance } from '../../records/memories/activation.ts';
import { isServable } from '../../records/memories/quality.ts';
import { selectMemories, type MemoryFilter } from '../../records/memories/query.ts';
import type { StoredMemory } from '../../records/memories/state.ts';

/** A commit that touches more files than this is about none of them in particular. */
const SWEEPING = 12;
const DEPTH = 300;

/** From 0 to 1: how much a memory is about this file or folder rather than others. */
function focusOn(core: Core, memory: StoredMemory, path: string): number {
  const isIt = (file: string): boolean => `/${file}/`.includes(`/${path}/`);
  const { source, sources, text, project } = memory;
  if (!source.commit && text.includes(posix.basename(path))) return 1;
  if (source.path && source.commit) return isIt(source.path) ? 1 : 0;
  const holder = [source, ...sources].find(({ files }) => files.some(isIt));
  if (!holder) return 0;
  const touched =
    (holder.commit && readCommit(core.store, project, holder.commit)?.files.length) || holder.files.length;
  return touched > SWEEPING ? 0 : 1 / Math.sqrt(Math.max(touched - 2, 1));
}

/** What was learned in a file, the most telling first. */
export function memoriesOfFile(
  core: Core,
  projects: readonly string[] | null,
  path: string,
): { memory: StoredMemory; score: number }[] {
  const filter: MemoryFilter = {
    projects,
    status: 'active',
    noise: false,
    kind: ['constraint', 'rejected', 'gotcha', 'decision', 'pattern', 'fact'],
  };
  // A note names a file in its text, often without its folder. A bare word such as "lib" would match any prose.
  const name = /.\../.test(posix.basename(path)) ? posix.basename(path) : `${path}/`;
  const notes = selectMemories(core.store, {
    ...filter,
    source: ['manual', 'document', 'conversation', 'import'],
    containing: name,
  });
  const named = selectMemories(core.store, { ...filter, path }, { limit: DEPTH });
  return [...new Map([...notes, ...named].map((memory) => [memory.id, memory])).values()]
    .filter(isServable)
    .map((memory) => ({ memory, score: focusOn(core, memory, path) * Math.min(0.6 + 0.25 * importance(memory), 1) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}
