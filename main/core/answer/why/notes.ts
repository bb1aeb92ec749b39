import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import type { Range } from '../../base/git/blame.ts';
import type { Repository } from '../../base/git/repository.ts';
import { runGit } from '../../base/git/run.ts';
import type { NotePlace } from '../../learn/notes/add.ts';
import { anchorOf, findAnchor, type Anchored } from '../../learn/notes/anchor.ts';
import { selectMemories } from '../../records/memories/query.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { isIgnored } from '../../records/projects/ignore.ts';
import { absolutePath } from '../../records/projects/resolve.ts';
import type { Found } from './found.ts';
import { locate, parseRange, readWorkingLines, withinFile, type Located } from './locate.ts';

const spell = (first: number, last: number): string => (last > first ? `${first}-${last}` : `${first}`);

/** Takes `FILE[:LINE[-LINE]]` as the user sees it now, committed or not. `unsaved` is the file as an editor has it. */
export async function placeOfNote(
  core: Core,
  projectName: string,
  given: string,
  unsaved?: string,
): Promise<NotePlace> {
  const isName = existsSync(absolutePath(core, given));
  const [, file = given, lines] = (!isName && /^(.+?):(\d+(?:[-,]\d+)?)(?::\d+)?$/.exec(given)) || [];
  const { project, repository, path } = await locate(core, file, projectName);
  if (!repository) {
    const remedy = 'Track its repository with "continuum track PATH", or save the note without a file.';
    throw new ContinuumError('not-found', `${project.name} has no repository on this computer.`, remedy);
  }
  if (!path || !existsSync(join(repository.dir, path))) {
    throw new ContinuumError(
      'not-found',
      `${project.name} has no file ${path || file}.`,
      'Give FILE, FILE:LINE or FILE:LINE-LINE.',
    );
  }
  if (lines === undefined) return { files: [path] };
  const ignored = isIgnored(core, project.id, path);
  const text = ignored ? undefined : readWorkingLines(repository, path, unsaved);
  if (!text) {
    const cause = ignored ? 'it matches "ignore"' : 'it is a folder, or too large';
    throw new ContinuumError('invalid-input', `The lines of ${path} are not read: ${cause}.`, 'Give it without lines.');
  }
  const [first, last] = withinFile(path, text, parseRange(lines));
  return { files: [path], lines: spell(first, last), anchor: anchorOf(text, [first, last]) };
}

function findIn({ source: { anchor, lines } }: StoredMemory, text: readonly string[]): Anchored | undefined {
  return anchor && lines && /^[1-9]\d*(?:-\d+)?$/.test(lines) ? findAnchor(anchor, parseRange(lines), text) : undefined;
}

async function formerNames(repository: Repository, path: string): Promise<string[]> {
  const args = ['log', '--follow', '--name-only', '--format=', '-z', '--', `:(literal)${path}`];
  return (await runGit(repository, args, { allow: [128] }).catch(() => '')).split('\0');
}

type Notes = { onLines: Found[]; onFile: Found[] };

const fileOf = ({ source }: StoredMemory): string => source.files[0] ?? '';

export function notesOnCode({ store }: Core, project: string): StoredMemory[] {
  return selectMemories(store, { projects: [project], source: ['manual'], status: 'active' }).filter(
    ({ source }) => source.files.length > 0 && !source.commit,
  );
}

/** The names under which some notes may know a file. git is asked only if one of their files is gone. */
export async function namesAmong(
  notes: readonly StoredMemory[],
  { repository, path }: Required<Located>,
): Promise<Set<string>> {
  const isAnyGone = notes.some((note) => !existsSync(join(repository.dir, fileOf(note))));
  return new Set([path, ...(isAnyGone ? await formerNames(repository, path) : [])]);
}

/** The notes on some lines of the working file, wherever those were at the time, and then those on all of the file. */
export async function notesOn(
  core: Core,
  located: Required<Located>,
  text: readonly string[],
  asked: readonly Range[] | 'whole',
): Promise<Notes> {
  const notes = notesOnCode(core, located.project.id);
  return placeNotes(notes, { ...located, names: await namesAmong(notes, located) }, text, asked);
}

/** It starts no process. */
export function placeNotes(
  notes: readonly StoredMemory[],
  { repository, path, names }: Required<Located> & { readonly names: ReadonlySet<string> },
  text: readonly string[],
  asked: readonly Range[] | 'whole',
): Notes {
  const [onLines, onFile]: [Found[], Found[]] = [[], []];
  for (const memory of notes) {
    const found: Found = { memory, relation: 'wrote', role: 'noted' };
    const isHere = names.has(fileOf(memory)) || path.startsWith(`${fileOf(memory)}/`);
    const place = findIn(memory, text);
    // A copy of the lines does not take their note, but a move to another file does.
    const hasMoved =
      !isHere && place?.sure && !findIn(memory, readWorkingLines(repository, fileOf(memory)) ?? [])?.sure;
    if (place && (isHere || hasMoved)) {
      const [first, last] = place.range;
      if (asked !== 'whole' && !asked.some(([from, to]) => from <= last && to >= first)) continue;
      const source = { ...memory.source, files: [path], lines: spell(first, last) };
      onLines.push({ ...found, memory: { ...memory, source } });
    } else if (isHere && !memory.source.anchor)
      onFile.push({ ...found, detail: `It is about all of ${fileOf(memory)}.` });
    else if (isHere && asked === 'whole') onFile.push({ ...found, detail: 'The lines that it was about are gone.' });
  }
  return { onLines, onFile };
}
