import type { dayOperations } from '../../../../shared/contract/day.ts';
import type { Output } from '../../../../shared/contract/index.ts';
import { isInFlow, readDay } from '../../answer/day/clock.ts';
import { comebackOf } from '../../answer/day/comeback.ts';
import type { Core } from '../../base/core/core.ts';
import type { Handlers } from '../../base/core/handlers.ts';
import { present } from '../../records/memories/present.ts';
import { projectScope } from '../../records/projects/resolve.ts';

export function day(core: Core, { project }: { readonly project?: string }): Output<'day'> {
  const today = readDay(core);
  const { enabled, learned, hours, breakMinutes, gap } = today;
  const comeback = comebackOf(core, today, projectScope(core, project));
  return {
    clock: { enabled, learned, hours, breakMinutes, gap },
    comeback: comeback && { ...comeback, memories: comeback.memories.map((memory) => present(core.store, memory)) },
    inFlow: isInFlow(today),
  };
}

export const handlers: Handlers<typeof dayOperations> = { day };
