import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, relative } from 'node:path';
import type { Core } from '../../base/core/core.ts';
import { readCommit } from '../../records/commits/commit.ts';
import { importance } from '../../records/memories/activation.ts';
import { isServable } from '../../records/memories/quality.ts';
import { filterSql, selectMemories } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { absolutePath } from '../../records/projects/resolve.ts';

/** A commit that touches more files than this is about none of them in particular. */
const SWEEPING = 12;
const DEPTH = 300;

/** The top of the work tree that holds a path. */
export function workTreeOf(path: string): string | undefined {
  if (existsSync(join(path, '.git'))) return path;
  return dirname(path) === path ? undefined : workTreeOf(dirname(path));
}

/** A path as git names it. */
export function pathInProject(core: Core, file: string): string {
  const absolute = isAbsolute(file) ? absolutePath(core, file) : undefined;
  const path = absolute ? relative(workTreeOf(absolute) ?? dirname(absolute), absolute) : file;
  return posix.normalize(path.replaceAll('\\', '/')).replace(/\/$/, '');
}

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
  const { where, parameters } = filterSql({ projects, status: 'active' });
  // A note names a file in its text, often without its folder. A bare word such as "lib" would match any prose.
  const name = /.\../.test(posix.basename(path)) ? posix.basename(path) : `${path}/`;
  const tail = `WHERE ${where} AND NOT m.noise AND m.kind IN ('constraint', 'rejected', 'gotcha', 'decision', 'pattern', 'fact')
    AND (instr(m.rest, ?) OR instr(m.text, ?)) ORDER BY m.time DESC LIMIT ${DEPTH}`;
  return selectMemories(core.store, tail, ...parameters, JSON.stringify(path).slice(1, -1), name)
    .filter(isServable)
    .map((memory) => ({ memory, score: focusOn(core, memory, path) * Math.min(0.6 + 0.25 * importance(memory), 1) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}
