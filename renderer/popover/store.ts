import { create } from 'zustand';
import type { PageEvent } from '../../shared/bridge.ts';
import { describeError } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Memory, MemoryDetail } from '../../shared/memory.ts';
import type { Progress } from '../../shared/notices.ts';
import { call } from '../api.ts';
import { mergeLate } from './results.ts';

interface PopoverState {
  readonly query: string;
  /** The query that `results` answer; undefined until the first answer. Old results stay until new ones come. */
  readonly answered: string | undefined;
  readonly results: readonly Memory[];
  readonly selected: number;
  /** Whether the user chose the selected row, as against it being the first. */
  readonly moved: boolean;
  readonly detail: MemoryDetail | undefined;
  readonly failure: string | undefined;
  readonly note: string | undefined;
  readonly progress: Progress | undefined;
  readonly toast: string | undefined;
}

const LIMIT = 30;
/** Meaning is searched once the typing pauses; keywords follow each keystroke. */
const SEMANTIC_DELAY_MS = 120;
const TOAST_MS = 2_500;

export const usePopover = create<PopoverState>(() => ({
  query: '',
  answered: undefined,
  results: [],
  selected: 0,
  moved: false,
  detail: undefined,
  failure: undefined,
  note: undefined,
  progress: undefined,
  toast: undefined,
}));
const { getState: get, setState: set } = usePopover;

let latest = 0;

async function loadDetail(): Promise<void> {
  const id = get().results[get().selected]?.id;
  const detail = id ? await call('show', { id }).catch(() => undefined) : undefined;
  if (get().results[get().selected]?.id === id) set({ detail });
}

function show(answered: string, found: readonly Memory[]): void {
  const { results, selected, moved } = get();
  const same = get().answered === answered;
  const position = same && moved ? {} : { selected: 0, moved: false };
  set({ answered, results: mergeLate(results, found, selected, same && moved), failure: undefined, ...position });
  void loadDetail();
}

export async function refresh(): Promise<void> {
  const turn = ++latest;
  const query = get().query.trim();
  try {
    if (!query) {
      const { memories } = await call('list', { limit: LIMIT, noise: false, status: 'active' });
      if (turn === latest) show(query, memories);
      return;
    }
    const quick = await call('search', { query, limit: LIMIT, mode: 'keyword', typing: true });
    // "Nothing known" waits for the search by meaning, so that it never flashes.
    if (turn === latest && quick.results.length > 0 && get().answered !== query) show(query, quick.results);
    await new Promise((resolve) => setTimeout(resolve, SEMANTIC_DELAY_MS));
    if (turn !== latest) return;
    const full = await call('search', { query, limit: LIMIT, typing: true });
    if (turn !== latest) return;
    set({ note: full.note });
    show(query, full.results);
  } catch (error) {
    if (turn === latest) set({ failure: describeError(error) });
  }
}

export function setQuery(query: string): void {
  set({ query: query.slice(0, LIMITS.query) });
  void refresh();
}

export function select(index: number): void {
  set({ selected: Math.max(0, Math.min(index, get().results.length - 1)), moved: true });
  void loadDetail();
}

export function showToast(toast: string): void {
  set({ toast });
  setTimeout(() => get().toast === toast && set({ toast: undefined }), TOAST_MS);
}

export function receive(event: PageEvent): void {
  if (event.type === 'progress') set({ progress: event.done < event.total ? event : undefined });
  if (event.type === 'activity' && event.activity !== 'indexing') set({ progress: undefined });
  const firstResults = event.type === 'progress' && get().results.length === 0;
  if (event.type === 'shown' || ((event.type === 'changed' || firstResults) && !document.hidden)) void refresh();
}
