import { ContinuumError } from '../../../../shared/errors.ts';
import { localDate } from '../../../../shared/format.ts';
import type { Kind, Source } from '../../../../shared/memory.ts';
import type { Core } from '../../base/core/core.ts';
import { derivedId, randomId } from '../../base/log/ids.ts';
import { admit } from '../../records/gate/gate.ts';
import { refuseIfPassage } from '../../records/memories/passages.ts';
import { requireMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import { stateSupersession } from '../../records/memories/supersede.ts';
import { PRIVATE } from '../../records/memories/visibility.ts';
import { projectForNote } from '../../records/projects/resolve.ts';
import { redact } from '../../text/redact.ts';
import { relateLesson } from '../evolution/lessons.ts';
import { describeNote } from '../extract/note.ts';
import { forbids } from './prohibition.ts';

export interface Note {
  readonly project: string;
  readonly text: string;
  readonly kind?: Kind;
  readonly supersedes?: string;
  readonly operationId?: string;
  readonly private?: boolean;
}

/** The code that a note is about. */
export type NotePlace = Pick<Source, 'files' | 'lines' | 'anchor'>;

/** Saves what a person or an agent wrote. */
export function addNote(core: Core, note: Note, place?: NotePlace): StoredMemory {
  const text = redact(note.text);
  const saved = core.store.write(() => {
    const project = projectForNote(core, note.project).id;
    const older = note.supersedes ? requireMemory(core, note.supersedes) : undefined;
    if (older) refuseIfPassage(older);
    const id = note.operationId ? derivedId('m', project, 'operation', note.operationId) : randomId('m');
    const described = describeNote(text);
    // An account of what was tried says more than the ban that it ends with.
    const kind = described.kind !== 'rejected' && forbids(text) ? 'constraint' : described.kind;
    // A correction is about the same code.
    const {
      files = [],
      lines,
      anchor,
    } = place ?? (older?.source.type === 'manual' && older.project === project ? older.source : {});
    const verdict = admit(core, {
      id,
      project,
      record: {
        ...described,
        kind: note.kind ?? kind,
        text,
        date: localDate(core.now()),
        source: { type: 'manual', files, lines, anchor, quote: text, author: core.caller?.name },
        confidence: 1,
        origin: core.caller ? 'agent' : 'user',
        ...((note.private ?? older?.private) && PRIVATE),
      },
    });
    if (verdict.outcome === 'refused') return verdict;
    const memory = requireMemory(core, verdict.outcome === 'known' ? verdict.memory.id : id);
    if (!older) relateLesson(core, memory);
    else if (older.id !== memory.id) stateSupersession(core, older, memory);
    return memory;
  });
  if (!('outcome' in saved)) return saved;
  // Thrown only now, or the note that the gate holds would be rolled back.
  const remedy = saved.rule === 'forgotten' ? undefined : 'It waits in "continuum review".';
  throw new ContinuumError('invalid-input', `Not saved: ${saved.reason}`, remedy);
}
