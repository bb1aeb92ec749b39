import type { Kind } from './memory.ts';

/** A memory as an editor shows it. Its words are someone's text, and never Markdown. */
export interface Reason {
  readonly id: string;
  readonly kind: Kind;
  /** One line. */
  readonly summary: string;
  /** Empty for a note or a comment. */
  readonly title: string;
  readonly body: string;
  /** Such as "decision · 2026-03-04 · 1a2b3c4d". */
  readonly origin: string;
  /** Its commit or its pull request on the forge. */
  readonly url?: string;
  /** It is a comment, which stands in the file for all to see. */
  readonly inView?: boolean;
  /** Its first line in the editor's text, from 1. */
  readonly line?: number;
}

export type Standing =
  | { readonly state: 'tracked'; readonly project: string }
  /** `folder` is the repository to track. */
  | { readonly state: 'untracked'; readonly folder: string }
  /** Nothing is said of the file, and `cause` says why. */
  | { readonly state: 'unread' | 'failed'; readonly cause: string };

export interface Place {
  readonly uri: string;
  /** From 1. */
  readonly line: number;
}

/** What the language server answers beyond the protocol, with what each request takes and gives. */
export interface EditorRequests {
  'continuum/line': [Place, Reason[]];
  'continuum/history': [Place, Reason[]];
  'continuum/file': [{ uri: string }, { standing: Standing; reasons: Reason[] }];
  'continuum/search': [{ query: string; uri?: string }, Reason[]];
  'continuum/text': [{ id: string }, string];
}

/** Its commands, each with its one argument. */
export interface EditorCommands {
  'continuum.remember': Place & { readonly lastLine?: number; readonly text: string };
  'continuum.dismiss': { readonly warning: string };
  'continuum.track': { readonly folder: string };
  'continuum.show': { readonly reasons: readonly Reason[] };
  'continuum.open': { readonly id: string };
}

/** The server sends this when its answers may have changed by anything but typing. */
export const CHANGED = 'continuum/changed';

/** Beside the launcher: how the extension starts the server. */
export const LAUNCH_FILE = 'editor.json';
export const VSIX = 'continuum.vsix';
export const EXTENSION_ID = 'continuum.continuum-memory';
