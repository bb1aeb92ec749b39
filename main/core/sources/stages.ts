import type { Core } from '../core.ts';
import type { OpenCheckout } from '../projects/checkouts.ts';

export async function readProjectSources(_core: Core, _checkout: OpenCheckout, _signal?: AbortSignal): Promise<void> {}

export async function readOtherSources(_core: Core): Promise<void> {}
