// The one module through which pages reach the core: over IPC in the app, and over HTTP in a browser.
import type { Bridge, DesktopAction, DesktopInput, DesktopOutput } from '../shared/bridge.ts';
import type { Call } from '../shared/contract/index.ts';
import { fromFailure, toFailure } from '../shared/errors.ts';
import { unwrap } from '../shared/outcome.ts';
import { browserBridge } from './browser.ts';
import { rewordFailure } from './data/wording.ts';

const preloaded = (window as { continuum?: Bridge }).continuum;
const bridge = preloaded ?? browserBridge();

/** False in a browser, which has no tray, no shortcut and no view of the server's folders. */
export const inApp = preloaded !== undefined;

export const call: Call = async (name, input) => {
  try {
    return await unwrap(bridge.call(name, input));
  } catch (error) {
    throw fromFailure(rewordFailure(toFailure(error), name, input));
  }
};

export function desktop<A extends DesktopAction>(action: A, input: DesktopInput<A>): Promise<DesktopOutput<A>> {
  return unwrap(bridge.desktop(action, input));
}

export const subscribe: Bridge['subscribe'] = (listener) => bridge.subscribe(listener);
export const pathOf = (file: File): string => bridge.pathOf(file);
export const { userFolder } = bridge;
