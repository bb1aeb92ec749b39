import type { Core } from '../core/core.ts';

/** Work that the engine repeats in the background unless it is paused. A failure is reported and tried again. */
export interface Job {
  readonly name: string;
  readonly everyMs: number;
  /** It waits while the user is busy or the computer is on battery, but for no longer than a working day. */
  readonly heavy?: true;
  run(core: Core, signal: AbortSignal): Promise<void>;
}
