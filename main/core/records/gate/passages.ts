import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import type { Store } from '../../base/store/store.ts';
import { isDeepStrictEqual } from 'node:util';
import { FORGOTTEN } from '../commits/commit.ts';
import { isTurn } from '../memories/conversations.ts';
import { eraseCopies, makePurgeDue } from '../memories/erase.ts';
import { listParts, passagesOfPart } from '../memories/passages.ts';
import { isForgotten, readShown } from '../memories/read.ts';
import { insertRow, removeRow } from '../memories/rows.ts';
import { NEW_LIFE, type MemoryRecord, type MemoryState, type StoredMemory } from '../memories/state.ts';
import { searchIndexer } from '../search/indexer.ts';
import { sentenceKeys, withoutSentences } from './forgotten.ts';
import { redactRecord } from './gate.ts';
import { checkSafety } from './safety.ts';

/** What a reader found. The quote of its source is its text. */
export interface Passage
  extends
    Pick<MemoryRecord, 'kind' | 'text' | 'date' | 'origin'>,
    Partial<Pick<MemoryState, 'confidence' | 'sources' | 'status' | 'supersededBy'>> {
  /** Tells it from the others of its part, and stays the same when they change. */
  readonly key: string;
  readonly source: Omit<MemoryRecord['source'], 'quote'>;
}

/** Less than 1, which is kept for what a person wrote or confirmed in order to have it remembered. */
const CONFIDENCE = 0.9;

export const passageId = (project: string, part: string, key: string): string =>
  derivedId('m', project, 'passage', part, key);

function withoutForgottenWords(store: Store, state: MemoryState): MemoryState | undefined {
  const text = withoutSentences(store, state.project, state.text);
  if (text === state.text) return state;
  const saysMore = sentenceKeys(text.replaceAll(FORGOTTEN, '')).length > 0;
  return saysMore ? { ...state, text, source: { ...state.source, quote: text } } : undefined;
}

function admitted(
  store: Store,
  project: string,
  part: string,
  id: string,
  passage: Omit<Passage, 'key'>,
): MemoryState | undefined {
  if (isForgotten(store, id)) return undefined;
  const given = { confidence: CONFIDENCE, tags: [], sentiment: 'neutral', ...passage } as const;
  const clean = redactRecord({ ...given, source: { ...passage.source, quote: '' } });
  const { text, source } = clean;
  if (checkSafety([source.section, text, source.code].join('\n'))) return undefined;
  const life = { ...NEW_LIFE, sources: [], uses: [], noise: false };
  return withoutForgottenWords(store, {
    ...life,
    ...clean,
    source: { ...source, quote: text },
    id,
    project,
    passage: part,
  });
}

const asStored = (state: MemoryState): unknown => JSON.parse(JSON.stringify({ ...state, no: undefined }));

function replace(store: Store, before: StoredMemory | undefined, state: MemoryState | undefined): void {
  if (before && state && isDeepStrictEqual(asStored(before), asStored(state))) return;
  if (before) removeRow(store, before);
  searchIndexer.changed(store, before, state && insertRow(store, state, before?.no));
}

/**
 * Makes these the passages of one part. They are redacted as any memory is, and one that would instruct an AI tool is
 * left out. One that is unchanged costs nothing, and keeps its vector. Those whose ids are `spared` stay as they are.
 */
export function admitPassages(
  { store }: Core,
  project: string,
  part: string,
  passages: readonly Passage[],
  spared: ReadonlySet<string> = new Set(),
): void {
  store.write(() => {
    const states = passages.flatMap(
      ({ key, ...passage }) => admitted(store, project, part, passageId(project, part, key), passage) ?? [],
    );
    const wanted = new Map(states.map((state) => [state.id, state]));
    for (const before of passagesOfPart(store, project, part))
      if (!wanted.has(before.id) && !spared.has(before.id)) replace(store, before, undefined);
    for (const state of wanted.values()) replace(store, readShown(store, state.id), state);
  });
}

/** Takes a passage that another computer read, under the id that it has there.  */
export function receivePassage(
  store: Store,
  project: string,
  part: string,
  id: string,
  passage: Omit<Passage, 'key'>,
): void {
  const before = readShown(store, id);
  // The id of a memory is not a passage's to take.
  if (!before || before.passage === part) replace(store, before, admitted(store, project, part, id, passage));
}

/** Erases the passages of some parts, bytes and all. Returns how many there were. */
export function erasePassages(store: Store, project: string, parts = listParts(store, project)): number {
  const passages = parts.flatMap((part) => passagesOfPart(store, project, part));
  for (const passage of passages) replace(store, passage, undefined);
  if (passages.length > 0) makePurgeDue(store);
  return passages.length;
}

/** Erases one passage, and its copies. */
export function erasePassage(core: Core, passage: StoredMemory): void {
  replace(core.store, passage, undefined);
  eraseCopies(core, passage.id, []);
}

/** Takes the forgotten sentences out of a project's passages. */
export function scrubPassages(core: Core, project: string): void {
  const { store } = core;
  for (const part of listParts(store, project)) {
    for (const before of passagesOfPart(store, project, part)) {
      const state = isForgotten(store, before.id) ? undefined : withoutForgottenWords(store, before);
      if (state === before) continue;
      replace(store, before, state && { ...state, ...{ no: undefined } });
      // A packet serves a turn under the id of any other turn on its matter.
      for (const { id } of isTurn(before) ? [before, ...passagesOfPart(store, project, part)] : [before])
        eraseCopies(core, id, []);
    }
  }
}
