import type { settingsOperations } from '../../../../shared/contract/settings.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { settle } from '../settle.ts';

export const handlers: Handlers<typeof settingsOperations> = {
  settings: (core) => core.config.read(),
  async configure(core, { changes }) {
    const settings = core.config.save(changes);
    // What is ignored now goes before the answer does.
    await settle(core);
    return settings;
  },
};
