import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** Someone called `owner` maintains the project, and a name that ends in `[bot]` is a bot's. */
export interface Said {
  by: string;
  body: string;
  at?: string;
}

export interface FakeIssue extends Said {
  number: number;
  title: string;
  comments?: Said[];
  updated?: string;
}

export interface FakePull extends FakeIssue {
  state: 'open' | 'merged' | 'closed';
  closedBy?: string;
  mergedBy?: string;
  landing?: string;
  commits?: { id: string; title: string; date: string }[];
  reviews?: Said[];
  threads?: { path: string; line: number; code?: string; posts: Said[] }[];
  issues?: FakeIssue[];
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

export interface Asked {
  url: URL;
  headers: IncomingMessage['headers'];
  body: string;
  status?: number;
}

export const LONG_AGO = '2025-01-01T00:00:00Z';
export const updatedAt = ({ updated, number }: FakeIssue) =>
  updated ?? new Date(Date.parse(LONG_AGO) + number * 60_000).toISOString();
export const newestFirst = <T extends FakeIssue>(items: readonly T[]) =>
  items
    .map((item) => [Date.parse(updatedAt(item)), item] as const)
    .sort(([a], [b]) => b - a)
    .map(([, item]) => item);

/** A server on loopback that keeps what it was asked. `intercept` answers in its place when it returns something. */
export async function serve(answer: (asked: Asked) => Answer | Promise<Answer>) {
  const requests: Asked[] = [];
  const server = createServer(async (request, response) => {
    const asked: Asked = {
      url: new URL(request.url ?? '', self.url),
      headers: request.headers,
      body: await text(request),
    };
    requests.push(asked);
    const { status = 200, headers, body } = self.intercept?.(asked) ?? (await answer(asked));
    const json = JSON.stringify(body ?? {});
    const etag = `W/"${hash('sha1', json)}"`;
    asked.status = status === 200 && request.headers['if-none-match'] === etag ? 304 : status;
    response.writeHead(asked.status, {
      'content-type': 'application/json',
      ...(request.method === 'GET' && { etag }),
      ...headers,
    });
    response.end(asked.status === 304 ? undefined : json);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const self = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    intercept: undefined as ((asked: Asked) => Answer | undefined) | undefined,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return self;
}

/** Pages of two, whatever was asked for, as a forge may give fewer. */
export function paged(
  { url }: Asked,
  items: readonly unknown[],
  next: (page: number) => Record<string, string>,
): Answer {
  const page = Number(url.searchParams.get('page') ?? 1);
  return { body: items.slice(page * 2 - 2, page * 2), headers: page * 2 < items.length ? next(page + 1) : {} };
}
