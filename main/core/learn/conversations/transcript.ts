import type { TranscriptTool } from '../../../../shared/settings-sources.ts';

export interface Turn {
  readonly role: 'user' | 'assistant';
  readonly text: string;
  /** In milliseconds; NaN where the record has no time. */
  readonly time: number;
}

/** A `git commit` that ran. A quiet one prints no id. */
export interface CommitSign {
  readonly time: number;
  readonly id?: string;
  /** It holds the commit's title, by which the commit is known after a rebase. */
  readonly command?: string;
}

/** What an assistant changed in a file, at the path that the tool gave. */
export interface Edit {
  readonly time: number;
  readonly path: string;
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

/** What a person and an assistant said. Edits and tool output are looked at for commits, and are no part of it. */
export interface Transcript {
  readonly tool: TranscriptTool;
  id?: string;
  cwd?: string;
  /** Every folder that it was in, where a tool records that. */
  readonly visited?: Set<string>;
  /** Gemini names its folder only by a digest. */
  cwdDigest?: string;
  readonly turns: Turn[];
  readonly commits: CommitSign[];
  readonly edits: Edit[];
}

export type Json = Readonly<Record<string, unknown>>;

/** Takes the records of one file in order. */
export interface Reader {
  add(record: Json): void;
  finish(): Transcript;
}

// These formats are internal and change between releases, so nothing about a record's shape is taken on trust.
export const object = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});
export const objects = (value: unknown): Json[] => (Array.isArray(value) ? value.map(object) : []);
export const string = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const timeOf = (record: Json): number => Date.parse(string(record.timestamp) ?? '');

const TAG = /<([a-z]+(?:[-_][a-z]+)+)(?: [^>]{0,200})?>/g;
/** Each costs a search to the end of the message. */
const UNCLOSED_NAMES = 50;
const INJECTED =
  /^(?:# AGENTS\.md instructions|\[Request interrupted|Caveat: The messages below|Continuum memory|Operation stopped by hook|Stop hook feedback|This session is being continued from|Here is the user's editor context|Here is a summary of changes in the user's editor)/;
/** An editor puts its open files and its selection before the request. */
const EDITOR_CONTEXT = /^(?:[^]*\n## My request(?: for Codex)?:|\s*# Context from my IDE[^]*)/;
const REFERENCED_FILES = /--- Content from referenced files ---[^]*/;

/** A tag that is never closed wraps the rest if it opens a line. In a sentence it is a name, such as <date-picker>. */
function unwrapped(text: string): string {
  const unclosed = new Set<string>();
  let [kept, at] = ['', 0];
  for (const { 0: tag, 1: name = '', index } of text.matchAll(TAG)) {
    if (index < at) continue;
    const end = unclosed.has(name) ? -1 : text.indexOf(`</${name}>`, index);
    const opensLine = (index === 0 || text[index - 1] === '\n') && text[index + tag.length] !== ' ';
    if (end >= 0) [kept, at] = [kept + text.slice(at, index), end + name.length + 3];
    else if (opensLine || unclosed.add(name).size > UNCLOSED_NAMES) return kept + text.slice(at, index);
  }
  return kept + text.slice(at);
}

/** The words of a message, without what a tool wrapped or pasted into it. */
export function spoken(content: unknown): string {
  const parts = Array.isArray(content) ? content : [content];
  const texts = parts.map((part) => string(part) ?? (object(part).thought ? '' : (string(object(part).text) ?? '')));
  const typed = texts.filter((text) => !INJECTED.test(text.trimStart())).join('\n\n');
  return unwrapped(typed.replace(/\r\n?/g, '\n').replace(REFERENCED_FILES, '').replace(EDITOR_CONTEXT, '')).trim();
}

export function turnOf(role: Turn['role'], content: unknown, time: number): Turn[] {
  const text = spoken(content);
  return text ? [{ role, text, time }] : [];
}

export const runsCommit = (command: unknown): boolean =>
  /\bgit\b[^|;&]{0,200}\b(?:commit|revert|cherry-pick)\b/.test(JSON.stringify(command ?? ''));

/** The commits that the output of a committing command names, or else the bare sign that it ran. */
export function commitSigns(run: unknown, output: unknown, time: number): CommitSign[] {
  const command = string(run) ?? JSON.stringify(run ?? '');
  const ids = [...JSON.stringify(output ?? '').matchAll(/\[[^[\]]{1,200} ([0-9a-f]{7,64})\]/g)];
  return ids.length > 0 ? ids.map(([, id]) => ({ time, id, command })) : [{ time, command }];
}
