import { subscribe } from '../api.ts';

/** `user`: something done in this page. `background`: indexing, sync or another process. */
export type Cause = 'user' | 'background';

const QUIET_MS = { changed: 600, progress: 2_500 };
const listeners = new Set<(cause: Cause) => void>();
let timer: ReturnType<typeof setTimeout> | undefined;
let missed = false;

export function announceChange(cause: Cause = 'user'): void {
  listeners.forEach((listener) => listener(cause));
}

export function onChange(listener: (cause: Cause) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** A burst of notices makes one reload, and a page that nobody sees reloads when it is next shown. */
function announceSoon(delay: number): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    missed = document.hidden;
    if (!missed) announceChange('background');
  }, delay);
}

subscribe((event) => {
  if (event.type === 'changed') announceSoon(QUIET_MS.changed);
  if (event.type === 'progress' && event.task === 'history') announceSoon(QUIET_MS.progress);
});
document.addEventListener('visibilitychange', () => missed && announceSoon(0));
