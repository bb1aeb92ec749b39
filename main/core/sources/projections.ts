import type { Eraser, Projection } from '../log/projection.ts';

export const sourceProjections: readonly Projection[] = [];
export const sourceErasers: readonly Eraser[] = [];
