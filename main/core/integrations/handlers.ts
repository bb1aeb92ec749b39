import type { integrationOperations } from '../../../shared/contract/integrations.ts';
import type { Handlers } from '../api/handlers.ts';
import { requireTool, TOOLS } from './catalog.ts';
import { changeTool, describeTool } from './connect.ts';
import { describeHooks, switchHooks } from './hook-settings.ts';
import { refreshLauncher } from './launcher.ts';

export const handlers: Handlers<typeof integrationOperations> = {
  tools: (core) => ({ tools: TOOLS.map((spec) => describeTool(core, spec)), hooks: describeHooks(core) }),

  connect(core, { tools }) {
    const specs = tools?.map(requireTool) ?? TOOLS.filter((spec) => describeTool(core, spec).installed);
    refreshLauncher(core);
    return { tools: [...new Set(specs)].map((spec) => changeTool(core, spec, 'connect')) };
  },

  disconnect(core, { tools }) {
    const specs = [...new Set(tools?.map(requireTool) ?? TOOLS)];
    const changes = specs.map((spec) => changeTool(core, spec, 'disconnect'));
    if (specs.includes(requireTool('claude-code')) && describeHooks(core).enabled) switchHooks(core, false);
    return { tools: changes.filter(({ changed, problem }) => tools ?? (changed || problem)) };
  },

  hooks(core, { enabled }) {
    if (enabled) refreshLauncher(core);
    return switchHooks(core, enabled);
  },

  doctor: async (core) => (await import('./doctor.ts')).doctor(core),
};
