import type { Core } from '../core.ts';
import type { OpenCheckout } from '../projects/checkouts.ts';

export async function evolve(_core: Core, _checkout: OpenCheckout, _signal?: AbortSignal): Promise<void> {}
