import type { Eraser, Projection } from '../base/log/projection.ts';
import { journalProjection } from '../learn/journal/projection.ts';
import { eraseFromReview, reviewProjection } from '../records/gate/items.ts';

export const sourceProjections: readonly Projection[] = [reviewProjection, journalProjection];
export const sourceErasers: readonly Eraser[] = [eraseFromReview];
