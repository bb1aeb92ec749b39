import type { Question } from '../../shared/contract/questions.ts';
import type { Memory } from '../../shared/memory.ts';

export type Result = Memory | Question;

export const isMemory = (result: Result): result is Memory => 'kind' in result;

/**
 * Merges results that arrive late into the list on screen. Once the user has moved the selection,
 * the rows down to it stay where they are, so that it never moves under their hands.
 */
export function mergeLate(
  shown: readonly Result[],
  late: readonly Result[],
  selected: number,
  moved: boolean,
): Result[] {
  const kept = moved ? shown.slice(0, selected + 1) : [];
  return [...kept, ...late.filter(({ id }) => !kept.some((memory) => memory.id === id))];
}
