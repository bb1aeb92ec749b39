import type { Core } from '../core/core.ts';

export interface HttpOptions {
  /** Whether to announce a one-time link that signs a browser in. */
  readonly signInLink: boolean;
}

export async function serveHttp(_core: Core, _options: HttpOptions): Promise<{ stop(): Promise<void> }> {
  return { stop: async () => undefined };
}
