import type { Source } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { hasEvent } from '../../base/log/read.ts';
import { redact } from '../../text/redact.ts';
import { readOwn } from '../memories/own.ts';
import { isForgotten, readMemory } from '../memories/read.ts';
import type { Erased, MemoryRecord, StoredMemory } from '../memories/state.ts';
import { recordMemoryEvent } from '../memories/write.ts';
import { isIgnored } from '../projects/ignore.ts';
import type { Candidate, Objection, Verdict } from './candidate.ts';
import { withoutForgotten } from './forgotten.ts';
import { findNeighbours } from './neighbours.ts';
import { itemId, raise } from './raise.ts';
import { maskIdentifiers } from './sensitivity.ts';
import { validate } from './validate.ts';

const WAS_FORGOTTEN: Verdict = { outcome: 'refused', rule: 'forgotten', reason: 'it was forgotten.' };

const IS_IGNORED: Verdict = { outcome: 'refused', rule: 'ignored', reason: 'the "ignore" setting covers its file.' };

/** A file or a teammate may put anything into these. For other origins they come from the store. */
function redactPlace({ files, path, section, author }: Source): Partial<Source> {
  const [where, part, who] = [path, section, author].map((name) => name && redact(name));
  return { files: files.map(redact), path: where, section: part, author: who };
}

export function redactRecord(record: MemoryRecord): MemoryRecord {
  const { text, reason, alternative, tradeoff, source, tags, origin } = record;
  // A person who writes down an account number means to keep it.
  const clean = origin === 'user' || origin === 'import' ? redact : (part: string) => maskIdentifiers(redact(part));
  return {
    ...record,
    text: clean(text),
    reason: reason && clean(reason),
    alternative: alternative && clean(alternative),
    tradeoff: tradeoff && clean(tradeoff),
    tags: tags.map(redact),
    source: {
      ...source,
      ...((origin === 'import' || origin === 'team') && redactPlace(source)),
      ...(source.code && { code: clean(source.code) }),
      quote: clean(source.quote),
    },
  };
}

/** Keeps a stopped candidate, redacted, for the review. */
export function refuse(core: Core, { id, project, record }: Candidate, objection: Objection): Verdict {
  const clean = redactRecord(record);
  const type = objection.rule === 'safety' ? 'unsafe' : 'rejected';
  // A note has a new id each time, so an agent that tries again would otherwise fill the review.
  const about = record.source.type === 'manual' ? [project, clean.text] : [id];
  raise(core, itemId(...about), project, { type, ...objection, candidates: [{ id, record: clean }] });
  return { outcome: 'refused', ...objection };
}

/** Only a person's saying it again is new evidence. An agent may be repeating what it was served. */
function reinforce(core: Core, memory: StoredMemory, { origin, source, date }: MemoryRecord): void {
  const byPerson = origin === 'user' || (origin === 'conversation' && source.author === 'user');
  const heard = [memory.source, ...memory.sources].some(
    ({ quote, section }) => quote === source.quote || (section !== undefined && section === source.section),
  );
  if (byPerson && !heard) recordMemoryEvent(core, memory, 'memory.reinforced', { source, date });
}

function alreadyDecided({ store }: Core, id: string): Verdict | undefined {
  const memory = readMemory(store, id);
  if (memory) return { outcome: 'known', memory };
  return isForgotten(store, id) ? WAS_FORGOTTEN : undefined;
}

function judge(core: Core, candidate: Candidate): Verdict {
  const { id, project, record } = candidate;
  const objection = validate(candidate);
  if (objection) return refuse(core, candidate, objection);
  const { duplicate, opposite } = findNeighbours(core.store, candidate);
  if (duplicate) {
    reinforce(core, duplicate, record);
    return { outcome: 'known', memory: duplicate };
  }
  recordMemoryEvent(core, candidate, 'memory.added', record);
  if (opposite) {
    // Being alike retires nothing, so both stand until the user decides.
    const { memory, how } = opposite;
    const [older, newer] = Date.parse(memory.date) > Date.parse(record.date) ? [id, memory.id] : [memory.id, id];
    const reason = `it ${how} an older memory.`;
    raise(core, itemId(older, newer), project, { type: 'contradiction', rule: 'contradiction', reason, older, newer });
  }
  return { outcome: 'added' };
}

/** Only the source itself gives erased words back. A copy from elsewhere may be older than the erasure. */
function refill(core: Core, candidate: Candidate, why: Erased): Verdict {
  const { origin } = candidate.record;
  const isSource = origin === 'rules' || origin === 'document' || (origin === 'team' && why === 'withdrawn');
  if (!isSource || validate(candidate)) return WAS_FORGOTTEN;
  recordMemoryEvent(core, candidate, 'memory.scrubbed', candidate.record);
  return { outcome: 'added' };
}

/** The one gate: every memory, whatever proposed it, is stored by this function. */
export function admit(core: Core, candidate: Candidate): Verdict {
  return core.store.write(() => {
    const { store } = core;
    const { path } = candidate.record.source;
    if (path && isIgnored(core, candidate.project, path)) return IS_IGNORED;
    const erased = hasEvent(store, candidate.id, 'memory.scrubbed') ? readOwn(store, candidate.id)?.erased : undefined;
    const decided = !erased && alreadyDecided(core, candidate.id);
    if (decided) return decided;
    const clean = redactRecord(candidate.record);
    // Documents and conversations are read again and again. A person who says it again means it.
    const reread =
      ['document', 'conversation', 'model'].includes(clean.origin) ||
      (clean.origin === 'team' && clean.source.type !== 'manual');
    const record = reread ? withoutForgotten(core.store, candidate.project, clean) : clean;
    if (!record) return WAS_FORGOTTEN;
    return erased ? refill(core, { ...candidate, record }, erased) : judge(core, { ...candidate, record });
  });
}

/** Stores what the gate stopped, on the user's word. The review holds it redacted. */
export function overrule(core: Core, candidate: Candidate): void {
  if (!alreadyDecided(core, candidate.id)) recordMemoryEvent(core, candidate, 'memory.added', candidate.record);
}
