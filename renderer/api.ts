import type { Bridge, DesktopAction, DesktopInput, Outcome } from '../shared/bridge.ts';
import type { Call } from '../shared/contract/index.ts';
import { fromFailure } from '../shared/errors.ts';

/** The one module through which pages reach the core. */
const bridge = (window as unknown as { continuum: Bridge }).continuum;

async function unwrap<T>(pending: Promise<Outcome>): Promise<T> {
  const outcome = await pending;
  if ('failure' in outcome) throw fromFailure(outcome.failure);
  return outcome.value as T;
}

export const call: Call = (name, input) => unwrap(bridge.call(name, input));

export function desktop<A extends DesktopAction>(action: A, input: DesktopInput<A>): Promise<unknown> {
  return unwrap(bridge.desktop(action, input));
}

export const subscribe: Bridge['subscribe'] = (listener) => bridge.subscribe(listener);
