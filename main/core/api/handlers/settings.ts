import type { settingsOperations } from '../../../../shared/contract/settings.ts';
import type { Handlers } from '../../base/core/handlers.ts';

export const handlers: Handlers<typeof settingsOperations> = {
  settings: (core) => core.config.read(),
  configure: (core, { changes }) => core.config.save(changes),
};
