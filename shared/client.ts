import type { Input, OperationName, Output } from './contract/index.ts';
import { ContinuumError, type Failure } from './errors.ts';
import type { Notice } from './notices.ts';

export type { Memory, MemoryDetail } from './memory.ts';
export type { Input, Notice, OperationName, Output };

export interface ClientOptions {
  /** By default, `http://127.0.0.1:3100`. */
  readonly url?: string;
  /** Not needed in a page that Continuum serves, once it is signed in. */
  readonly token?: string;
}

export interface CallOptions {
  /** A write that is repeated with the same id happens once. */
  readonly operationId?: string;
  readonly signal?: AbortSignal;
}

export interface Client {
  call<N extends OperationName>(name: N, input: Input<N>, options?: CallOptions): Promise<Output<N>>;
  health(): Promise<{ ok: boolean; version: string; projects?: number; memories?: number }>;
  /** Progress, new commits and changes, until the signal aborts or the server stops. */
  notices(signal?: AbortSignal): AsyncIterable<Notice>;
}

export class ClientError extends ContinuumError {
  /** The HTTP status; 0 when the server was not reached. */
  readonly status: number;

  constructor(status: number, { code, message, remedy }: Failure) {
    super(code, message, remedy);
    this.status = status;
  }
}

export function createClient({ url = 'http://127.0.0.1:3100', token }: ClientOptions = {}): Client {
  async function request(path: string, body?: unknown, { operationId, signal }: CallOptions = {}): Promise<Response> {
    const response = await fetch(new URL(path, url), {
      signal,
      method: body ? 'POST' : 'GET',
      body: body ? JSON.stringify({ operationId, ...body }) : undefined,
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token.trim()}` }) },
    }).catch((error: unknown) => {
      if (signal?.aborted) throw error;
      const remedy = 'Open the app, or run "continuum start".';
      throw new ClientError(0, { code: 'unavailable', message: `Continuum does not answer at ${url}.`, remedy });
    });
    if (response.ok) return response;
    const { error } = (await response.json().catch(() => ({}))) as { error?: Failure };
    throw new ClientError(
      response.status,
      error ?? { code: 'internal', message: `${url} answered ${response.status}.` },
    );
  }

  return {
    call: async (name, input, options) => (await request(`/v1/${name}`, input ?? {}, options)).json() as never,
    health: async () => (await request('/health')).json() as never,
    async *notices(signal) {
      const { body } = await request('/v1/notices', undefined, { signal });
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      let unread = '';
      try {
        for (;;) {
          const text = (await reader?.read().catch(() => undefined))?.value;
          if (text === undefined) return;
          const events = (unread + text).split('\n\n');
          unread = events.pop() ?? '';
          for (const event of events) yield JSON.parse(event.slice('data:'.length)) as Notice;
        }
      } finally {
        await reader?.cancel().catch(() => undefined);
      }
    },
  };
}
