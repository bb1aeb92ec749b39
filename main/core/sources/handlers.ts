import type { sourceOperations } from '../../../shared/contract/sources.ts';
import type { Handlers } from '../api/handlers.ts';

export const handlers: Handlers<typeof sourceOperations> = {};
