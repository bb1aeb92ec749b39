import { inSlices } from '../../base/jobs/slices.ts';

import type { CommitRecord } from '../../records/commits/commit.ts';
import { readCommit } from '../../records/commits/read.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { memoriesOfCommit } from '../../records/memories/read.ts';
import { isTerse } from '../../text/chores.ts';
import { readAllusions, type Allusions } from '../../text/intent.ts';
import { titleOf } from '../../text/message.ts';
import { rolesOf } from '../../text/package-roles.ts';
import { compareVersions } from '../../text/versions.ts';
import type { Run } from './run.ts';
import { justBefore, mayTakeBack } from './second-thoughts.ts';
import { advance, rereadDependencies, retunes, STAGE, tracesAt } from './traces.ts';

/** A commit whose diff has to be read again. */
export interface Suspect {
  readonly message: string;
  readonly allusions?: Allusions;
  /** The only other commits that bear on it. Without them, any ancestor may. */
  readonly near?: readonly string[];
}

/** Of the commits that were not looked at yet, those that may give something up or say too little. The rest are done. */
export async function findSuspects(run: Run): Promise<Map<string, Suspect>> {
  const { core, project, places } = run;
  const { store } = core;
  const suspects = new Map<string, Suspect>();
  const unexamined = tracesAt(store, project, STAGE.placed).filter((id) => places.has(id));
  if (unexamined.length === 0) return suspects;
  const linked = new Set(selectLinks(store, { type: 'supersedes' }).map(({ evidence }) => evidence.commit));
  const read = (id: string): CommitRecord | undefined => {
    const commit = readCommit(store, project, id);
    return commit && { ...commit, dependencies: rereadDependencies(store, project, id).get(id) ?? commit.dependencies };
  };
  const suspect = (commit: CommitRecord): Suspect | undefined => {
    const { id, message, dependencies, parents, noise } = commit;
    if (parents.length > 1 || noise === 'bot') return linked.has(id) ? { message } : undefined;
    const allusions = readAllusions(message);
    const says = allusions && (allusions.intent || allusions.reverts.length + allusions.blames.length > 0);
    const turns = dependencies.some(({ name, change, from = '', to = '' }) =>
      change === 'added' ? rolesOf(name).length > 0 : change === 'removed' || compareVersions(to, from) < 0,
    );
    if (says || turns || linked.has(id)) return { message, allusions };
    if (!isTerse(titleOf(message))) return undefined;
    const near = commit.files.some(({ removed }) => removed) ? justBefore(commit, read) : [];
    const tells =
      dependencies.some(({ change, to }) => change === 'added' || to) ||
      retunes(store, project, id) ||
      near.some((past) => mayTakeBack(commit, past)) ||
      // An amend keeps the memory, and may have taken out what its facts rest on.
      memoriesOfCommit(store, project, id).some((memory) => memory.copies && memory.facts?.length);
    return tells ? { message, allusions, near: near.map((past) => past.id) } : undefined;
  };
  await inSlices(run, unexamined, (id) => {
    const commit = read(id);
    const found = commit && suspect(commit);
    if (found) suspects.set(id, found);
    else advance(store, project, id, STAGE.linked);
  });
  return suspects;
}
