import type { Memory } from '../../../../shared/memory.ts';
import type { Store } from '../../base/store/store.ts';
import { leadsIn } from '../../text/message.ts';
import { parseTitle, revertDepth } from '../../text/title.ts';
import { claimsOf } from '../claims/claims.ts';
import { readCommit } from '../commits/read.ts';
import { readProject } from '../projects/project.ts';
import { toRemarks } from './discussion.ts';
import { readMemory, replacedBy } from './read.ts';
import type { MemoryState } from './state.ts';
import { isVerified } from './verified.ts';

/** "Revert PR #4707" does not say what it took out. */
function withWhatWent(store: Store, { id, project, text, title }: MemoryState): string {
  if (!title || revertDepth(title) % 2 === 0) return text;
  const unnamed = replacedBy(store, id).flatMap((older) =>
    older.project === project && older.title && !title.includes(parseTitle(older.title).words)
      ? `"${older.title}"`
      : [],
  );
  return unnamed.length > 0 ? `${text} (Took out ${unnamed.slice(0, 3).join(', ')}.)` : text;
}

/** A memory as every shell shows it. */
export function present(store: Store, memory: MemoryState): Memory {
  const successor = memory.supersededBy ? readMemory(store, memory.supersededBy) : undefined;
  const claims = claimsOf(store, memory.id);
  const leads =
    memory.title === undefined
      ? []
      : leadsIn(readCommit(store, memory.project, memory.source.commit ?? '')?.message ?? memory.source.quote);
  return {
    id: memory.id,
    project: readProject(store, memory.project)?.name ?? memory.project,
    kind: memory.kind,
    status: memory.status,
    text: withWhatWent(store, memory),
    date: memory.date,
    source: memory.source,
    sources: [...memory.sources],
    tags: [...memory.tags],
    confidence: memory.confidence,
    reinforced: memory.passage ? 0 : memory.sources.length,
    supersededBy: successor?.id ?? memory.supersededBy,
    sentiment: memory.sentiment,
    pinned: memory.pinned,
    passage: memory.passage ? true : undefined,
    private: memory.private,
    title: memory.title,
    reason: memory.reason || (memory.source.type === 'comment' ? memory.text : undefined),

    facts: memory.facts?.length ? [...memory.facts] : undefined,
    claims: claims.length > 0 ? claims : undefined,
    leads: leads.length > 0 ? leads : undefined,
    discussion: memory.discussion && toRemarks(memory.discussion),
    verified: isVerified(store, memory) || undefined,
    alternative: memory.alternative || undefined,
    tradeoff: memory.tradeoff || undefined,
    branch: memory.branch ?? undefined,
    closed: memory.closed ?? undefined,
    successor: successor?.project === memory.project ? { id: successor.id, text: successor.text } : undefined,
  };
}

/** What the log alone says of a memory, which is the same on every computer. */
export const unchecked = ({ claims, verified, ...logged }: Memory): Memory => logged;
