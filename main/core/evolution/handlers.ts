import type { evolutionOperations } from '../../../shared/contract/evolution.ts';
import type { Handlers } from '../api/handlers.ts';

export const handlers: Handlers<typeof evolutionOperations> = {};
