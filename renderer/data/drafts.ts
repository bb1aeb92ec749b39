// What is typed and not yet saved. It may quote a memory that is later forgotten, so Continuum writes it to no file:
// the app holds it for as long as it runs, and a browser for as long as it keeps the tab's history.
import type { Draft } from '../../shared/bridge.ts';
import { desktop, inApp } from '../api.ts';
import { keep, recall, useKept } from './kept.ts';

const named = (key: string): string => `draft ${key}`;

export const readDraft = (key: string): Draft | undefined => recall(named(key));
export const useDraft = (key: string): Draft | undefined => useKept(named(key));

/** Without a draft, drops the one that is kept. */
export function keepDraft(key: string, draft: Draft | undefined): void {
  if (JSON.stringify(draft) === JSON.stringify(readDraft(key))) return;
  keep(named(key), draft);
  if (inApp) desktop('keepDraft', { key, draft }).catch(() => undefined);
}

/** Takes over the drafts of a window that was closed, or of a page that crashed. */
export async function loadDrafts(): Promise<void> {
  if (inApp) for (const [key, draft] of await desktop('drafts', {})) keep(named(key), draft);
}
