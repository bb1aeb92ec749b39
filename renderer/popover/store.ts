import { create } from 'zustand';
import type { Output } from '../../shared/contract/index.ts';
import type { Question } from '../../shared/contract/questions.ts';
import { toFailure, type Failure } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { MemoryDetail } from '../../shared/memory.ts';
import { call } from '../api.ts';
import { act } from '../data/act.ts';
import { keepDraft, readDraft } from '../data/drafts.ts';
import { isHeld } from '../data/outbox.ts';
import { isMemory, mergeLate, type Result } from './results.ts';

interface PopoverState {
  readonly query: string;
  /** The query that `results` answer; undefined until the first answer. Old results stay until new ones come. */
  readonly answered: string | undefined;
  readonly results: readonly Result[];
  readonly selected: number;
  /** Whether the user chose the selected row, as against it being the first. */
  readonly moved: boolean;
  readonly detail: MemoryDetail | undefined;
  readonly failure: Failure | undefined;
  readonly note: string | undefined;
  /** Set while `query` is the answer to it. */
  readonly question: Question | undefined;
  /** With no query: the rows that fit the gap since the user last worked. */
  readonly comeback?: Output<'day'>['comeback'];
  /** Takes back the last change of this visit, until something is typed. */
  readonly undo?: () => unknown;
}

const LIMIT = 30;
const COMMITMENTS = 3;
/** Meaning is searched once the typing pauses; keywords follow each keystroke. */
const SEMANTIC_DELAY_MS = 120;

export const usePopover = create<PopoverState>(() => ({
  query: '',
  answered: undefined,
  results: [],
  selected: 0,
  moved: false,
  detail: undefined,
  failure: undefined,
  note: undefined,
  question: undefined,
}));
const { getState: get, setState: set } = usePopover;

let latest = 0;
let asking: Promise<void> | undefined;
const answerKey = ({ id }: Question): string => `answer ${id}`;

async function loadDetail(): Promise<void> {
  const result = get().results[get().selected];
  const id = result?.id;
  const detail = id && isMemory(result) ? await call('show', { id }).catch(() => undefined) : undefined;
  if (get().results[get().selected]?.id === id) set({ detail });
}

function show(answered: string, found: readonly Result[]): void {
  const { results, selected, moved } = get();
  const same = get().answered === answered;
  const position = same && moved ? {} : { selected: 0, moved: false };
  // A row that is still there is shown as it is now; with no query, one that is gone goes.
  const shown = results.flatMap((row) => found.find(({ id }) => id === row.id) ?? (answered ? row : []));
  const merged = mergeLate(shown, found, selected, same && moved);
  set({
    answered,
    results: merged,
    selected: Math.max(0, Math.min(selected, merged.length - 1)),
    failure: undefined,
    ...position,
  });
  void loadDetail();
}

/** With no query: what waits for the user, what they come back to, then the recent memories. */
async function restingRows(): Promise<Result[]> {
  const [{ comeback, inFlow }, { questions, commitments }, { memories }] = await Promise.all([
    call('day', {}),
    call('questions', {}),
    call('list', { limit: LIMIT, noise: false, status: 'active' }),
  ]);
  const recent = memories.filter(({ kind }) => kind !== 'question' && kind !== 'commitment');
  const first = comeback?.memories ?? [];
  set({ comeback });
  return [
    ...(inFlow ? [] : questions.filter(({ id }) => !isHeld(id))),
    ...commitments.slice(0, COMMITMENTS),
    ...first,
    ...recent.filter(({ id }) => !first.some((shown) => shown.id === id)),
  ];
}

async function ask(turn: number): Promise<void> {
  if (get().question) return;
  const query = get().query.trim();
  try {
    if (!query) {
      const rows = await restingRows();
      if (turn === latest) show(query, rows);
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
    if (turn === latest) set({ failure: toFailure(error) });
  }
}

export function refresh(): Promise<void> {
  return (asking = ask(++latest));
}

/** For a change that the user did not make. Asking at once would throw away the answer that they are waiting for. */
export async function refreshAfterwards(): Promise<void> {
  const turn = latest;
  await asking;
  // Whatever has been asked since has seen the change.
  if (turn === latest) await refresh();
}

export function setQuery(query: string): void {
  const { question } = get();
  set({ query: query.slice(0, question ? LIMITS.memory : LIMITS.query), undo: undefined });
  if (question) keepDraft(answerKey(question), query ? { text: [get().query] } : undefined);
  void refresh();
}

export function select(index: number): void {
  set({ selected: Math.max(0, Math.min(index, get().results.length - 1)), moved: true });
  void loadDetail();
}

/** Turns the input into the answer to a question, or back into the search. An unsaved answer waits with its question. */
export function startAnswer(question: Question | undefined): void {
  set({ question, query: (question && readDraft(answerKey(question))?.text?.[0]) ?? '', undo: undefined });
}

/** Begins a visit, which is always a search. */
export function reopen(): void {
  if (get().question) startAnswer(undefined);
  // Rows are held in place only within one visit; since the last, one may have been forgotten.
  set({ moved: false, undo: undefined });
  void refresh();
}

/** The selected row once the rows answer what is typed now. Undefined if there is none, or the typing goes on. */
export function answeredRow(): Promise<Result | undefined> {
  const typed = get().query;
  return new Promise((resolve) => {
    const check = ({ query, answered, failure, results, selected }: PopoverState): void => {
      const over = query !== typed || failure !== undefined;
      if (!over && answered !== typed.trim()) return;
      stop();
      resolve(over ? undefined : results[selected]);
    };
    const stop = usePopover.subscribe(check);
    check(get());
  });
}

export function saveAnswer(): void {
  const { question, query } = get();
  if (!question || !query.trim()) return;
  void act(async () => {
    await call('answer', { id: question.id, text: query });
    keepDraft(answerKey(question), undefined);
    set({ question: undefined, query: '', moved: false });
    await refresh();
  }, 'Remembered');
}

export function undoChange(): void {
  const { undo } = get();
  if (!undo) return;
  set({ undo: undefined });
  void act(async () => {
    await undo();
    await refresh();
  }, 'Undone');
}
