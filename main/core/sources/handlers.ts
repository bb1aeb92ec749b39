import type { sourceOperations } from '../../../shared/contract/sources.ts';
import { ContinuumError } from '../../../shared/errors.ts';
import type { Handlers } from '../api/handlers.ts';
import { reviewHandlers } from '../gate/review.ts';
import { chosenBackend } from './backends/choice.ts';
import { findBackends } from './backends/discover.ts';
import { journalHandlers } from './journal/handlers.ts';
import { questionHandlers } from './questions/handlers.ts';

function unbuilt(): never {
  throw new ContinuumError('unavailable', 'This operation is not built yet.');
}

export const handlers: Handlers<typeof sourceOperations> = {
  ...reviewHandlers,
  ...questionHandlers,
  ...journalHandlers,
  backends: async (core) => ({ backends: await findBackends(core) }),
  modelUsage: (core) => ({ ...chosenBackend(core), callsToday: 0, queued: 0, trouble: null, retryAt: null, days: [] }),
  enrichEstimate: unbuilt,
  enrich: unbuilt,
  docs: () => ({ documents: [] }),
  docsAdd: unbuilt,
  docsRemove: unbuilt,
  transcriptTools: () => ({ tools: [] }),
  reflect: unbuilt,
};
