import type { Kind, Sentiment, Source, Status } from '../../../shared/memory.ts';
import type { SubjectEvent } from '../log/events.ts';

/** Who or what proposed a memory. */
export type Origin = 'rules' | 'model' | 'user' | 'agent' | 'document' | 'conversation' | 'import' | 'team';

/** What `memory.added` holds. */
export interface MemoryRecord {
  readonly kind: Kind;
  readonly text: string;
  readonly date: string;
  readonly source: Source;
  readonly tags: readonly string[];
  readonly confidence: number;
  readonly sentiment: Sentiment;
  readonly origin: Origin;
  readonly reason?: string;
  readonly alternative?: string;
  readonly tradeoff?: string;
  /** It stands for its whole commit, so the commit's other words find it too. */
  readonly primary?: boolean;
  /** A version bump, formatting or a bot's work: searchable, but never in a context. */
  readonly noise?: boolean;
}

/** What can change after a memory is added. */
export interface MemoryLife {
  readonly status: Status;
  readonly supersededBy: string | null;
  readonly pinned: boolean;
  readonly branch: string | null;
  readonly closed: string | null;
}

export interface MemoryState extends MemoryRecord, MemoryLife {
  readonly id: string;
  /** The project's id. */
  readonly project: string;
  readonly sources: readonly Source[];
  /** When it was reinforced, confirmed or opened, in milliseconds. */
  readonly uses: readonly number[];
}

export interface StoredMemory extends MemoryState {
  /** The row number that the search tables share. */
  readonly no: number;
}

export type MemoryPatch = Partial<MemoryRecord & MemoryLife>;

export interface MemoryPayloads {
  'memory.added': MemoryRecord;
  /** The record again without another memory's forgotten words. It erases the earlier copies. */
  'memory.scrubbed': MemoryRecord;
  /** The latest patch of each field wins. */
  'memory.changed': { action: string; patch: MemoryPatch; note?: string; by?: string };
  'memory.reinforced': { source: Source; date: string };
  'memory.used': { how: 'opened' | 'confirmed'; note?: string; by?: string };
  /** Erases the payload of every event of the memory, past and future. */
  'memory.forgotten': Record<string, never>;
}

export type MemoryEvent = {
  [T in keyof MemoryPayloads]: { readonly type: T; readonly time: number; readonly payload: MemoryPayloads[T] };
}[keyof MemoryPayloads];

export function parseMemoryEvents(events: readonly SubjectEvent[]): MemoryEvent[] {
  return events.flatMap(({ type, time, payload }) =>
    payload === null ? [] : [{ type, time, payload: JSON.parse(payload) as unknown } as MemoryEvent],
  );
}

export const NEW_LIFE: MemoryLife = { status: 'active', supersededBy: null, pinned: false, branch: null, closed: null };

function apply(state: MemoryState, event: MemoryEvent): MemoryState {
  switch (event.type) {
    case 'memory.changed':
      return { ...state, ...event.payload.patch };
    case 'memory.reinforced': {
      const { source, date } = event.payload;
      const same = (other: Source): boolean => other.commit === source.commit && other.quote === source.quote;
      if (same(state.source) || state.sources.some(same)) return state;
      return { ...state, sources: [...state.sources, source], uses: [...state.uses, Date.parse(date)] };
    }
    case 'memory.used':
      return { ...state, uses: [...state.uses, event.time] };
    default:
      return state;
  }
}

export function foldMemory(id: string, project: string, events: readonly MemoryEvent[]): MemoryState | undefined {
  const base =
    events.findLast((event) => event.type === 'memory.scrubbed') ??
    events.find((event) => event.type === 'memory.added');
  return base && events.reduce(apply, { ...NEW_LIFE, ...base.payload, id, project, sources: [], uses: [] });
}
