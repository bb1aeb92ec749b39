import type { SubjectEvent } from '../../base/log/events.ts';
import { erases } from '../../base/log/verify.ts';
import type { Store } from '../../base/store/store.ts';
import { FORGOTTEN, REWRITTEN } from '../../records/commits/commit.ts';
import { goneCommits } from '../../records/commits/read.ts';
import { openItems } from '../../records/gate/items.ts';
import { mergedInto, ownMemories } from '../../records/memories/own.ts';
import { readMemory } from '../../records/memories/read.ts';
import { reaches } from '../../records/memories/visibility.ts';

/** The subjects that stay on this computer: thrown-away work, with its commits and what waits for review of it. */
export function withheldSubjects(store: Store): Set<string> {
  const subjects = new Set<string>();
  const gone = goneCommits(store);
  for (const { project, id, subject } of gone) {
    const own = ownMemories(store, project, id).filter(({ source }) => source.type === 'commit');
    const shown = own.flatMap((memory) => readMemory(store, memory.id) ?? []);
    const staying = shown.filter((memory) => !reaches(memory, 'owner'));
    for (const memory of staying) for (const each of [memory.id, ...mergedInto(store, memory.id)]) subjects.add(each);
    if (staying.length === shown.length) subjects.add(subject);
  }
  const ids = new Set(gone.map(({ id }) => id));
  for (const item of openItems(store)) {
    const source = item.type === 'contradiction' ? undefined : item.candidates[0]?.record.source;
    if (source?.type === 'commit' && ids.has(source.commit ?? '')) subjects.add(item.id);
  }
  return subjects;
}

/** Whether an event erases and says nothing. It always goes, because another computer may have read the same commit. */
export function onlyErases({ type, payload }: Pick<SubjectEvent, 'type' | 'payload'>): boolean {
  if (!type.endsWith('.scrubbed')) return erases(type);
  const { erased, message } = JSON.parse(payload ?? '{}') as { erased?: string; message?: string };
  return erased !== undefined || message === FORGOTTEN || message === REWRITTEN;
}

/** Whether an event says only where its subject is. */
export const onlyPlaces = ({ type }: Pick<SubjectEvent, 'type'>): boolean => /\.(?:placed|copied)$/.test(type);
