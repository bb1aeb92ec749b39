import type { insightOperations } from '../../../shared/contract/insights.ts';
import type { Handlers } from '../api/handlers.ts';

export const handlers: Handlers<typeof insightOperations> = {};
