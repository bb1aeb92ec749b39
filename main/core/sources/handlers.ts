import { existsSync } from 'node:fs';
import type { sourceOperations } from '../../../shared/contract/sources.ts';
import { TRANSCRIPT_TOOLS } from '../../../shared/settings-sources.ts';
import type { Handlers } from '../api/handlers.ts';
import { reviewHandlers } from '../gate/review.ts';
import { modelUsage } from './backends/usage.ts';
import { journalHandlers } from './journal/handlers.ts';
import { questionHandlers } from './questions/handlers.ts';

// The MCP helper needs only the journal and the questions, so the rest is loaded when it is called.
export const handlers: Handlers<typeof sourceOperations> = {
  ...reviewHandlers,
  ...questionHandlers,
  ...journalHandlers,
  modelUsage,
  backends: async (core, input) => ({
    backends: await (await import('./backends/discover.ts')).findBackends(core, input),
  }),
  enrichEstimate: async (core, input) => (await import('./enrich/enrich.ts')).estimate(core, input),
  enrich: async (core, input) => (await import('./enrich/enrich.ts')).enrich(core, input),
  docs: async (core, input) => (await import('./documents/handlers.ts')).listDocuments(core, input),
  docsAdd: async (core, input) => (await import('./documents/handlers.ts')).addDocuments(core, input),
  docsRemove: async (core, input) => (await import('./documents/handlers.ts')).removeDocuments(core, input),
  reflect: async (core, input) => (await import('./conversations/reflect.ts')).reflect(core, input),
  async transcriptTools(core) {
    const { TOOLS } = await import('./conversations/files.ts');
    const tools = TRANSCRIPT_TOOLS.map((tool) => {
      const [folder, enabled] = [TOOLS[tool].folder(core), core.config.read().conversations.tools.includes(tool)];
      return { tool, label: TOOLS[tool].label, folder, found: existsSync(folder), enabled };
    });
    return { tools };
  },
};
