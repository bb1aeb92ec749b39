import { isDeepStrictEqual } from 'node:util';
import type { settingsOperations } from '../../../../shared/contract/settings.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { coverNewChoices } from '../../learn/conversations/consent.ts';
import { settle } from '../settle.ts';

export const handlers: Handlers<typeof settingsOperations> = {
  settings: (core) => core.config.read(),
  async configure(core, { changes }) {
    const before = core.config.read().conversations;
    const { conversations } = core.config.save(changes);
    if (isDeepStrictEqual(conversations.quotesOnly, before.quotesOnly)) coverNewChoices(core, before.tools);
    // What is ignored now goes before the answer does.
    await settle(core);
    return core.config.read();
  },
};
