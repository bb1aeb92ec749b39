import type { integrationOperations } from '../../../../shared/contract/integrations.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { requireTool, TOOLS } from '../../manage/ai-tools/catalog.ts';
import { changeTool, describeTool } from '../../manage/ai-tools/connect.ts';
import { listEditors, provideVsix, switchExtension } from '../../manage/ai-tools/editors.ts';
import { describeHooks, switchHooks } from '../../manage/ai-tools/hook-settings.ts';
import { launchOf, refreshLauncher } from '../../manage/ai-tools/launcher.ts';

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

  editors: (core) => ({ editors: listEditors(core), server: launchOf(core.paths, ['lsp']) }),

  extensionFile: (core) => ({ path: provideVsix(core) }),

  extension: async (core, { editors, installed }) => ({ editors: await switchExtension(core, editors, installed) }),

  doctor: async (core) => (await import('../../manage/ai-tools/doctor.ts')).doctor(core),
};
