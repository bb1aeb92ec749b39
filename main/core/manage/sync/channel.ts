import type { RemoteKind } from './marker.ts';
import type { Remote } from './remote.ts';

export interface SegmentRow {
  readonly no: number;
  readonly path: string;
  readonly blob: string;
  readonly problem: string | null;
  readonly offered: string | null;
}

export interface Outgoing {
  readonly count: number;
  /** Where they go, if not into the folder of the remote's kind. */
  readonly folder?: string;
  /** The lines of each new segment. They are made as they are asked for. */
  readonly segments: Iterable<readonly string[]>;
}

/** What goes through a remote: the whole log for one's own computers, or chosen memories for a team. */
export interface Channel {
  readonly kind: RemoteKind;
  readonly remote: Remote;
  /** Whether a path is one that `take` reads. */
  reads(path: string, suffix: string): boolean;
  /** Applies a file, and notes under `segment` what it holds. Returns how much was new; an error sets it aside. */
  take(segment: number, path: string, text: string): number;
  /** Whether a segment that was passed over is wanted now. */
  wants(offered: string): boolean;
  /** Records what must go along with a push. */
  prepare?(): void;
  /** What the remote is not known to hold. */
  outgoing(): Outgoing[];
  /** The segments that hold text which has since been erased, or may no longer leave. */
  stale(): number[];
  /** The lines of such a segment without that text. */
  scrub(text: string, path: string): string[];
}

/** Only names that we could have written, so that any of them can be written again. */
export function isSegmentPath(folder: string, path: string, suffix: string): boolean {
  return path.startsWith(`${folder}/`) && /^[\w./-]+$/.test(path) && path.endsWith(`.jsonl${suffix}`);
}
