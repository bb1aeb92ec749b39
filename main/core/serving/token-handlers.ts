import type { tokenOperations } from '../../../shared/contract/tokens.ts';
import type { Handlers } from '../api/handlers.ts';
import { createSignInLink, serverUrl } from './sign-in.ts';
import { createToken, listTokens, revokeToken } from './tokens.ts';

export const handlers: Handlers<typeof tokenOperations> = {
  tokens: (core) => ({ tokens: listTokens(core), url: serverUrl(core) }),
  createToken,
  revokeToken(core, { name }) {
    revokeToken(core, name);
    return { name };
  },
  signInLink: (core) => ({ url: createSignInLink(core) }),
};
