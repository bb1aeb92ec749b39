import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod';
import { ContinuumError, systemCode } from '../../../../shared/errors.ts';
import { localDate } from '../../../../shared/format.ts';
import { VERSION } from '../../../../shared/version.ts';
import { proxyAgent } from '../../../system/network.ts';
import type { Core } from '../../base/core/core.ts';

export interface Credential {
  /** The value of the Authorization header. */
  readonly header: string;
  /** Where it came from, in words. */
  readonly from: string;
}

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: unknown;
}

export interface Connection {
  readonly host: string;
  readonly signedIn: boolean;
  /** Waits out short rate limits. Throws for a long one, for a refused token and where there is no answer. */
  send(url: string, options?: { json?: object; etag?: string }): Promise<Reply>;
  /** The forge's own clock at its last reply. */
  time(): number;
  close(): void;
}

export class RateLimit extends ContinuumError {
  readonly until: number;

  constructor(host: string, until: number, signedIn: boolean) {
    const remedy = `Reading goes on after ${localDate(until).slice(0, 16).replace('T', ' ')}.`;
    super('unavailable', `The rate limit of ${host} is reached.`, signedIn ? remedy : `${remedy} A token raises it.`);
    this.until = until;
  }
}

const TIMEOUT_MS = 60_000;
const REPLY_BYTES = 64 * 2 ** 20;
/** GitHub asks for a minute's rest after a secondary limit that names no time. No longer wait is sat out. */
const REST_MS = 60_000;
const ATTEMPTS = 5;
/** This share of a rate limit is left for the user's other tools. */
const RESERVE = 0.05;

const header = ({ headers }: Reply, name: string): number =>
  Number(headers[`x-ratelimit-${name}`] ?? headers[`ratelimit-${name}`] ?? NaN);

/** For how long a reply says to stay away, if it is a refusal for asking too much. */
function refusalWait(reply: Reply, now: number): number | undefined {
  const { message = '', errors } = (reply.body ?? {}) as { message?: unknown; errors?: unknown };
  const saysSo = /rate.?limit|abuse/i.test(JSON.stringify([message, errors]));
  const after = reply.headers['retry-after'];
  const isSpent = header(reply, 'remaining') === 0;
  if (!saysSo && reply.status !== 429 && !([403, 503].includes(reply.status) && (after ?? isSpent))) return undefined;
  const until = after ? now + Number(after) * 1000 || Date.parse(after) : isSpent && header(reply, 'reset') * 1000;
  return until ? Math.max(until - now, 1000) : REST_MS;
}

async function readReply(response: IncomingMessage): Promise<Reply> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > REPLY_BYTES) throw Object.assign(new Error(), { code: 'a reply of over 64 MB' });
    chunks.push(chunk);
  }
  const reply = { status: response.statusCode ?? 0, headers: response.headers };
  try {
    return { ...reply, body: JSON.parse(Buffer.concat(chunks).toString()) };
  } catch {
    return { ...reply, body: undefined };
  }
}

/** Speaks to one origin and to no other, whatever a redirect or a link to the next page says. */
export async function connect(
  core: Pick<Core, 'env' | 'now'>,
  api: string,
  credential?: Credential,
  signal?: AbortSignal,
): Promise<Connection> {
  const { origin, host, protocol } = new URL(api);
  const { request } = await (protocol === 'https:' ? import('node:https') : import('node:http'));
  const agent = await proxyAgent(api, core.env);
  const signedIn = credential !== undefined;
  let [clock, restUntil] = [core.now(), 0];

  const exchange = async (url: URL, json?: object, etag?: string): Promise<Reply> => {
    const headers = {
      accept: 'application/json',
      'user-agent': `Continuum/${VERSION}`,
      ...(credential && { authorization: credential.header }),
      ...(json && { 'content-type': 'application/json' }),
      ...(etag && { 'if-none-match': etag }),
    };
    const limit = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]);
    try {
      return await readReply(
        await new Promise<IncomingMessage>((resolve, reject) => {
          request(url, { method: json ? 'POST' : 'GET', headers, agent, signal: limit }, resolve)
            .on('error', reject)
            .end(json && JSON.stringify(json));
        }),
      );
    } catch (error) {
      signal?.throwIfAborted();
      const cause = (limit.aborted ? '' : systemCode(error)) || 'no answer';
      throw new ContinuumError('unavailable', `${host} cannot be reached (${cause}).`, 'It is tried again later.');
    }
  };

  const send: Connection['send'] = async (address, { json, etag } = {}) => {
    let url = new URL(address);
    for (let attempt = 1; ; attempt++) {
      if (url.origin !== origin || attempt > ATTEMPTS) {
        const cause = `${host} sends its readers ${url.origin === origin ? 'round in circles' : `on to ${url.origin}`}.`;
        throw new ContinuumError('unavailable', cause, 'If it moved, give its address to "continuum forge add --url".');
      }
      const rest = restUntil - core.now();
      if (rest > REST_MS) throw new RateLimit(host, restUntil, signedIn);
      if (rest > 0) await sleep(rest, undefined, { signal });
      const reply = await exchange(url, json, etag);
      clock = Date.parse(reply.headers.date ?? '') || core.now();
      const wait = refusalWait(reply, clock);
      const isLow = header(reply, 'remaining') <= header(reply, 'limit') * RESERVE;
      restUntil = core.now() + (wait ?? ((isLow && header(reply, 'reset') * 1000 - clock) || 0));
      if (wait !== undefined && attempt >= 3) throw new RateLimit(host, restUntil + REST_MS, signedIn);
      if (wait !== undefined) continue;
      if (reply.status === 401 && credential) {
        const cause = `${host} refused the token from ${credential.from}, which may have expired.`;
        throw new ContinuumError('forbidden', cause, 'Renew it, and reading goes on.');
      }
      if (![301, 302, 307, 308].includes(reply.status) || !reply.headers.location) return reply;
      url = new URL(reply.headers.location, url);
    }
  };
  return { host, signedIn, send, time: () => clock, close: () => agent.destroy() };
}

export function notThere({ host, signedIn }: Connection, repository: string): ContinuumError {
  return new ContinuumError(
    'not-found',
    `${host} has no repository ${repository} that can be read ${signedIn ? 'with this token' : 'without a token'}.`,
    'If it is private, give "continuum forge add" a token that may read it; if it was renamed, its new --url.',
  );
}

export function parseBody<T>({ host }: Connection, shape: z.ZodType<T>, body: unknown): T {
  const { data, error } = shape.safeParse(body);
  if (!error) return data;
  const cause = `${host} gave an answer that is not understood (at ${error.issues[0]?.path.join('.') || 'its top'}).`;
  throw new ContinuumError('unavailable', cause, 'Check the kind and the address that "continuum forge list" shows.');
}

/** The body of a reply that succeeded. */
export function parseReply<T>(connection: Connection, shape: z.ZodType<T>, { status, body }: Reply): T {
  if (status === 200) return parseBody(connection, shape, body);
  const remedy = status < 500 ? 'Give it a token that may read pull requests and issues.' : 'It is tried again later.';
  throw new ContinuumError('unavailable', `${connection.host} answered with status ${status}.`, remedy);
}
