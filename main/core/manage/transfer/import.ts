import { statSync } from 'node:fs';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Input, Output } from '../../../../shared/contract/index.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { localDate } from '../../../../shared/format.ts';
import type { Core } from '../../base/core/core.ts';
import { derivedId } from '../../base/log/ids.ts';
import type { PortableEvent } from '../../base/log/portable.ts';
import { describeNote } from '../../learn/extract/note.ts';
import { admit } from '../../records/gate/gate.ts';
import { countMemories } from '../../records/memories/query.ts';
import { changeMemory } from '../../records/memories/write.ts';
import { absolutePath, findProject } from '../../records/projects/resolve.ts';
import { redact } from '../../text/redact.ts';
import { purgeErasedBytes } from '../forget/purge.ts';
import { isSweepDue } from '../forget/sweep-due.ts';
import { sweep } from '../forget/sweep.ts';
import { fileStart, isCheckpoint } from './files.ts';
import { readEntries, type ImportedNote } from './import-entries.ts';
import { readLegacyDatabase } from './legacy-folder.ts';
import { importLegacyRows, projectNamed, type Imported, type LegacyRow } from './legacy.ts';
import { reconcileProjects } from './reconcile.ts';
import { takeEvents } from './take-events.ts';

const BATCH_SIZE = 500;
const OWN_ID = /^m_[0-9a-z]{12}$/;

/** Importing the same note again adds nothing. */
function importNote(core: Core, note: ImportedNote): Imported['refused'] {
  const project = projectNamed(core, note.project);
  const text = redact(note.text.normalize());
  const id = OWN_ID.test(String(note.id))
    ? String(note.id)
    : derivedId('m', 'import', note.project.toLowerCase(), text);
  const described = describeNote(text);
  const verdict = admit(core, {
    id,
    project,
    record: {
      ...described,
      kind: note.kind ?? described.kind,
      text,
      date: note.date ?? localDate(core.now()),
      source: note.source ?? { type: 'import', files: [], quote: text },
      tags: note.tags ?? described.tags,
      sentiment: note.sentiment ?? described.sentiment,
      confidence: note.confidence ?? 1,
      origin: 'import',
    },
  });
  if (verdict.outcome === 'refused') return [{ text, reason: verdict.reason }];
  const [status, pinned] = [note.status ?? 'active', note.pinned ?? false];
  if (verdict.outcome === 'added' && (status !== 'active' || pinned)) {
    const supersededBy = OWN_ID.exec(note.supersededBy ?? '')?.[0] ?? null;
    changeMemory(core, { id, project }, 'imported', { status, pinned, supersededBy });
  }
  return [];
}

async function importEntries(core: Core, path: string, project?: string): Promise<Omit<Output<'import'>, 'added'>> {
  // The whole file is read once first, so that a mistake on its last line leaves the store as it was.
  const rows: LegacyRow[] = [];
  for (const entry of readEntries(path, project)) if (entry.type === 'legacy') rows.push(entry.row);
  const result = { events: 0, refused: importLegacyRows(core, rows).refused };
  const [events, notes]: [PortableEvent[], ImportedNote[]] = [[], []];
  const flush = (): void =>
    core.store.write(() => {
      result.events += takeEvents(core, events.splice(0)).fresh;
      for (const note of notes.splice(0)) result.refused.push(...importNote(core, note));
    });
  for (const entry of readEntries(path, project)) {
    if (entry.type === 'event') events.push(entry.event);
    if (entry.type === 'note') notes.push(entry.note);
    if (events.length + notes.length < BATCH_SIZE) continue;
    flush();
    await yieldToEvents();
  }
  flush();
  if (isSweepDue(core)) sweep(core);
  reconcileProjects(core);
  purgeErasedBytes(core.store);
  return result;
}

export async function importFile(core: Core, input: Input<'import'>): Promise<Output<'import'>> {
  const given = absolutePath(core, input.file);
  // A data folder of 0.1 stands for its database.
  const inside = absolutePath(core, `${given}/memories.db`);
  const isFolder = statSync(given, { throwIfNoEntry: false })?.isDirectory();
  const path = isFolder && statSync(inside, { throwIfNoEntry: false }) ? inside : given;
  if (path.startsWith(absolutePath(core, core.paths.database))) {
    throw new ContinuumError('invalid-input', `${path} is the store itself.`, 'Name an export.');
  }
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new ContinuumError('invalid-input', `${path} is not an ordinary file.`, 'Name a file.');
  }
  if (isCheckpoint(path)) {
    throw new ContinuumError(
      'invalid-input',
      `${path} is compressed or encrypted.`,
      'A checkpoint is read by "continuum restore".',
    );
  }
  if (fileStart(path).startsWith('SQLite format 3')) {
    return { events: 0, ...importLegacyRows(core, readLegacyDatabase(core.paths.home, path)) };
  }
  const before = countMemories(core.store, { projects: null });
  const project = input.project && (findProject(core, input.project)?.name ?? input.project);
  const result = await importEntries(core, path, project);
  return { added: Math.max(countMemories(core.store, { projects: null }) - before, 0), ...result };
}
