import { create } from 'zustand';
import { describeError } from '../../shared/errors.ts';
import type { Settings } from '../../shared/settings.ts';
import { call } from '../api.ts';
import { announceChange } from './changes.ts';

export interface Toast {
  readonly text: string;
  readonly failed: boolean;
}

const TOAST_MS = { done: 3_000, failed: 9_000 };

export const useToast = create<{ toast?: Toast }>(() => ({}));

export function showToast(text: string, failed = false): void {
  const toast = { text, failed };
  useToast.setState({ toast });
  const clear = (): unknown => useToast.getState().toast === toast && useToast.setState({ toast: undefined });
  setTimeout(clear, failed ? TOAST_MS.failed : TOAST_MS.done);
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
