import { existsSync } from 'node:fs';
import type { sourceOperations } from '../../../../shared/contract/sources.ts';
import { TRANSCRIPT_TOOLS } from '../../../../shared/settings-sources.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { journalHandlers } from '../../learn/journal/handlers.ts';
import { modelUsage } from '../../learn/llm/backends/usage.ts';
import { questionHandlers } from '../../learn/questions/handlers.ts';
import { reviewHandlers } from '../../learn/review/review.ts';
import { settle } from '../settle.ts';

// The MCP helper needs only the journal and the questions, so the rest is loaded when it is called.
export const handlers: Handlers<typeof sourceOperations> = {
  ...reviewHandlers,
  ...questionHandlers,
  async greet(core, input) {
    const { comeback } = (await import('./day.ts')).day(core, input);
    return { ...(await questionHandlers.greet(core, input)), comeback };
  },
  ...journalHandlers,
  modelUsage,
  backends: async (core, input) => ({
    backends: await (await import('../../learn/llm/backends/discover.ts')).findBackends(core, input),
  }),
  enrichEstimate: async (core, input) => (await import('../../learn/llm/enrich/enrich.ts')).estimate(core, input),
  enrich: async (core, input) => (await import('../../learn/llm/enrich/enrich.ts')).enrich(core, input),
  docs: async (core, input) => (await import('../../learn/documents/handlers.ts')).listDocuments(core, input),
  docsAdd: async (core, input) => (await import('../../learn/documents/handlers.ts')).addDocuments(core, input),
  docsRemove: async (core, input) => (await import('../../learn/documents/handlers.ts')).removeDocuments(core, input),
  conversations: async (core, { project }) => ({
    conversations: (await import('../../learn/conversations/list.ts')).listConversations(core, project),
  }),
  reflect: async (core, input) => (await import('../../learn/conversations/reflect.ts')).reflect(core, input),
  forges: async (core) => (await import('../../learn/forge/handlers.ts')).listForges(core),
  forgeAdd: async (core, input) => (await import('../../learn/forge/handlers.ts')).addForge(core, input),
  forgeRefresh: async (core, input) => (await import('../../learn/forge/handlers.ts')).refreshForge(core, input),
  async forgeRemove(core, input) {
    const removed = await (await import('../../learn/forge/handlers.ts')).removeForge(core, input);
    await settle(core);
    const { filesHolding } = await import('../../manage/forget/copies.ts');
    return { ...removed, copies: removed.erased ? filesHolding(core, []) : [] };
  },
  async transcriptTools(core) {
    const { TOOLS } = await import('../../learn/conversations/files.ts');
    const tools = TRANSCRIPT_TOOLS.map((tool) => {
      const [folder, enabled] = [TOOLS[tool].folder(core), core.config.read().conversations.tools.includes(tool)];
      return { tool, label: TOOLS[tool].label, folder, found: existsSync(folder), enabled };
    });
    return { tools };
  },
};
