import type { Core } from '../core.ts';

/** Finishes what the data folder still owes before it is used. */
export async function settle(_core: Core): Promise<void> {}
