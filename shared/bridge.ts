import * as z from 'zod';
import type { Failure } from './errors.ts';
import { LIMITS } from './limits.ts';
import type { Notice } from './notices.ts';

export type Outcome<T = unknown> = { readonly value: T } | { readonly failure: Failure };

/** What only the desktop can do. A page names an action; it never names a program or an address. */
export const desktopActions = {
  hide: z.object({}),
  copy: z.object({ text: z.string().max(LIMITS.commitMessage * 2) }),
  openCommit: z.object({ memory: z.string().max(LIMITS.name) }),
  addRepository: z.object({}),
};
export type DesktopAction = keyof typeof desktopActions;
export type DesktopInput<A extends DesktopAction> = z.infer<(typeof desktopActions)[A]>;

export type PageEvent = Notice | { readonly type: 'shown' };

/** What the preload script gives a page, as `window.continuum`. */
export interface Bridge {
  call(name: string, input: unknown): Promise<Outcome>;
  desktop(action: string, input: unknown): Promise<Outcome>;
  subscribe(listener: (event: PageEvent) => void): () => void;
}

/** Between Electron's main process and the engine. */
export type ToEngine =
  | { readonly type: 'call'; readonly id: number; readonly name: string; readonly input: unknown }
  | { readonly type: 'power'; readonly onBattery: boolean }
  | { readonly type: 'wake' }
  | { readonly type: 'stop' };
export type FromEngine =
  | { readonly type: 'answer'; readonly id: number; readonly outcome: Outcome }
  | { readonly type: 'notice'; readonly notice: Notice };
