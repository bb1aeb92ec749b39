import type { Section } from '../../../../shared/contract/context.ts';
import type { Kind } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { claimsOf } from '../../records/claims/claims.ts';
import { isTurn } from '../../records/memories/conversations.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { isVerified } from '../../records/memories/verified.ts';

const SECTION_OF: Readonly<Partial<Record<Kind, Section>>> = {
  constraint: 'constraints',
  rejected: 'rejected',
  decision: 'decisions',
  gotcha: 'gotchas',
  pattern: 'patterns',
  principle: 'patterns',
  preference: 'patterns',
  commitment: 'commitments',
};

/** A heading is a claim. What a commit says stands under one only while the main line bears it out. */
export function sectionOf(store: Store, memory: StoredMemory): Section {
  const { kind, status, branch, source } = memory;
  if (branch !== null || status === 'superseded' || (status === 'stale' && kind !== 'rejected')) return 'quotations';
  if (isTurn(memory)) return 'conversations';
  if (source.type === 'forge' && kind !== 'rejected') return 'quotations';
  if (memory.passage && source.path && kind === 'fact') return 'tree';
  if (source.type !== 'commit' || (memory.confidence === 1 && kind !== 'change' && kind !== 'rejected'))
    return SECTION_OF[kind] ?? 'background';
  const gaveUp = claimsOf(store, memory.id).some(({ holds }) => holds);
  if (gaveUp && (kind === 'rejected' || kind === 'change')) return 'rejected';
  if (kind === 'change') return 'background';
  return kind !== 'rejected' && (gaveUp || isVerified(store, memory))
    ? (SECTION_OF[kind] ?? 'background')
    : 'quotations';
}
