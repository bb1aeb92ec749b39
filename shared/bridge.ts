import * as z from 'zod';
import { LIMITS } from './limits.ts';
import type { Activity, Notice } from './notices.ts';
import type { Outcome } from './outcome.ts';

const name = z.string().max(LIMITS.name);
const fileName = z.string().regex(/^[\w.-]{1,100}$/);
const MAX_IMAGE_BYTES = 20_000_000;

/** What only the desktop can do. A page names an action; it never names a program or an address. */
export const desktopActions = {
  hide: z.object({}),
  copy: z.object({ text: z.string().max(LIMITS.commitMessage * 2) }),
  openCommit: z.object({ memory: name }),
  openWindow: z.object({ route: name }),
  showProject: z.object({ project: name }),
  chooseToOpen: z.object({ title: name, kind: z.enum(['folders', 'file']) }),
  chooseToSave: z.object({ title: name, name: fileName }),
  saveImage: z.object({ name: fileName, png: z.instanceof(Uint8Array).refine((png) => png.length < MAX_IMAGE_BYTES) }),
  setShortcut: z.object({ shortcut: z.string().min(1).max(64) }),
  recordShortcut: z.object({ recording: z.boolean() }),
  state: z.object({}),
  /** Holds what is typed into a form, so that it outlives its window. */
  keepDraft: z.object({ key: name, draft: z.record(name, z.array(z.string().max(LIMITS.commitMessage))).optional() }),
  drafts: z.object({}),
  /** Replaces a damaged or lost store. */
  recover: z.object({ from: z.enum(['checkpoint', 'nothing']) }),
};
export type DesktopAction = keyof typeof desktopActions;
export type DesktopInput<A extends DesktopAction> = z.infer<(typeof desktopActions)[A]>;

/** The values of a form's fields, by name. */
export type Draft = Readonly<Record<string, string[]>>;

export interface DesktopState {
  readonly activity: Activity;
  readonly cause?: string;
  /** Why the shortcut in the settings does nothing. */
  readonly shortcutProblem?: string;
  /** Why the app will not start at login, though the settings say so. */
  readonly loginProblem?: string;
}

interface DesktopOutputs {
  /** Empty when the user cancels. */
  chooseToOpen: readonly string[];
  chooseToSave: string | undefined;
  /** Whether it was saved. */
  saveImage: boolean;
  state: DesktopState;
  drafts: readonly (readonly [key: string, draft: Draft])[];
  /** What the user must be told of it. */
  recover: readonly string[];
}
export type DesktopOutput<A extends DesktopAction> = A extends keyof DesktopOutputs ? DesktopOutputs[A] : void;
export type DesktopHandlers = {
  readonly [A in DesktopAction]: (input: DesktopInput<A>) => DesktopOutput<A> | Promise<DesktopOutput<A>>;
};

export type PageEvent = Notice | { readonly type: 'shown' } | { readonly type: 'navigate'; readonly route: string };

/** What the preload script gives a page, as `window.continuum`. */
export interface Bridge {
  call(name: string, input: unknown): Promise<Outcome>;
  desktop(action: string, input: unknown): Promise<Outcome>;
  subscribe(listener: (event: PageEvent) => void): () => void;
  /** Where a dropped `File` is on the disk. */
  pathOf(file: unknown): string;
  /** The user's home folder, so that paths can be shown short. */
  readonly userFolder?: string;
}

/** Between Electron's main process and the engine. */
export type ToEngine =
  | { readonly type: 'call'; readonly id: number; readonly name: string; readonly input: unknown }
  | { readonly type: 'recover'; readonly id: number; readonly from: DesktopInput<'recover'>['from'] }
  | { readonly type: 'power'; readonly onBattery: boolean }
  | { readonly type: 'wake' }
  | { readonly type: 'stop' };
export type FromEngine =
  | { readonly type: 'answer'; readonly id: number; readonly outcome: Outcome }
  | { readonly type: 'notice'; readonly notice: Notice };
