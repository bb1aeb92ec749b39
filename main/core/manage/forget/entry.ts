import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { record } from '../../base/log/record.ts';
import { eraseCopies, passagesOf } from '../../records/memories/erase.ts';

/** Erases a journal entry. Those that it led to stay. */
export function forgetEntry(core: Core, id: string, project: string): void {
  core.store.write(() => {
    const versions = eventsOf(core.store, id).map(({ payload }) => JSON.parse(payload ?? '{}') as { text?: string });
    record(core, { type: 'journal.forgotten', subject: id, project, payload: {} });
    eraseCopies(core, id, passagesOf(versions));
  });
}
