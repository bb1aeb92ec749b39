import type { searchOperations } from '../../../../shared/contract/search.ts';
import { readDay } from '../../answer/day/clock.ts';
import { filesInHand } from '../../answer/day/comeback.ts';
import { withJournal } from '../../answer/evidence/journal.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { activation } from '../../records/memories/activation.ts';
import { present } from '../../records/memories/present.ts';
import { projectScope } from '../../records/projects/resolve.ts';
import { findMemories } from '../../records/search/search.ts';
import { parseSince } from '../../text/since.ts';

const round = (value: number): number => Math.round(value * 1000) / 1000;

export const handlers: Handlers<typeof searchOperations> = {
  async search(core, { query, project, kind, since, limit, mode, typing }) {
    const filter = {
      projects: projectScope(core, project),
      kind,
      since: since ? parseSince(since, core.now()) : undefined,
    };
    const inHand = filesInHand(core, readDay(core));
    const asked = { inHand, text: query, filter, limit, mode, typing, abstain: true, passages: true };
    const { hits, note } = await findMemories(core, asked);
    const results = hits.map(({ memory, similarity }) => ({
      ...present(core.store, memory),
      similarity: similarity === undefined ? undefined : round(similarity),
      activation: round(activation(memory, core.now())),
    }));
    return { results: withJournal(core.store, results, asked), note };
  },
};
