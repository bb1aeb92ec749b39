import { eraseFromReview, reviewProjection } from '../gate/items.ts';
import type { Eraser, Projection } from '../log/projection.ts';
import { journalProjection } from './journal/projection.ts';

export const sourceProjections: readonly Projection[] = [reviewProjection, journalProjection];
export const sourceErasers: readonly Eraser[] = [eraseFromReview];
