import { create } from 'zustand';
import { describeError } from '../../shared/errors.ts';
import type { Settings } from '../../shared/settings.ts';
import { call } from '../api.ts';
import { announceChange } from './changes.ts';
import { forScreen } from './wording.ts';

/** The one button of a message. */
export interface Offer {
  readonly label: string;
  run(): void;
}

export interface Toast {
  readonly text: string;
  readonly failed: boolean;
  readonly offer?: Offer;
}

const UNDO = 'Undo';

const TOAST_MS = { short: 3_000, long: 10_000 };

export const useToast = create<{ toast?: Toast }>(() => ({}));

function show(toast: Toast): void {
  useToast.setState({ toast });
  const clear = (): unknown => useToast.getState().toast === toast && useToast.setState({ toast: undefined });
  setTimeout(clear, toast.failed || toast.offer ? TOAST_MS.long : TOAST_MS.short);
}

export const showToast = (text: string, failed = false): void => show({ text: forScreen(text), failed });

export const offer = (text: string, button: Offer): void =>
  show({ text: forScreen(text), failed: false, offer: button });

/** Says what was done at a single click, with a way to take it back. */
export const offerUndo = (text: string, undo: () => unknown): void =>
  offer(text, { label: UNDO, run: () => void act(undo, 'Undone') });

export function takeOffer(): void {
  const button = useToast.getState().toast?.offer;
  useToast.setState({ toast: undefined });
  button?.run();
}

export function undoLast(): void {
  if (useToast.getState().toast?.offer?.label === UNDO) takeOffer();
}

/** Does what the user asked, says how it went, and reloads what is on screen. Resolves to whether it worked. */
export async function act(work: () => unknown, done?: string): Promise<boolean> {
  try {
    await work();
    if (done) showToast(done);
    return true;
  } catch (error) {
    showToast(describeError(error), true);
    return false;
  } finally {
    announceChange();
  }
}

export const configure = (changes: Record<string, unknown>): Promise<Settings> => call('configure', { changes });
