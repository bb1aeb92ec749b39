import type { Core } from '../../base/core/core.ts';
import { record } from '../../base/log/record.ts';
import { refuseIfPassage } from './passages.ts';
import type { MemoryPatch, MemoryPayloads, MemoryState } from './state.ts';

export function recordMemoryEvent<T extends keyof MemoryPayloads>(
  core: Core,
  memory: Pick<MemoryState, 'id' | 'project'>,
  type: T,
  payload: MemoryPayloads[T],
): void {
  if (type !== 'memory.forgotten') refuseIfPassage(memory);
  record(core, { type, subject: memory.id, project: memory.project, payload });
}

/** Changes a memory. `action` and `note` are what its history shows. Text must have been redacted. */
export function changeMemory(
  core: Core,
  memory: Pick<MemoryState, 'id' | 'project'>,
  action: string,
  patch: MemoryPatch,
  note?: string,
): void {
  recordMemoryEvent(core, memory, 'memory.changed', { action, patch, note, by: core.caller?.name });
}
