import { logFailure } from '../system/log.ts';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { ContinuumError, toFailure, type ErrorCode } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';

const STATUSES: Readonly<Record<ErrorCode, number>> = {
  'invalid-input': 400,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  config: 500,
  store: 500,
  git: 500,
  internal: 500,
  unavailable: 503,
};

/** A refusal that has a status of its own. */
export class HttpError extends ContinuumError {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: number, code: ErrorCode, message: string, remedy?: string, headers: Record<string, string> = {}) {
    super(code, message, remedy);
    this.status = status;
    this.headers = headers;
  }
}

export function sendJson(response: ServerResponse, body: unknown, status = 200, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

export function sendError(response: ServerResponse, error: unknown): void {
  logFailure('http', error);
  if (response.headersSent) return void response.destroy();
  const failure = toFailure(error);
  if (error instanceof HttpError) sendJson(response, { error: failure }, error.status, error.headers);
  else sendJson(response, { error: failure }, STATUSES[failure.code]);
}

export function requireMethod({ method = '' }: IncomingMessage, ...allowed: string[]): void {
  if (allowed.includes(method) || (method === 'HEAD' && allowed.includes('GET'))) return;
  const allow = allowed.join(', ');
  throw new HttpError(405, 'invalid-input', `${method} is not allowed here.`, `Use ${allow}.`, { allow });
}

/** The rest of a body that is too large is read and dropped, so that its sender gets to see the refusal. */
export function readBody(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new ContinuumError('too-large', 'The body is over the limit of 1 MiB.'));
    if (Number(request.headers['content-length']) > LIMITS.request) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => ((size += chunk.length) > LIMITS.request ? refuse() : chunks.push(chunk)));
    request.on('error', reject).on('end', () => resolve(new TextDecoder().decode(Buffer.concat(chunks))));
  });
}
