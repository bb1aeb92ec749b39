import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import { readCommit } from '../../records/commits/read.ts';
import { admit } from '../../records/gate/gate.ts';
import { propose, suspend } from '../../records/memories/link-events.ts';
import { linkId, readLink, selectLinks, type StoredLink } from '../../records/memories/links.ts';
import { readOwn } from '../../records/memories/own.ts';
import { readMemory } from '../../records/memories/read.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { recordMemoryEvent } from '../../records/memories/write.ts';
import { readClaims } from '../../text/intent.ts';
import { namesDependency } from '../../text/naming.ts';

/** Work retires nothing outside its own branch, and nothing at all once it is thrown away or reverted. */
function holds(core: Core, older: MemoryState, newer: MemoryState): boolean {
  if (newer.dropped || (newer.branch !== null && newer.branch !== older.branch)) return false;
  return !selectLinks(core.store, { older: newer.id, state: 'applied' }).some(
    ({ rule }) => rule === 'revert' || rule === 'reapply',
  );
}

const givenUpId = (newer: MemoryState): string => derivedId('m', 'given up', newer.id);

/** A replacement's own memory is about the new way, so the old way gets one that says why it was given up. */
export function recordGivenUp(core: Core, newer: MemoryState, dependency: string | undefined): void {
  const { project, date, source, tags, reason, confidence, branch } = newer;
  const id = givenUpId(newer);
  const message = readCommit(core.store, project, source.commit ?? '')?.message ?? '';
  // After a squash, the commit's message is no longer the memory's.
  const { verb, thing } = readClaims(message)?.claim ?? readClaims(newer.text)?.claim ?? {};
  // The author's own word for it is better than the name of its package.
  const said = verb === 'replace' && thing && (!dependency || namesDependency(thing, dependency)) ? thing : undefined;
  const text = `Gave up ${said ?? dependency ?? 'the earlier way'}: ${newer.text}`;
  const record = { text, date, source, tags, reason, confidence, sentiment: 'negative', origin: 'rules' } as const;
  const { outcome } = admit(core, { id, project, record: { ...record, kind: 'rejected', derived: true } });
  if (outcome === 'added' && branch) recordMemoryEvent(core, { id, project }, 'memory.placed', { branch });
}

function settleGivenUp(core: Core, link: StoredLink, newer: MemoryState, inForce: boolean): void {
  const id = givenUpId(newer);
  if (inForce && !readOwn(core.store, id)) recordGivenUp(core, newer, link.evidence.dependency);
  if (!readOwn(core.store, id)) return;
  // While the link does not hold, nothing was given up: the memory is shown as part of the one that it came from.
  const hiding = { type: 'rewrites', older: id, newer: newer.id, rule: 'rewrite', sure: true, evidence: {} } as const;
  if (!inForce) propose(core, newer.project, hiding);
  suspend(core, newer.project, linkId(hiding), inForce);
}

/** Brings the derived supersessions into line with their memories. It reads only the log, so all computers agree. */
export function settleLinks(core: Core, project: string): void {
  const { store } = core;
  const pairs = selectLinks(store, { type: 'supersedes' }).flatMap((link) => {
    const [older, newer] = [readMemory(store, link.older), readMemory(store, link.newer)];
    return link.rule !== 'stated' && older && newer?.project === project ? { link, older, newer } : [];
  });
  // Each revert of a revert takes a round to reach the link before it.
  for (let [round, changed] = [0, true]; changed && round < 20; round++) {
    changed = false;
    for (const pair of pairs) {
      const suspended = !holds(core, pair.older, pair.newer);
      if (pair.link.state === 'undone' || (pair.link.state === 'suspended') === suspended) continue;
      suspend(core, project, pair.link.id, suspended);
      pair.link = readLink(store, pair.link.id) ?? pair.link;
      changed = true;
    }
  }
  const replacements = pairs.filter(({ link }) => link.rule === 'replacement' || link.rule === 'dependency');
  for (const group of Map.groupBy(replacements, ({ newer }) => newer.id).values()) {
    const [first] = group;
    const inForce = group.some(({ link }) => link.state === 'applied');
    if (first && group.some(({ link }) => link.state !== 'pending'))
      settleGivenUp(core, first.link, first.newer, inForce);
  }
}
