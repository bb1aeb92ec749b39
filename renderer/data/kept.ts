// Where the user is, beyond the address. It rides on the history entry, which survives a reload and is never on disk.
import { create } from 'zustand';

/** Browsers refuse a page that rewrites its history entry too often. */
const SAVE_MS = 150;

const useStore = create<Readonly<Record<string, unknown>>>(() => history.state ?? {});
let timer: ReturnType<typeof setTimeout> | undefined;

function save(): void {
  timer = undefined;
  history.replaceState(useStore.getState(), '');
}
addEventListener('beforeunload', save);

export const recall = <T>(key: string): T | undefined => useStore.getState()[key] as T | undefined;
export const useKept = <T>(key: string): T | undefined => useStore((all) => all[key] as T | undefined);

export function keep(key: string, value: unknown): void {
  useStore.setState({ [key]: value });
  timer ??= setTimeout(save, SAVE_MS);
}

/** State that outlives its screen and a reload.  */
export function useKeptState<T>(key: string, initial: T): [T, (next: T | ((before: T) => T)) => void] {
  const set = (next: T | ((before: T) => T)): void =>
    keep(key, next instanceof Function ? next(recall<T>(key) ?? initial) : next);
  return [useKept<T>(key) ?? initial, set];
}

export function dropKept(prefix: string): void {
  for (const key of Object.keys(useStore.getState())) if (key.startsWith(prefix)) keep(key, undefined);
}
