import type { Core } from '../../base/core/core.ts';
import { inSlices } from '../../base/jobs/slices.ts';
import { eventsOf } from '../../base/log/events.ts';
import { eventsOfType, lastEventNumber, readPayload } from '../../base/log/read.ts';
import { refreshSubjects } from '../../base/log/rebuild.ts';
import { readMeta, writeMeta } from '../../base/store/meta.ts';
import type { Store } from '../../base/store/store.ts';
import { propose, suspend } from '../../records/memories/link-events.ts';
import { linksOf } from '../../records/memories/links.ts';
import { ownMemories, readOwn } from '../../records/memories/own.ts';
import {
  parseMemoryEvents,
  type MemoryEvent,
  type MemoryRecord,
  type MemoryState,
} from '../../records/memories/state.ts';
import { needsWording, WORDING } from '../../records/memories/wording.ts';
import { repeatsLesson } from '../evolution/lessons.ts';

const CURSOR = `wording.${WORDING}`;
const STEP = 2_000;

/** What a person reworded or retired stays a memory of its own. */
function wasCorrected(store: Store, id: string): boolean {
  const corrects = (event: MemoryEvent): boolean =>
    event.type === 'memory.changed' && Object.keys(event.payload.patch).some((field) => field !== 'pinned');
  return (
    parseMemoryEvents(eventsOf(store, id)).some(corrects) || linksOf(store, id).some(({ rule }) => rule === 'stated')
  );
}

function join(core: Core, part: MemoryState, whole: MemoryState): void {
  const link = {
    type: 'rewrites',
    older: part.id,
    newer: whole.id,
    rule: 'rewrite',
    sure: true,
    evidence: {},
  } as const;
  // The link may be there already, from when it counted only while the decision did not hold.
  refreshSubjects(core, new Set([propose(core, whole.project, link)]));
}

function upgradeMemory(core: Core, id: string, record: MemoryRecord): void {
  const { store } = core;
  const memory = readOwn(store, id);
  if (!memory) return;
  const siblings = ownMemories(store, memory.project, record.source.commit ?? '').filter(
    (other) => other.id !== id && other.primary && other.date === memory.date,
  );
  if (memory.primary) {
    refreshSubjects(core, new Set([id]));
    // Two releases that read the same commit may give its memory two ids.
    const twin = siblings.find(({ source }) => source.quote === memory.source.quote);
    if (twin) join(core, ...([twin, memory].sort((a, b) => (a.id < b.id ? -1 : 1)) as [MemoryState, MemoryState]));
  }
  const whole = memory.primary || wasCorrected(store, id) ? undefined : siblings.find(({ title }) => title);
  for (const link of linksOf(store, id).filter(({ rule }) => rule === 'repeat')) {
    const other = readOwn(store, link.older === id ? link.newer : link.older);
    if (whole || !other || !repeatsLesson(memory, other)) suspend(core, memory.project, link.id, true);
  }
  if (whole) join(core, memory, whole);
}

/**
 * Brings the memories that an earlier release made of commits up to today's model, whether they were here or come by
 * sync: each is worded anew, and the sentences that were rows of their own become part of their commit's memory.
 */
export async function upgradeMemories(core: Core, signal?: AbortSignal): Promise<void> {
  const { store } = core;
  const [from, last] = [Number(readMeta(store, CURSOR) ?? 0), lastEventNumber(store)];
  if (from >= last) return;
  const added = eventsOfType(store, 'memory.added', from);
  for (let at = 0; at < added.length; at += STEP) {
    const step = added.slice(at, at + STEP);
    await inSlices({ core, signal }, step, ({ no, subject }) => {
      const record = readPayload<MemoryRecord>(store, no);
      if (record?.origin !== 'rules' || (record.wording ?? 1) >= WORDING) return;
      if (!record.source.path) upgradeMemory(core, subject, record);
      else if (needsWording(record)) refreshSubjects(core, new Set([subject]));
    });
    writeMeta(store, CURSOR, String(step.at(-1)?.no));
  }
  writeMeta(store, CURSOR, String(last));
}

/** Whether some rows may still have the words that an earlier release gave them. */
export const isUpgrading = (store: Store): boolean => readMeta(store, CURSOR) === undefined;
