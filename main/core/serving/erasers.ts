import type { Eraser } from '../log/projection.ts';

export const servingErasers: readonly Eraser[] = [];
