import type { Status } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { readCommit } from '../../records/commits/read.ts';
import { selectLinks } from '../../records/memories/links.ts';
import { readMemory, replacedBy } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { asBackground, memoriesOfPath, wasGivenUp, type Found } from './found.ts';
import type { Asked } from './locate.ts';

const SMALL_FILE = 80;

/** What the lines' commits replaced, and what was given up near them. */
export function surroundings(
  core: Core,
  asked: Asked,
  wrote: readonly Found[],
  paths: ReadonlySet<string>,
  view: string,
): Found[] {
  const { store } = core;
  const project = asked.project.id;
  const onFile = ({ source }: MemoryState): boolean => source.files.some((file) => paths.has(file));
  const replaced = wrote.flatMap(({ memory }) =>
    replacedBy(store, memory.id).filter((older) => older.project === project),
  );
  // Blame stops at the revert of a revert, but the reason is with the commit that it brought back.
  const restored = replaced
    .flatMap(({ id }) => selectLinks(store, { newer: id, type: 'supersedes', state: 'suspended' }))
    .flatMap(({ older }) => readMemory(store, older) ?? [])
    .filter((memory) => onFile(memory) && !wasGivenUp(memory));
  const nearby = (memory: MemoryState): boolean =>
    asked.whole ||
    asked.committed.length <= SMALL_FILE ||
    (readCommit(store, project, memory.source.commit ?? '')?.identifiers ?? [])
      .slice(0, 5)
      .some((name) => view.includes(name));
  const givenUp: Status[] = asked.whole ? ['abandoned', 'superseded'] : ['abandoned'];
  const dropped = memoriesOfPath(core, asked, givenUp, 20).filter((memory) => onFile(memory) && nearby(memory));
  return [
    ...restored.map((memory): Found => ({ memory, relation: 'wrote', role: 'introduced' })),
    ...[...replaced.filter(onFile), ...dropped].map(asBackground),
  ];
}
