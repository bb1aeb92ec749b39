import type { Core } from '../core.ts';
import { isForgotten, readMemory } from '../memories/read.ts';
import type { MemoryRecord, StoredMemory } from '../memories/state.ts';
import { recordMemoryEvent } from '../memories/write.ts';
import { redact } from './redact.ts';

/** Something that wants to become a memory. */
export interface Candidate {
  readonly id: string;
  /** The project's id. */
  readonly project: string;
  readonly record: MemoryRecord;
  /** The redacted text that the quote is claimed to come from, where there is one. */
  readonly evidence?: string;
}

export type Verdict =
  | { readonly outcome: 'added' }
  | { readonly outcome: 'known'; readonly memory: StoredMemory }
  | { readonly outcome: 'refused'; readonly rule: string; readonly reason: string };

function redactRecord(record: MemoryRecord): MemoryRecord {
  const { text, reason, alternative, tradeoff, source, tags } = record;
  return {
    ...record,
    text: redact(text),
    reason: reason && redact(reason),
    alternative: alternative && redact(alternative),
    tradeoff: tradeoff && redact(tradeoff),
    tags: tags.map(redact),
    source: { ...source, quote: redact(source.quote) },
  };
}

/** The one gate: every memory, whatever proposed it, is stored by this function. */
export function admit(core: Core, candidate: Candidate): Verdict {
  return core.store.write(() => {
    const memory = readMemory(core.store, candidate.id);
    if (memory) return { outcome: 'known', memory };
    if (isForgotten(core.store, candidate.id)) {
      return { outcome: 'refused', rule: 'forgotten', reason: 'it was forgotten.' };
    }
    recordMemoryEvent(core, candidate, 'memory.added', redactRecord(candidate.record));
    return { outcome: 'added' };
  });
}
