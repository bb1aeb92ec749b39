import type { Memory } from '../../shared/memory.ts';

/**
 * Merges results that arrive late into the list on screen. Once the user has moved the selection,
 * the rows down to it stay where they are, so that it never moves under their hands.
 */
export function mergeLate(
  shown: readonly Memory[],
  late: readonly Memory[],
  selected: number,
  moved: boolean,
): Memory[] {
  const kept = moved ? shown.slice(0, selected + 1) : [];
  return [...kept, ...late.filter(({ id }) => !kept.some((memory) => memory.id === id))];
}
