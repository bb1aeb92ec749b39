import { ContinuumError } from '../../../../shared/errors.ts';
import { placeOf } from '../../../../shared/format.ts';
import type { Store } from '../../base/store/store.ts';
import { memoriesWhere } from './query.ts';
import type { MemoryState, StoredMemory } from './state.ts';

/**
 * A passage is someone's text with its place: a comment, a section, an exchange. It is searched and served as a memory
 * is, but follows its source, is in no log, and so stays on this computer. A part is what is read again as a whole.
 */
export function passagesOfPart(store: Store, project: string, part: string): StoredMemory[] {
  return memoriesWhere(store, 'WHERE m.project = ? AND m.passage = ? ORDER BY m.no', project, part);
}

/** The parts of a project that have passages, among those whose names start so. */
export function listParts(store: Store, project: string, start = ''): string[] {
  return store
    .sql<string>('SELECT DISTINCT passage FROM memories WHERE project = ? AND passage >= ? AND passage < ?')
    .pluck()
    .all(project, start, `${start}\u{10ffff}`);
}

export function passagesOfCommit(store: Store, project: string, commit: string): StoredMemory[] {
  const tail = 'JOIN passage_commits c ON c.memory = m.no WHERE c.commit_id = ? AND +m.project = ? ORDER BY c.memory';
  return memoriesWhere(store, tail, commit, project);
}

const FILE = 'file:';
/** The part for a file at HEAD. With no path, the start of all such parts. */
export const partOfFile = (path = ''): string => FILE + path;
export const fileOfPart = (part: string): string => part.slice(FILE.length);

export function refuseIfPassage({ passage, source }: Partial<MemoryState>): void {
  if (!passage || !source) return;
  const where = placeOf(source) ?? `a ${source.type}`;
  throw new ContinuumError(
    'invalid-input',
    `This is read from ${where}, and follows what stands there.`,
    'Change it there, write a memory of your own, or forget it.',
  );
}

/** The text of every passage, by its id. */
export function passageTexts(store: Store): Map<string, string> {
  return new Map(store.sql<[string, string]>('SELECT id, text FROM memories WHERE passage IS NOT NULL').raw().all());
}
