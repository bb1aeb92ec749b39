import { dropPackets, dropPacketsOf, eraseFromPackets, movePackets } from '../answer/context/erasers.ts';
import { commitChanges, memoryChanges } from '../answer/profile/changes.ts';
import { dropInsights } from '../answer/profile/erasers.ts';
import type { Wiring } from '../base/core/wiring.ts';
import { dropFilePassages } from '../learn/code/erasers.ts';
import { dropTranscripts } from '../learn/conversations/erasers.ts';
import { dropDocuments } from '../learn/documents/erasers.ts';
import { moveDocuments } from '../learn/documents/revise.ts';
import { dropEvolutionCaches, dropTraces, eraseFromEvolution, moveTraces } from '../learn/evolution/erasers.ts';
import { dropPulls, movePulls } from '../learn/forge/state.ts';
import { journalProjection, moveJournal } from '../learn/journal/projection.ts';
import { dropTasks } from '../learn/llm/enrich/erasers.ts';
import { moveQueue } from '../learn/llm/enrich/queue.ts';
import { AUTH_TABLES } from '../manage/auth/tables.ts';
import { dropClaims, eraseClaims, moveClaims } from '../records/claims/claims.ts';
import { commitProjection, moveCommits } from '../records/commits/projection.ts';
import { eraseFromReview, moveReviewItems, reviewProjection } from '../records/gate/items.ts';
import { erasePassages } from '../records/gate/passages.ts';
import { linkProjection } from '../records/memories/link-projection.ts';
import { memoryProjection, moveMemories, rewordingObserver } from '../records/memories/projection.ts';
import { projectProjection } from '../records/projects/projection.ts';
import { commitIndexer, searchIndexer } from '../records/search/indexer.ts';
import { dropOperations, dropOperationsOf, eraseFromOperations } from './once.ts';

const memories = memoryProjection([searchIndexer, memoryChanges]);

export const WIRING: Wiring = {
  projections: [
    projectProjection([
      moveCommits,
      moveClaims,
      (store, from) => dropFilePassages(store, from),
      moveMemories,

      moveJournal,
      moveReviewItems,
      moveDocuments,
      moveQueue,
      moveTraces,
      movePackets,
      movePulls,
    ]),
    commitProjection([rewordingObserver(memories), commitIndexer, commitChanges]),
    memories,
    linkProjection(memories),
    reviewProjection,
    journalProjection,
  ],
  erasers: [eraseClaims, eraseFromEvolution, eraseFromReview, eraseFromPackets, eraseFromOperations],
  projectErasers: [
    ...[dropClaims, dropTraces, dropTasks, dropDocuments, dropPulls, dropTranscripts],
    (store, { id }) => void erasePassages(store, id),
    ...[dropPacketsOf, dropInsights, dropOperationsOf],
  ],
  cacheDroppers: [dropEvolutionCaches, dropPackets, dropOperations],
  liveTables: AUTH_TABLES,
};
