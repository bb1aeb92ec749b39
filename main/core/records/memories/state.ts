import { describeFacts, FROM_DIFF } from '../../../../shared/claims.ts';
import type { Kind, Sentiment, Source, Status } from '../../../../shared/memory.ts';
import type { SubjectEvent } from '../../base/log/events.ts';
import { asSentence } from '../../text/sentences.ts';

/** Who or what proposed a memory. */
export type Origin = 'rules' | 'model' | 'user' | 'agent' | 'document' | 'conversation' | 'import' | 'team' | 'forge';

/** Its commit no longer says it, its file is ignored, or the teammate who shared it took it back. */
export type Erased = 'rewritten' | 'ignored' | 'withdrawn';

/** What `memory.added` holds. */
export interface MemoryRecord {
  readonly kind: Kind;
  /** For a commit, its title and the start of its reason. */
  readonly text: string;
  /** The title of its commit, whose other words are in the quote. A memory that someone edited has none. */
  readonly title?: string;
  /** The version of the rules that worded it. */
  readonly wording?: number;
  readonly date: string;
  readonly source: Source;
  readonly tags: readonly string[];
  readonly confidence: number;
  readonly sentiment: Sentiment;
  readonly origin: Origin;
  readonly reason?: string;
  readonly alternative?: string;
  readonly tradeoff?: string;
  /** What its diff shows and its message does not say. They end its text. */
  readonly facts?: readonly string[];
  /** It stands for its whole commit, so the commit's other words find it too. */
  readonly primary?: boolean;
  /** A version bump, formatting or a bot's work: searchable, but never in a context. */
  readonly noise?: boolean;
  /** The first release made it from another memory of its commit, to record what was given up. */
  readonly derived?: boolean | null;
  /** It goes to no team. */
  readonly private?: true;
  /** Why it has no words. `key` then stands for its quote. */
  readonly erased?: Erased;
  readonly key?: string;
  /** It has lost words that were rewritten out of the history. */
  readonly rewritten?: true;
  /** In `memory.scrubbed`: the edits and further sources before it are erased too. */
  readonly cut?: true;
}

/** What can change after a memory is added. */
export interface MemoryLife {
  readonly status: Status;
  readonly supersededBy: string | null;
  readonly pinned: boolean;
  readonly branch: string | null;
  readonly closed: string | null;
  /** Its lines are no longer on the main line. Apart from `status`, so that no computer's finding hides another's. */
  readonly gone?: boolean;
  /** Its commit was thrown away. */
  readonly dropped?: boolean;
}

export interface MemoryState extends MemoryRecord, MemoryLife {
  readonly id: string;
  /** The project's id. */
  readonly project: string;
  readonly sources: readonly Source[];
  /** When it was reinforced, confirmed or opened, in milliseconds. */
  readonly uses: readonly number[];
  /** The other commits that carry, or once carried, the same change. */
  readonly copies?: readonly string[];
  /** Set for a passage, which is in no log: the part of a source that it was read from, such as `file:src/a.ts`. */
  readonly passage?: string;
  /** In an answer, and never stored: the passages of a forge that it carries. */
  readonly discussion?: readonly MemoryState[];
}

export interface StoredMemory extends MemoryState {
  /** The row number that the search tables share. */
  readonly no: number;
}

export type MemoryPatch = Partial<MemoryRecord & MemoryLife>;

/** What the repository shows of a memory. `commit` is the one that now carries it. */
export type Placement = Partial<Pick<MemoryLife, 'branch' | 'gone' | 'dropped'>> & { readonly commit?: string };

export interface MemoryPayloads {
  'memory.added': MemoryRecord;
  /** The record again without another memory's forgotten words. It erases the earlier copies. */
  'memory.scrubbed': MemoryRecord;
  /** The latest patch of each field wins. */
  'memory.changed': { action: string; patch: MemoryPatch; note?: string; by?: string };
  'memory.placed': Placement;
  /** The facts that evolution read from its diff. The latest erase all others. */
  'memory.described': { facts: readonly string[] };
  /** A rebase or a cherry-pick made this commit from the memory's own. */
  'memory.copied': { commit: string };
  'memory.reinforced': { source: Source; date: string };
  'memory.used': { how: 'opened' | 'confirmed'; note?: string; by?: string };
  /** It lives on in another project, as the memory that this one is shown as part of. */
  'memory.moved': Record<string, never>;
  /** Erases the payload of every event of the memory, past and future. */
  'memory.forgotten': Record<string, never>;
  /** Accounts for payloads that were taken off a remote. It erases nothing where they are still held. */
  'memory.erased': Record<string, never>;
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

function withCopy(state: MemoryState, copy: string, commit = state.source.commit): MemoryState {
  const copies = [...new Set([...(state.copies ?? []), state.source.commit ?? copy, copy])];
  return { ...state, source: { ...state.source, commit }, copies: copies.filter((other) => other !== commit) };
}

function apply(state: MemoryState, event: MemoryEvent): MemoryState {
  switch (event.type) {
    case 'memory.changed':
      return {
        ...state,
        ...event.payload.patch,
        ...(event.payload.patch.text && { title: undefined, facts: undefined }),
      };
    case 'memory.described':
      // A commit that turned out to do something is no noise, whatever it was called.
      return state.title !== undefined && event.payload.facts.length > 0
        ? { ...state, facts: event.payload.facts, noise: undefined }
        : state;
    case 'memory.reinforced': {
      const { source, date } = event.payload;
      const same = (other: Source): boolean => other.commit === source.commit && other.quote === source.quote;
      if (same(state.source) || state.sources.some(same)) return state;
      return { ...state, sources: [...state.sources, source], uses: [...state.uses, Date.parse(date)] };
    }
    case 'memory.placed': {
      const { commit, ...life } = event.payload;
      return { ...(commit ? withCopy(state, commit, commit) : state), ...life };
    }
    case 'memory.copied':
      return withCopy(state, event.payload.commit);
    case 'memory.added':
      // Another computer may have met the same memory in another copy of its commit.
      return event.payload.source.commit === state.source.commit || !event.payload.source.commit
        ? state
        : withCopy(state, event.payload.source.commit);
    case 'memory.used': {
      // Someone vouches for it, whatever became of its lines.
      const gone = event.payload.how === 'confirmed' ? undefined : state.gone;
      return { ...state, gone, uses: [...state.uses, event.time] };
    }
    default:
      return state;
  }
}

export const wordsOfChange = ({ patch }: MemoryPayloads['memory.changed']): string[] =>
  [patch.text, patch.reason, patch.alternative, patch.tradeoff].flatMap((words) => words || []);

/** The record that a memory's changes apply to. */
export function baseRecord(events: readonly MemoryEvent[]): MemoryRecord | undefined {
  return (
    events.findLast((event) => event.type === 'memory.scrubbed') ??
    events.find((event) => event.type === 'memory.added')
  )?.payload;
}

function withFacts(state: MemoryState): MemoryState {
  if (!state.facts?.length) return state;
  const [words = ''] = state.text.split(` ${FROM_DIFF}`, 1);
  return { ...state, text: `${asSentence(words)} ${describeFacts(state.facts)}` };
}

export function foldMemory(id: string, project: string, events: readonly MemoryEvent[]): MemoryState | undefined {
  const base = baseRecord(events);
  if (!base) return undefined;
  const state = withFacts(events.reduce(apply, { ...NEW_LIFE, ...base, id, project, sources: [], uses: [] }));
  if (state.status !== 'active' || !(state.dropped || state.gone)) return state;
  return { ...state, status: state.dropped ? 'abandoned' : 'stale' };
}
