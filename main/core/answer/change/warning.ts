import { ContinuumError } from '../../../../shared/errors.ts';
import type { Core } from '../../base/core/core.ts';
import { eventsOf } from '../../base/log/events.ts';
import { derivedId } from '../../base/log/ids.ts';
import { record } from '../../base/log/record.ts';
import type { Store } from '../../base/store/store.ts';
import { carrying, reasonsOnForge } from '../../records/memories/discussion.ts';
import { requireMemory } from '../../records/memories/read.ts';
import type { StoredMemory } from '../../records/memories/state.ts';
import type { Place } from './lines.ts';

export interface Warning {
  readonly memory: StoredMemory;
  readonly why: string;
  readonly place?: Place;
}

/** In a team that squashes, the commit alone says nothing. */
export const withWholeReason = (store: Store, warning: Warning): Warning => ({
  ...warning,
  memory: carrying(warning.memory, reasonsOnForge(store, warning.memory, warning.place?.path)),
});

/** A warning is one memory's, about one file or one plan. So dismissing it leaves the memory to warn elsewhere. */
export const warningId = ({ memory, place }: Warning, plan = ''): string =>
  `${memory.id}:${derivedId('w', place?.path ?? plan).slice(2, 8)}`;

interface Dismissal {
  readonly warning: string;
  readonly dismissed: boolean;
}

const subjectOf = (memory: string): string => derivedId('w', memory);

/** The ids of a memory's warnings that the user has dismissed. */
export function dismissalsOf(store: Store, memory: string): string[] {
  const verdicts = eventsOf(store, subjectOf(memory)).map(
    ({ payload }) => JSON.parse(payload ?? '{}') as Partial<Dismissal>,
  );
  const last = new Map(verdicts.map(({ warning = '', dismissed }) => [warning, dismissed]));
  return [...last].flatMap(([warning, dismissed]) => (dismissed ? warning : []));
}

export function dismissWarning(core: Core, dismissal: Dismissal): Dismissal {
  const id = /^(m_\w+):\w{6}$/.exec(dismissal.warning)?.[1];
  if (!id)
    throw new ContinuumError(
      'invalid-input',
      `"${dismissal.warning}" is not the id of a warning.`,
      'A check prints it under each one.',
    );
  const { project } = requireMemory(core, id);
  record(core, { type: 'warning.dismissed', subject: subjectOf(id), project, payload: dismissal });
  return dismissal;
}
