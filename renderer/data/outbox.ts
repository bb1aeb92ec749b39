// Decisions that the log cannot take back wait here for as long as the user can see them, and so can undo them.
import { create } from 'zustand';
import { ContinuumError, toFailure } from '../../shared/errors.ts';
import { call } from '../api.ts';
import { act } from './act.ts';

/** The dismissal of a question, or with `accept` the verdict on a text that the gate stopped. */
export interface Held {
  readonly id: string;
  readonly accept?: boolean;
}

const PREFIX = 'held ';
/** A window may be left open all day, and AI tools should not wait for that. */
const LONGEST_MS = 10 * 60_000;

export const useOutbox = create<{ held: readonly Held[] }>(() => ({ held: [] }));
let timer: ReturnType<typeof setTimeout> | undefined;

export const isHeld = (id: string): boolean => useOutbox.getState().held.some((one) => one.id === id);

async function send({ id, accept }: Held): Promise<void> {
  try {
    await (accept === undefined ? call('dismiss', { id }) : call('decide', { id, accept }));
  } catch (error) {
    // What no longer waits was decided already.
    if (toFailure(error).code !== 'not-found') throw error;
  }
  localStorage.removeItem(PREFIX + id);
}

export function sendHeld(): void {
  const { held } = useOutbox.getState();
  if (held.length === 0) return;
  useOutbox.setState({ held: [] });
  void act(() => Promise.all(held.map(send)));
}

/** Its id is stored until it has arrived, so that neither a crash nor a server that is away loses it. */
export function hold(decision: Held): void {
  localStorage.setItem(PREFIX + decision.id, JSON.stringify(decision));
  useOutbox.setState(({ held }) => ({ held: [...held, decision] }));
  clearTimeout(timer);
  timer = setTimeout(sendHeld, LONGEST_MS);
}

export function takeBack(id: string): void {
  const stored = localStorage.getItem(PREFIX + id) !== null;
  useOutbox.setState(({ held }) => ({ held: held.filter((one) => one.id !== id) }));
  localStorage.removeItem(PREFIX + id);
  if (!stored) throw new ContinuumError('conflict', 'That is saved by now, and cannot be undone.');
}

/** Sends what an earlier page left behind, and from now on what is held when this one goes out of sight. */
export function startOutbox(): void {
  const left = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  useOutbox.setState({ held: left.map(([, stored]) => JSON.parse(stored as string) as Held) });
  sendHeld();
  addEventListener('beforeunload', sendHeld);
  document.addEventListener('visibilitychange', () => document.hidden && sendHeld());
}
