import { log } from './001-log.ts';
import { memories } from './002-memories.ts';
import { search } from './003-search.ts';
import { evolution } from './004-evolution.ts';
import { insights } from './005-insights.ts';
import { serving } from './006-serving.ts';
import { sources } from './007-sources.ts';
import { memoryColumns } from './008-memory-columns.ts';
import { claims } from './010-claims.ts';
import { passages } from './011-passages.ts';
import { conversations } from './012-conversations.ts';
import { pullRequests } from './013-pull-requests.ts';
import { authors } from './014-authors.ts';
import { syncedTurns } from './015-synced-turns.ts';
import { compact } from './016-compact.ts';
import { relink } from './017-relink.ts';

/** Schema N is the first N of these. A released migration never changes: add another. */
export const MIGRATIONS: readonly string[] = [
  log,
  memories,
  search,
  evolution,
  insights,
  serving,
  sources,
  memoryColumns,
  claims,
  passages,
  conversations,
  pullRequests,
  authors,
  syncedTurns,
  compact,
  relink,
];
