import type { Memory } from './memory.ts';

export interface Progress {
  readonly type: 'progress';
  /** What is counted: `history` commits, `vectors` memories, `model` bytes, or another job's own unit. */
  readonly task: string;
  readonly project?: string;
  readonly done: number;
  readonly total: number;
  readonly secondsLeft: number | null;
}

export type Activity = 'idle' | 'indexing' | 'paused' | 'trouble';

export const ACTIVITY_LABELS: Readonly<Record<Activity, string>> = {
  idle: 'Up to date',
  indexing: 'Indexing',
  paused: 'Paused',
  trouble: 'Needs attention',
};

/** What the core tells whoever is watching: a terminal, or the windows of the app. */
export type Notice =
  | Progress
  | {
      readonly type: 'commit';
      readonly project: string;
      readonly commit: string;
      readonly subject: string;
      readonly memories: readonly Memory[];
    }
  | { readonly type: 'message'; readonly level: 'info' | 'warning'; readonly text: string }
  | { readonly type: 'activity'; readonly activity: Activity; readonly cause?: string }
  /** Stored data or settings changed, so what is on screen may be out of date. */
  | { readonly type: 'changed' };
