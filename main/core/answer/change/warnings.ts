import type { Core } from '../../base/core/core.ts';
import type { Repository } from '../../base/git/repository.ts';
import { partOfFile, passagesOfPart } from '../../records/memories/passages.ts';
import { quotesTheSame } from '../../records/memories/repeats.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { repositoryOf } from '../../records/projects/checkouts.ts';
import type { FileEdit } from '../../text/unified-diff.ts';
import { broughtBack, readGivenUp, type GivenUp } from './comebacks.ts';
import { guardsLine, uprooted } from './commented.ts';
import { broken, readProhibitions, type Prohibition } from './forbidden.ts';
import { netLines } from './lines.ts';
import { pastOf } from './past.ts';
import { readDeeds, suspectsAmong, undoneBy, type Deed } from './undone.ts';
import { dismissalsOf, warningId, withWholeReason, type Warning } from './warning.ts';

/** All that a change to some files can run into. An editor reads it once, and checks each keystroke against it. */
export interface Grounds {
  readonly deeds: readonly Deed[];
  readonly comments: readonly StoredMemory[];
  readonly givenUp: readonly GivenUp[];
  readonly prohibitions: readonly Prohibition[];
}

/** `commits` are those whose diffs are worth reading. Without a repository, none is. */
export async function readGrounds(
  core: Core,
  project: string,
  repository: Repository | undefined,
  paths: readonly string[],
  commits: readonly StoredMemory[],
): Promise<Grounds> {
  const { store } = core;
  const deeds = repository && readDeeds(core, repository, commits);
  return {
    comments: paths.flatMap((path) => passagesOfPart(store, project, partOfFile(path))).filter(guardsLine),
    givenUp: readGivenUp(store, project),
    prohibitions: readProhibitions(store, project),
    deeds: (await deeds) ?? [],
  };
}

/** One for each memory, but for those that were dismissed. It starts no process. */
export function warningsOf({ store }: Core, grounds: Grounds, edits: readonly FileEdit[]): Warning[] {
  const change = netLines(edits);
  const all = [
    ...broken(grounds.prohibitions, change),
    ...broughtBack(store, grounds.givenUp, change),
    ...undoneBy(grounds.deeds, change),
    ...uprooted(grounds.comments, change),
  ];
  return all
    .filter(
      ({ memory }, i) =>
        !all.slice(0, i).some((other) => other.memory.id === memory.id || quotesTheSame(other.memory, memory)),
    )
    .filter((warning) => !dismissalsOf(store, warning.memory.id).includes(warningId(warning)))
    .map((warning) => withWholeReason(store, warning));
}

/** The same for one edit to one file, with no verdict around it. */
export async function warningsOfEdit(core: Core, project: string, edit: FileEdit): Promise<Warning[]> {
  const suspects = suspectsAmong(core.store, pastOf(core.store, project, edit.from), [edit]);
  const repository = suspects.length > 0 ? await repositoryOf(core, project) : undefined;
  return warningsOf(core, await readGrounds(core, project, repository, [edit.from], suspects), [edit]);
}
