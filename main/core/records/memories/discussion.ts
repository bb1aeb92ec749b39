import type { Remark } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { carriersOf, ownMemories } from './own.ts';
import { passagesOfCommit, passagesOfPart } from './passages.ts';
import { readMemory } from './read.ts';
import type { MemoryState, StoredMemory } from './state.ts';

/** The part for a pull request. With no number, the start of all such parts. */
export const partOfPull = (number: number | '' = ''): string => `forge:${number}`;

export const isFromForge = ({ passage, source }: MemoryState): boolean =>
  passage !== undefined && source.type === 'forge';

export const commitsOfPassage = ({ source, sources }: MemoryState): string[] =>
  [source, ...sources].flatMap(({ commit }) => commit ?? []);

const ORDER = ['description', 'issue', 'issue-comment', 'review', 'comment'];
const rank = ({ source }: MemoryState): number => ORDER.indexOf(source.about ?? '');

/** All that was said on the forge of a memory's change. */
export function discussionOf(store: Store, memory: MemoryState): StoredMemory[] {
  if (memory.passage)
    return isFromForge(memory)
      ? passagesOfPart(store, memory.project, memory.passage)
          .filter(({ id }) => id !== memory.id)
          .sort((a, b) => rank(a) - rank(b))
      : [];
  if (memory.source.type !== 'commit') return [];
  const all = carriersOf(memory).flatMap((commit) => passagesOfCommit(store, memory.project, commit));
  return [...new Map(all.filter(isFromForge).map((one) => [one.id, one])).values()].sort((a, b) => rank(a) - rank(b));
}

/** The memories of the change that a passage of a forge is about, the one that best stands for it first. */
export function hostsOf(store: Store, passage: MemoryState): StoredMemory[] {
  if (!isFromForge(passage)) return [];
  return commitsOfPassage(passage)
    .flatMap((commit) => ownMemories(store, passage.project, commit))
    .filter(({ source }) => source.type === 'commit' && !source.path)
    .flatMap(({ id }) => readMemory(store, id) ?? [])
    .sort((a, b) => Number(a.noise ?? false) - Number(b.noise ?? false));
}

const THREAD = 4;

/** A reply says little without what it answers. */
export function withThread(store: Store, passage: StoredMemory): StoredMemory[] {
  const { path, lines, code } = passage.source;
  if (!path) return [passage];
  const thread = passagesOfPart(store, passage.project, passage.passage ?? '').filter(
    ({ source }) => source.path === path && source.lines === lines && source.code === code,
  );
  const end = Math.max(thread.findIndex(({ id }) => id === passage.id) + 1, THREAD);
  return thread.slice(end - THREAD, end);
}

/** A memory that also carries these passages. */
export function carrying<T extends MemoryState>(memory: T, passages: readonly MemoryState[]): T {
  const all = new Map([...(memory.discussion ?? []), ...passages].map((one) => [one.id, one]));
  return all.size > 0 ? { ...memory, discussion: [...all.values()] } : memory;
}

/** The passages of one post become one quotation again. */
export function toRemarks(passages: readonly MemoryState[]): Remark[] {
  const posts = Map.groupBy(passages, ({ id, source }) => `${source.about} ${source.url ?? id}`);
  return [...posts.values()].map((parts) => {
    const { id, date, source } = parts[0] as MemoryState;
    return { ...source, id, date, quote: parts.map(({ text }) => text).join('\n\n') };
  });
}

/** Where a change's reasons stand on the forge: the review threads on this file, the description and the issues. */
export function reasonsOnForge(store: Store, memory: MemoryState, path?: string): StoredMemory[] {
  const said = memory.passage ? [] : discussionOf(store, memory);
  return [
    ...said.filter(({ source }) => source.path && (path === undefined || source.path === path)),
    ...said.filter(({ source }) => source.about === 'description' || source.about === 'issue'),
  ];
}
