import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import type { Store } from '../../base/store/store.ts';
import { isTurn, isUsers } from '../../records/memories/conversations.ts';
import { mergedInto } from '../../records/memories/own.ts';
import { passagesOfCommit } from '../../records/memories/passages.ts';
import { parseMemoryEvents, type StoredMemory } from '../../records/memories/state.ts';
import { mattersOf } from '../../records/search/matter.ts';
import { keywordsOf, termsOf } from '../../text/words.ts';
import type { Found } from './found.ts';

/** So many of the commits that wrote the lines bring their conversation. */
const COMMITS = 3;

/** A conversation names the commit as it was then, and an amend, a rebase or a squash has given it another id since. */
function idsOf(store: Store, { id, source }: StoredMemory): string[] {
  const earlier = [id, ...mergedInto(store, id)]
    .flatMap((each) => parseMemoryEvents(eventsOf(store, each)))
    .map(({ type, payload }) => {
      if (type === 'memory.added' || type === 'memory.scrubbed') return payload.source.commit;
      return type === 'memory.placed' ? payload.commit : undefined;
    });
  return [...new Set([source.commit, ...earlier])].flatMap((commit) => commit ?? []);
}

/** The turns that led to a commit. Those of the exchange that says most about the code lead, the user's first. */
function turnsBehind(store: Store, memory: StoredMemory, code: string): StoredMemory[] {
  const turns = idsOf(store, memory)
    .flatMap((commit) => passagesOfCommit(store, memory.project, commit))
    .filter(isTurn);
  const terms = turns.map(({ text }) => termsOf(text));
  const asked = [...keywordsOf(code).keys()].map((term) => ({
    term,
    count: terms.filter((own) => own.has(term)).length,
  }));
  const scores = new Map<StoredMemory, number>();
  let request: StoredMemory | undefined;
  turns.forEach((turn, i) => {
    if (isUsers(turn) || request?.passage !== turn.passage) request = turn;
    const score = asked.reduce((sum, { term, count }) => sum + (terms[i]?.has(term) ? 1 / Math.sqrt(count) : 0), 0);
    if (request) scores.set(request, Math.max(scores.get(request) ?? 0, score));
  });
  return [...scores].sort((a, b) => b[1] - a[1]).map(([turn]) => turn);
}

/** Puts the conversation behind a commit with it: first if the commit gives no reason, and else after it. */
export function withConversations({ store }: Core, found: readonly Found[], code: string): Found[] {
  const writers = found.filter(({ relation, memory }) => relation === 'wrote' && memory.primary).slice(0, COMMITS);
  return found.flatMap((entry) => {
    const turns = writers.includes(entry) ? turnsBehind(store, entry.memory, code) : [];
    const [matter] = mattersOf(
      store,
      turns.map((memory) => ({ memory })),
      1,
    );
    if (!matter) return entry;
    const memory = { ...matter.memory, source: { ...matter.memory.source, commit: entry.memory.source.commit } };
    const said: Found = { memory, relation: 'wrote', role: 'discussed', lines: entry.lines };
    return entry.memory.reason ? [entry, said] : [said, entry];
  });
}
