import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findTrunk, mainLineRefs, readRefs, type Refs } from '../../base/git/branches.ts';
import { normaliseRemote } from '../../base/git/remote.ts';
import { birthOf, listCommits, type Repository } from '../../base/git/repository.ts';
import { runGit } from '../../base/git/run.ts';
import { derivedId } from '../../base/log/ids.ts';
import { folderName } from '../../records/projects/naming.ts';
import type { Clone } from '../../records/projects/patch.ts';
import { redact } from '../../text/redact.ts';
import { akinNames, shareRemote, type History, type Side } from './same-repository.ts';

/** A folder's repository as it is now. */
export interface Observed extends Side {
  readonly repository: Repository;
  readonly refs: Refs;
  readonly head: string | undefined;
}

/** Survives a move or a rename of the folder, and is the same for all worktrees. A copy has another. */
export function cloneKey(repository: Repository): string {
  return derivedId('k', birthOf(repository), String(statSync(repository.commonDir, { bigint: true }).ino));
}

function placeOf(dir: string): { place: string; name: string } {
  const path = (existsSync(dir) ? realpathSync.native(dir) : dir).replace(/[\\/]\.git[\\/]?$/, '');
  return { place: derivedId('k', path), name: redact(folderName(path)) };
}

/** A remote that is a folder is known by its path alone: it may not be tracked, and so is not read. */
async function readOrigin(repository: Repository): Promise<Pick<Clone, 'remote' | 'source'>> {
  if (!repository.origin) return { remote: null };
  const { name, url } = repository.origin;
  const remote = normaliseRemote(url);
  if (remote?.split('/', 1)[0]?.includes('.')) return { remote };
  // `insteadOf` may make a whole address of a short one.
  const whole = (await runGit(repository, ['ls-remote', '--get-url', '--', name])).trim();
  const hosted = normaliseRemote(whole) ?? remote;
  if (hosted) return { remote: hosted };
  const path = whole.startsWith('file:///') ? fileURLToPath(whole) : resolve(repository.dir, whole);
  return { remote: null, source: placeOf(path) };
}

function hasPushed({ commonDir, origin }: Repository, trunk: string | null): boolean {
  const log = join(commonDir, 'logs', 'refs', 'remotes', origin?.name ?? '', trunk ?? '');
  return !!origin && !!trunk && existsSync(log) && readFileSync(log, 'latin1').includes('\tupdate by push');
}

/** Looks at a repository. `before` is what the log says of it. One with no commit is nothing yet. */
export async function observe(repository: Repository, key: string, before?: Clone): Promise<Observed | undefined> {
  const [refs, origin] = await Promise.all([readRefs(repository), readOrigin(repository)]);
  const trunk = findTrunk(refs, null);
  const head = refs.tips.get(mainLineRefs(refs, trunk)[0] ?? '') ?? [...refs.tips.values()][0];
  if (!head) return undefined;
  const theirs = [...refs.tips].filter(([ref]) => ref.startsWith(`refs/remotes/${repository.origin?.name}/`));
  const published =
    theirs.some(([, id]) => id === head) ||
    (theirs.length > 0 &&
      (await listCommits(repository, [head, ...theirs.map(([, id]) => `^${id}`)], '-1')).length === 0);
  // Orphan branches and merged subtrees have first commits too, which say nothing of whose repository this is.
  const root = before?.base ?? (await listCommits(repository, [head], '--max-parents=0', '--first-parent'))[0];
  const { place, name } = placeOf(repository.commonDir.includes('/.git/') ? repository.dir : repository.commonDir);
  const now = { name, base: root && !repository.shallow.has(root) ? root : null, place, ...origin };
  const kept = before && shareRemote(before, now) ? before : undefined;
  const remoteName = origin.source?.name ?? (origin.remote && folderName(origin.remote));
  const upstream = repository.origin?.name === 'upstream';
  return {
    ...now,
    former: [...new Set([...(before?.former ?? []), ...(before?.remote && !kept ? [before.remote] : [])])],
    owns: !!remoteName && (akinNames(name, remoteName) || hasPushed(repository, trunk)),
    forked: !published && (kept?.forked === true || (upstream && !hasPushed(repository, trunk))),
    bond: before?.bond,
    key,
    folder: 'present',
    published,
    repository,
    refs,
    head,
  };
}

/** A folder's commits. `has` also counts those in its reflog: an amended commit does not make it another repository. */
export interface FolderHistory extends History {
  /** What its refs reach. */
  readonly reach: ReadonlySet<string>;
}

export async function readHistory({ repository, refs, head }: Observed): Promise<FolderHistory> {
  const ends = [...refs.tips.values()];
  const [reached, former] = await Promise.all([
    listCommits(repository, ends),
    listCommits(
      repository,
      ends.map((id) => `^${id}`),
      '--reflog',
    ),
  ]);
  const [reach, once] = [new Set(reached), new Set(former)];
  const tips = [...refs.tips].flatMap(([ref, id]) => (/^refs\/(?:remotes|tags)\//.test(ref) ? [] : id));
  return { head, tips, reach, has: (id) => reach.has(id) || once.has(id) };
}
