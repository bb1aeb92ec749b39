import { continues, mayOpen, proposes, settles, turnsAway } from '../../text/dialogue.ts';
import { isUsers } from '../memories/conversations.ts';
import type { MemoryState, StoredMemory } from '../memories/state.ts';

/** What the user said, and what the assistant replied. */
export interface Exchange {
  readonly asked: StoredMemory[];
  readonly replied: StoredMemory[];
}

export const textOf = (passages: readonly MemoryState[]): string => passages.map(({ text }) => text).join('\n\n');

export function exchangesOf(turns: readonly StoredMemory[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const turn of turns) {
    const last = exchanges.at(-1);
    if (!last || (isUsers(turn) && (last.replied.length > 0 || last.asked[0]?.date !== turn.date)))
      exchanges.push({ asked: [], replied: [] });
    exchanges.at(-1)?.[isUsers(turn) ? 'asked' : 'replied'].push(turn);
  }
  return exchanges;
}

/** The user goes on from the exchange before, or answers what the assistant put to them there. */
function takesUp(exchanges: readonly Exchange[], at: number): boolean {
  const [before, words] = [exchanges[at - 1], textOf(exchanges[at]?.asked ?? [])];
  if (!before || !words || turnsAway(words)) return false;
  return continues(words) || (!words.endsWith('?') && proposes(textOf(before.replied.slice(-1))));
}

/** It lays something down, or is part of a to and fro. */
export const isDebated = (exchanges: readonly Exchange[], at: number): boolean =>
  settles(textOf(exchanges[at]?.asked ?? [])) || takesUp(exchanges, at) || takesUp(exchanges, at + 1);

/** A question that was answered at once, and that nobody came back to. With `requests`, such a request too. */
export function isAside(exchanges: readonly Exchange[], at: number, requests: boolean): boolean {
  const words = textOf(exchanges[at]?.asked ?? []);
  return (requests ? mayOpen(words) : words.endsWith('?')) && !isDebated(exchanges, at);
}
