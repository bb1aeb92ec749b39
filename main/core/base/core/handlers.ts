import type * as z from 'zod';
import type { Operation } from '../../../../shared/contract/operation.ts';
import type { Core } from './core.ts';

/** One function for each operation of a contract: a missing or mistyped one fails to compile. */
export type Handlers<C extends Record<string, Operation>> = {
  readonly [N in keyof C]: (
    core: Core,
    input: z.output<C[N]['input']>,
  ) => z.output<C[N]['output']> | Promise<z.output<C[N]['output']>>;
};
