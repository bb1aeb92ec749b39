import { dirname } from 'node:path';
import type { Input, Output } from '../../../../shared/contract/index.ts';
import { day, shortCommit } from '../../../../shared/format.ts';
import { KINDS } from '../../../../shared/memory.ts';
import { writePieces } from '../../../system/files.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { allEvents, formatEvent } from '../../base/log/portable.ts';
import { countEventsByProject, eventsOfType } from '../../base/log/read.ts';
import { explainDiskError } from '../../base/store/errors.ts';
import type { Store } from '../../base/store/store.ts';
import { countMemories, selectMemories } from '../../records/memories/query.ts';
import type { MemoryState } from '../../records/memories/state.ts';
import { reaches } from '../../records/memories/visibility.ts';
import { canonicalProject, listProjects, type Project } from '../../records/projects/project.ts';
import { requireProject } from '../../records/projects/resolve.ts';
import { escapeMarkdown } from '../../text/escape-markdown.ts';
import { fileStart, noteOutput, outputPath } from './files.ts';
import { onlyErases, withheldSubjects } from './withheld.ts';

export const EXPORT_FORMAT = 1;
const PIECE_LENGTH = 1 << 16;

function* eventLines(store: Store, project: Project | undefined): Generator<string> {
  const chosen = (id: string): boolean => !project || canonicalProject(store, id) === project.id;
  const counts = new Map([...countEventsByProject(store)].filter(([id]) => chosen(id)));
  // What was moved to another project left its edits behind in this one's log.
  const moved = project ? eventsOfType(store, 'memory.moved').flatMap(({ subject }) => eventsOf(store, subject)) : [];
  const withheld = [...withheldSubjects(store)].flatMap((subject) => eventsOf(store, subject));
  const omitted = [...moved, ...withheld.filter((event) => !onlyErases(event))];
  const staying = new Set(omitted.flatMap((event) => (counts.has(event.project) ? event.no : [])));
  const events = [...counts.values()].reduce((sum, n) => sum + n, 0) - staying.size;
  yield JSON.stringify({ continuum: 'export', format: EXPORT_FORMAT, events });
  for (const event of allEvents(store)) {
    if (counts.has(event.project) && !staying.has(event.no)) yield formatEvent(event);
  }
}

function memoryItem(memory: MemoryState): string {
  const { source, status, supersededBy, tags } = memory;
  const facts = [
    day(memory.date),
    source.commit && `commit ${shortCommit(source.commit)}`,
    source.path,
    source.author,
    supersededBy ? `superseded by ${supersededBy}` : status !== 'active' && status,
    memory.pinned && 'pinned',
    tags.join(', '),
    memory.id,
  ];
  return `- ${escapeMarkdown(memory.text)}\n  (${escapeMarkdown(facts.filter(Boolean).join(' · '))})`;
}

function* markdownLines(store: Store, only: Project | undefined): Generator<string> {
  yield '# Continuum memories';
  for (const project of only ? [only] : listProjects(store)) {
    const memories = selectMemories(store, { projects: [project.id] }).filter((memory) => reaches(memory, 'owner'));
    if (memories.length > 0) yield `\n## ${escapeMarkdown(project.name)}`;
    for (const kind of KINDS) {
      const alike = memories.filter((memory) => memory.kind === kind);
      if (alike.length > 0) yield `\n### ${kind}\n`;
      for (const memory of alike) yield memoryItem(memory);
    }
  }
}

function* pieces(lines: Iterable<string>): Generator<string> {
  let piece = '';
  for (const line of lines) {
    piece += `${line}\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

type Selection = Pick<Input<'export'>, 'format' | 'project'>;

/** Hands an export to `write`, as of one moment. Returns how many memories it has. */
export function streamExport(core: Core, selection: Selection, write: (text: Iterable<string>) => void): number {
  const { store } = core;
  const project = selection.project === undefined ? undefined : requireProject(core, selection.project);
  return store.db.transaction(() => {
    write(pieces((selection.format === 'markdown' ? markdownLines : eventLines)(store, project)));
    const projects = project ? [project.id] : null;
    const staying = selectMemories(store, { projects, ids: [...withheldSubjects(store)] });
    return countMemories(store, { projects }) - staying.length;
  })();
}

function isExport(path: string): boolean {
  return /^(?:\{"continuum":"export",|# Continuum memories\r?\n(?:\r?\n## |$))/.test(fileStart(path));
}

export function exportToFile(core: Core, { file, force, project, ...input }: Input<'export'>): Output<'export'> {
  const format = input.format ?? (/\.(md|markdown)$/i.test(file) ? 'markdown' : 'jsonl');
  const defaultName = `continuum.${format === 'markdown' ? 'md' : 'jsonl'}`;
  const path = outputPath(core, { file, force }, { name: 'an export', defaultName, recognises: isExport });
  let memories: number;
  try {
    memories = streamExport(core, { format, project }, (text) => writePieces(path, text));
  } catch (error) {
    throw explainDiskError(error, dirname(path));
  }
  noteOutput(core, path);
  return { path, format, memories };
}
