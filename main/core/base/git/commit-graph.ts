// git walks a file's history several times faster with a commit-graph that has filters of the changed paths. Few
// repositories have one, and nothing is ever written into them. So it is kept in an object folder of our own, which
// holds nothing else and borrows the repository's objects.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../../system/files.ts';
import { scratchPath } from '../store/checkpoint-files.ts';
import { withLock } from '../store/lock.ts';
import type { Repository } from './repository.ts';
import { runGit } from './run.ts';

const GRAPHS = 'graphs';

const nameOf = (commonDir: string): string => hash('sha256', commonDir).slice(0, 16);
const folderOf = (home: string, { commonDir }: Repository): string =>
  join(scratchPath(home, GRAPHS), nameOf(commonDir));

export const hasCommitGraph = (home: string, repository: Repository): boolean =>
  existsSync(join(folderOf(home, repository), 'info', 'commit-graph'));

/** git ignores the graph of a shallow clone, and a partial one may lack the trees. */
export const suitsCommitGraph = ({ shallow, partial, commonDir }: Repository): boolean =>
  shallow.size === 0 && !partial && !/[\n\r]/.test(commonDir);

/** The same repository, for walks that start at a commit that it has: the graph may outlive a pruned one. */
export function withCommitGraph(home: string, repository: Repository): Repository {
  const isUsable = suitsCommitGraph(repository) && hasCommitGraph(home, repository);
  return isUsable ? { ...repository, objects: folderOf(home, repository) } : repository;
}

/** git keeps the filters that it has. A commit that is newer than the graph is read as usual. */
export function writeCommitGraph(home: string, repository: Repository, signal?: AbortSignal): Promise<unknown> {
  const objects = folderOf(home, repository);
  const write = (): Promise<unknown> => {
    mkdirSync(join(objects, 'info'), { recursive: true, mode: 0o700 });
    for (const name of readdirSync(join(objects, 'info')).filter((left) => left.endsWith('.lock')))
      rmSync(join(objects, 'info', name));
    writeAtomically(join(objects, 'info', 'alternates'), `${join(repository.commonDir, 'objects')}\n`);
    const args = ['commit-graph', 'write', '--reachable', '--changed-paths', '--no-progress'];
    return runGit({ ...repository, objects }, args, { signal });
  };
  return withLock(home, GRAPHS, write, { signal });
}
