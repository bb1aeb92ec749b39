import type { journalOperations } from '../../../../shared/contract/journal.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { eventsOf } from '../../base/log/events.ts';
import { derivedId, randomId } from '../../base/log/ids.ts';
import { record } from '../../base/log/record.ts';
import { requireSafe } from '../../records/gate/safety.ts';
import { projectForNote, projectScope } from '../../records/projects/resolve.ts';
import { redact } from '../../text/redact.ts';
import type { JournalRecord } from './projection.ts';
import { journalChain, journalEntries, requireEntry } from './read.ts';

export const journalHandlers: Handlers<typeof journalOperations> = {
  journalWrite(core, { text, project: named, causedBy, operationId }) {
    const { store, caller } = core;
    requireSafe(text);
    return store.write(() => {
      const cause = causedBy && eventsOf(store, requireEntry(core, causedBy).id)[0];
      const project = named ? projectForNote(core, named).id : cause ? cause.project : '';
      if (!project && caller?.projects) {
        throw new ContinuumError('invalid-input', `"${caller.name}" is limited to some projects.`, 'Name one of them.');
      }
      const id = operationId ? derivedId('j', project, operationId) : randomId('j');
      const payload: JournalRecord = {
        author: caller?.name ?? core.env.USER ?? core.env.USERNAME ?? 'me',
        by: caller ? 'agent' : 'person',
        text: redact(text),
        causedBy: causedBy ?? null,
      };
      if (eventsOf(store, id).length === 0) record(core, { type: 'journal.written', subject: id, project, payload });
      return requireEntry(core, id);
    });
  },

  journal: (core, { query, project, limit }) => ({
    entries: journalEntries(core.store, { projects: projectScope(core, project), query, limit }),
  }),

  journalChain: (core, { id }) => ({ entries: journalChain(core, id) }),
};
