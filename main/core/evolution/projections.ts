import type { Eraser, Projection } from '../log/projection.ts';

export const evolutionProjections: readonly Projection[] = [];
export const evolutionErasers: readonly Eraser[] = [];
