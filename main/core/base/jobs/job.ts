import type { Core } from '../core/core.ts';

/** Work that the engine repeats in the background unless it is paused. A failure is reported and tried again. */
export interface Job {
  readonly name: string;
  readonly everyMs: number;
  run(core: Core, signal: AbortSignal): Promise<void>;
}
