import { useEffect, useEffectEvent, useState } from 'react';
import { create } from 'zustand';
import type { Input, OperationName, Output } from '../../shared/contract/index.ts';
import { storeLoss, toFailure, type Failure } from '../../shared/errors.ts';
import { call } from '../api.ts';
import { onChange } from './changes.ts';

export interface Query<T> {
  readonly data: T | undefined;
  readonly failure: Failure | undefined;
  /** `data` answers the input before this one. It stays on screen, so that a change of filter never flashes. */
  readonly stale: boolean;
  reload(): void;
}

interface Options {
  /** Which changes load it again. What scans the disk or starts programs should not follow the background. */
  readonly follows?: 'all' | 'user' | 'none';
}

/** Set once any answer says that the database is lost or damaged, which may be true of only a part of it. */
export const useDamage = create<{ failure?: Failure }>(() => ({}));

const CACHE_SIZE = 40;
/** The last answers, so that going back to a screen shows it at once. */
const cache = new Map<string, unknown>();

function remember(key: string, data: unknown): void {
  cache.delete(key);
  cache.set(key, data);
  if (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value as string);
}

/** After `forget`, so that no screen shows the erased text again. */
export const clearCache = (): void => cache.clear();

/** Loads something, and again when it may have changed, one load at a time. Without a key it loads nothing. */
export function useLoad<T>(
  key: string | undefined,
  load: () => Promise<T>,
  { follows = 'all' }: Options = {},
): Query<T> {
  const [state, setState] = useState<{ key?: string; data?: T; failure?: Failure }>({});
  const [attempt, setAttempt] = useState(0);
  const loadNow = useEffectEvent(load);

  useEffect(() => {
    if (key === undefined) return;
    let [alive, running, again] = [true, false, false];
    const run = async (): Promise<void> => {
      again = running;
      if (running) return;
      running = true;
      try {
        const data = await loadNow();
        if (follows !== 'none') remember(key, data);
        if (alive) setState({ key, data });
      } catch (error) {
        const failure = toFailure(error);
        if (storeLoss(failure)) useDamage.setState({ failure });
        // While the engine restarts, what is on screen is still true.
        const keeps = (last: typeof state): boolean =>
          failure.code === 'unavailable' && last.key === key && !last.failure;
        if (alive) setState((last) => (keeps(last) ? last : { key, failure }));
        cache.delete(key);
      }
      running = false;
      if (again && alive) void run();
    };
    void run();
    const stop = onChange((cause) => (follows === 'all' || follows === cause) && void run());
    return () => {
      alive = false;
      stop();
    };
  }, [key, attempt, follows]);

  const current = state.key === key;
  const cached = current || key === undefined ? undefined : (cache.get(key) as T | undefined);
  return {
    data: key === undefined ? undefined : (cached ?? state.data),
    failure: current ? state.failure : undefined,
    stale: !current && cached === undefined,
    reload: () => setAttempt(attempt + 1),
  };
}

export function useQuery<N extends OperationName>(
  name: N,
  input: Input<N> | undefined,
  options?: Options,
): Query<Output<N>> {
  return useLoad(input && `${name} ${JSON.stringify(input)}`, () => call(name, input as Input<N>), options);
}

/** A value once it has stopped changing, for input that is typed. */
export function useSettled<T>(value: T, delay = 200): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}
