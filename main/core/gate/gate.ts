import type { Core } from '../core.ts';
import { isForgotten, readMemory } from '../memories/read.ts';
import type { MemoryRecord } from '../memories/state.ts';
import { recordMemoryEvent } from '../memories/write.ts';
import type { Candidate, Verdict } from './candidate.ts';
import { redact } from './redact.ts';

export type { Candidate, Verdict };

export function redactRecord(record: MemoryRecord): MemoryRecord {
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

function pass(core: Core, candidate: Candidate, check: (clean: Candidate) => Verdict | undefined): Verdict {
  return core.store.write(() => {
    const memory = readMemory(core.store, candidate.id);
    if (memory) return { outcome: 'known', memory };
    if (isForgotten(core.store, candidate.id)) {
      return { outcome: 'refused', rule: 'forgotten', reason: 'it was forgotten.' };
    }
    const record = redactRecord(candidate.record);
    const verdict = check({ ...candidate, record });
    if (verdict) return verdict;
    recordMemoryEvent(core, candidate, 'memory.added', record);
    return { outcome: 'added' };
  });
}

/** The one gate: every memory, whatever proposed it, is stored by this function. */
export function admit(core: Core, candidate: Candidate): Verdict {
  return pass(core, candidate, () => undefined);
}

/** The user's word outranks the validators, but not redaction. */
export function overrule(core: Core, candidate: Candidate): Verdict {
  return pass(core, candidate, () => undefined);
}
