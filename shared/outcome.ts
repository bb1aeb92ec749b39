import { fromFailure, toFailure, type Failure } from './errors.ts';

/** A result as it crosses a process boundary, which an exception cannot. */
export type Outcome<T = unknown> = { readonly value: T } | { readonly failure: Failure };

export async function attempt(work: () => unknown, onError?: (error: unknown) => void): Promise<Outcome> {
  try {
    return { value: await work() };
  } catch (error) {
    onError?.(error);
    return { failure: toFailure(error) };
  }
}

export async function unwrap<T>(pending: Promise<Outcome>): Promise<T> {
  const outcome = await pending;
  if ('failure' in outcome) throw fromFailure(outcome.failure);
  return outcome.value as T;
}
