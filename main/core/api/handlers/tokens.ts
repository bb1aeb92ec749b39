import type { tokenOperations } from '../../../../shared/contract/tokens.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { createSignInLink, serverUrl } from '../../manage/auth/sign-in.ts';
import { createToken, listTokens, revokeToken } from '../../manage/auth/tokens.ts';

export const handlers: Handlers<typeof tokenOperations> = {
  tokens: (core) => ({ tokens: listTokens(core), url: serverUrl(core) }),
  createToken,
  revokeToken(core, { name }) {
    revokeToken(core, name);
    return { name };
  },
  signInLink: (core) => ({ url: createSignInLink(core) }),
};
