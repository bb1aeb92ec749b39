import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { record } from '../../base/log/record.ts';
import { isDocumentRead } from '../../learn/documents/revise.ts';
import { hasCommit } from '../../records/commits/read.ts';
import { admit, redactRecord } from '../../records/gate/gate.ts';
import { checkSafety } from '../../records/gate/safety.ts';
import { eraseCopies, eraseMemory } from '../../records/memories/erase.ts';
import { readOwn } from '../../records/memories/own.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { MemoryPatch, MemoryRecord, MemoryState } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { redact } from '../../text/redact.ts';
import { forgetMemory } from '../forget/forget.ts';
import { isRetired, sharedForm, versionsOf, type Share, type TeamChange } from './share.ts';

type Offer = Extract<Share, { type: 'memory' }>;

/** A name is shown beside the memory, so it gets the same care as its text. */
export function safeName(name: string): string {
  const line = redact(name).replace(/[\s\p{Cc}]+/gu, ' ');
  return checkSafety(line) ? 'a teammate' : line;
}

function recordOf({ memory, owner }: Offer): MemoryRecord {
  const { superseded, supersededBy, stale, source, ...rest } = memory;
  const [author, section] = [safeName(source.author ?? owner), source.section && safeName(source.section)];
  return redactRecord({ ...rest, origin: 'team', source: { ...source, author, section } });
}

function lifeOf({ memory }: Offer): MemoryPatch {
  const status = memory.superseded ? 'superseded' : memory.stale ? 'stale' : 'active';
  return { status, supersededBy: memory.supersededBy };
}

function note(core: Core, project: string, offer: Offer, change: TeamChange): void {
  record(core, { type: 'memory.changed', subject: offer.id, project, payload: { ...change, by: safeName(offer.by) } });
}

function add(core: Core, project: string, offer: Offer): boolean {
  if (admit(core, { id: offer.id, project, record: recordOf(offer) }).outcome !== 'added') return false;
  const patch = offer.memory.superseded || offer.memory.stale ? lifeOf(offer) : {};
  note(core, project, offer, { action: 'shared', patch, team: { ...offer.versions, owner: offer.owner } });
  return true;
}

/** A teammate may only have stopped reading a document, so one that is read here speaks for itself. */
function isReadHere({ store }: Core, { project, source }: MemoryState): boolean {
  return isDocumentRead(store, project, source.path ?? '');
}

function update(core: Core, known: MemoryState, offer: Offer): boolean {
  const { id, versions, owner } = offer;
  const standing = versionsOf(core.store, id);
  let changed = false;
  if (versions.words > standing.words) {
    const { kind, text, tags, confidence, reason = '', alternative = '', tradeoff = '' } = recordOf(offer);
    const objection = checkSafety([text, reason, alternative, tradeoff, ...tags].join('\n\n'));
    if (objection) {
      const text = `An edit of ${id} by ${safeName(offer.by)} was not applied: ${objection.reason}`;
      core.notify({ type: 'message', level: 'warning', text });
    } else {
      // Its owner has taken words out of the message, and the quote still has them.
      const whole = recordOf(offer);
      const isOwners = known.origin === 'team' && standing.owner === offer.by && !checkSafety(whole.source.quote);
      if (isOwners && whole.source.quote !== known.source.quote) {
        recordMemoryEvent(core, known, 'memory.scrubbed', { ...whole, cut: true });
        eraseCopies(core, id, []);
      }
      const patch = { kind, text, tags, confidence, reason, alternative, tradeoff };
      note(core, known.project, offer, { action: 'edited', patch, team: { words: versions.words, owner } });
      changed = true;
    }
  }
  const life = lifeOf(offer);
  const status = known.status === 'superseded' || isRetired(known) ? known.status : 'active';
  const differs = life.status !== status || life.supersededBy !== known.supersededBy;
  if (versions.life > standing.life && differs && !(life.status === 'stale' && isReadHere(core, known))) {
    const action = offer.memory.superseded ? 'superseded' : offer.memory.stale ? 'outdated' : 'restored';
    note(core, known.project, offer, { action, patch: life, team: { life: versions.life, owner } });
    changed = true;
  }
  return changed;
}

/** A teammate can take back only what they gave, and not what this computer has from the repository itself. */
function withdraw(core: Core, known: MemoryState, { owner, since }: Exclude<Share, Offer>): boolean {
  const { commit } = known.source;
  const theirs = known.origin === 'team' && versionsOf(core.store, known.id).owner === owner;
  if (!theirs || (commit && hasCommit(core.store, known.project, commit))) return false;
  if (since === undefined) forgetMemory(core, known);
  else eraseMemory(core, known, 'withdrawn');
  return true;
}

/** Applies one line of a team's segment to a project. Returns whether anything changed. */
export function receiveShare(core: Core, project: string, share: Share): boolean {
  const known = readMemory(core.store, share.id);
  if (!known) {
    const own = readOwn(core.store, share.id);
    const isNew =
      eventsOf(core.store, share.id).length === 0 || (own?.erased === 'withdrawn' && own.project === project);
    return share.type === 'memory' && isNew && add(core, project, share);
  }
  // An id is no licence to touch another project, or what a team may not see.
  if (known.id !== share.id || known.project !== project || !sharedForm(core.store, known)) return false;
  return share.type === 'memory' ? update(core, known, share) : withdraw(core, known, share);
}
