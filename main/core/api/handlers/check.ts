import type { checkOperations } from '../../../../shared/contract/check.ts';
import { check } from '../../answer/change/verdict.ts';
import { dismissWarning } from '../../answer/change/warning.ts';
import type { Handlers } from '../../base/core/handlers.ts';

export const handlers: Handlers<typeof checkOperations> = {
  check,
  dismissWarning,
  gitHook: async (core, input) => (await import('../../manage/ai-tools/git-hook.ts')).switchGitHook(core, input),
};
