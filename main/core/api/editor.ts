import type { EditorCommands, Reason } from '../../../shared/editor.ts';
import { describeSharing } from '../../../shared/format.ts';
import type { Memory } from '../../../shared/memory.ts';
import { openFile, type OpenFile, type Seen } from '../answer/editor/open-file.ts';
import { toReason } from '../answer/editor/present.ts';
import type { Core } from '../base/core/core.ts';
import { checkSchema } from '../base/store/open.ts';
import { findProject, projectAt } from '../records/projects/resolve.ts';
import { call } from './call.ts';
import { settle } from './settle.ts';

export { openFile, type OpenFile, type Seen };

/** A file as an editor has it. */
export interface Text {
  readonly file: string;
  readonly text: string;
}

const LISTED = 20;

/** An open file keeps what it has read between calls, so it has no place in the handler table. */
export async function see(core: Core, open: OpenFile, text: string): Promise<Seen> {
  checkSchema(core.store);
  if (open.isStale(core)) await settle(core);
  return open.see(core, text);
}

export async function historyOfLine(core: Core, { file, text }: Text, line: number): Promise<Reason[]> {
  const { results } = await call(core, 'why', { path: file, lines: String(line), unsaved: text, limit: LISTED });
  return results.map((memory) => toReason(memory, projectAt(core, file)?.remote ?? null));
}

/** In the project of a file, if it has one, and else in all. */
export async function searchFrom(core: Core, query: string, file: string | undefined): Promise<Reason[]> {
  const project = file === undefined ? undefined : projectAt(core, file);
  const { results } = await call(core, 'search', { query, project: project?.id, limit: LISTED, typing: true });
  return results.map((memory: Memory) => {
    const reason = toReason(memory, project?.remote ?? null, query);
    return project ? reason : { ...reason, origin: `${memory.project} · ${reason.origin}` };
  });
}

/** Saves a note on some lines, and gives what to tell the user. */
export async function remember(
  core: Core,
  { file, text: unsaved }: Text,
  { line, lastLine = line, text }: Omit<EditorCommands['continuum.remember'], 'uri'>,
): Promise<string> {
  const project = findProject(core, file)?.id ?? file;
  const { sharedWith = [] } = await call(core, 'add', { project, text, file: `${file}:${line}-${lastLine}`, unsaved });
  return `Remembered. ${describeSharing(sharedWith) ?? ''}`.trim();
}

/** Tracks a repository and reads it. The vectors are left to the app, or to the next `index`. */
export async function trackAndRead(core: Core, folder: string): Promise<void> {
  const { projects } = await call(core, 'track', { paths: [folder] });
  for (const { path } of projects) await call(core, 'index', { project: path, vectors: false });
}
