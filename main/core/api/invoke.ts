import type * as z from 'zod';
import type { Operation } from '../../../shared/contract/operation.ts';
import { ContinuumError } from '../../../shared/errors.ts';
import { Refusal } from '../../../shared/refusal.ts';
import type { Core } from '../base/core/core.ts';
import { explainStoreError, isUnwritable } from '../base/store/errors.ts';
import { checkSchema, flushStore } from '../base/store/open.ts';
import { settle, whileReading } from './settle.ts';

function authorise({ caller }: Core, name: string, { access, scoped }: Operation): void {
  if (!caller) return;
  const refuse = (why: string): never => {
    throw new ContinuumError('forbidden', `"${caller.name}" may not call ${name}: ${why}.`);
  };
  if (access === 'owner') refuse('only the owner may');
  if (access === 'write' && caller.readOnly) refuse('it is read-only');
  if (caller.projects && !scoped) refuse('it is limited to some projects');
}

/** Checks the caller and the input, then runs the handler. Unlike `call`, it does not load the whole contract. */
export async function invoke<I extends z.ZodType, T>(
  core: Core,
  name: string,
  operation: Operation<I>,
  input: z.input<I>,
  handler: (core: Core, input: z.output<I>) => T | Promise<T>,
): Promise<T> {
  authorise(core, name, operation);
  const parsed = operation.input.safeParse(input ?? {});
  if (!parsed.success) throw new Refusal(parsed.error, operation.input, input ?? {});
  try {
    checkSchema(core.store);
    if (operation.access === 'read' || operation.readsOnly)
      return await whileReading(core, (on) => handler(on, parsed.data));
    await settle(core);
    const result = await handler(core, parsed.data);
    // A write that was acknowledged must survive a power cut.
    flushStore(core.store);
    return result;
  } catch (error) {
    if (core.store.unwritable && isUnwritable(error)) throw core.store.unwritable;
    throw explainStoreError(error, core.paths.database);
  }
}
