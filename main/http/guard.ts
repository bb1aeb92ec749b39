import type { IncomingMessage, ServerResponse } from 'node:http';
import { ContinuumError } from '../../shared/errors.ts';
import type { Caller, Core } from '../core/base/core/core.ts';
import { digestOf, newSecret } from '../core/manage/auth/secrets.ts';
import { redeemCode } from '../core/manage/auth/sign-in.ts';
import { findCaller, OWNER, ownerToken } from '../core/manage/auth/tokens.ts';
import { HttpError } from './respond.ts';

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Who sent a request: the owner by token or by a signed-in browser, or the holder of a named token. */
export type Visitor =
  | { readonly type: 'owner' | 'browser'; readonly name: string }
  | { readonly type: 'named'; readonly name: string; readonly caller: Caller };

/** A page of another site can reach this port by a name of its own, but cannot forge these two headers. */
export function checkHostAndOrigin({ headers: { host = '', origin } }: IncomingMessage): void {
  if (!LOOPBACK.test(host)) {
    throw new ContinuumError(
      'forbidden',
      'The Host header does not name this computer.',
      'Use 127.0.0.1 or localhost.',
    );
  }
  if (origin !== undefined && !LOOPBACK.test(/^https?:\/\/(.*)$/.exec(origin)?.[1] ?? '')) {
    throw new ContinuumError('forbidden', 'Pages of other sites may not call Continuum.');
  }
}

export interface Doorkeeper {
  identify(request: IncomingMessage): Visitor | undefined;
  /** Trades the code of a one-time link for a cookie, which lasts until the server stops. */
  signIn(request: IncomingMessage, response: ServerResponse, code: string): void;
}

export function createDoorkeeper(core: Core): Doorkeeper {
  const sessions = new Set<string>();
  // Browsers share cookies between the ports of a host, so each server has its own name for one.
  const cookieName = (request: IncomingMessage): string => `continuum-${request.socket.localPort}`;

  const hasSession = (request: IncomingMessage): boolean => {
    const { cookie = '', origin, host, 'sec-fetch-site': site = 'none' } = request.headers;
    const isOwnPage = ['same-origin', 'none'].includes(site) && (!origin || origin === `http://${host}`);
    const session = new RegExp(`(?:^|; *)${cookieName(request)}=(\\w+)`).exec(cookie)?.[1];
    return isOwnPage && session !== undefined && sessions.has(digestOf(session));
  };

  return {
    identify(request) {
      const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
      if (!token) return hasSession(request) ? { type: 'browser', name: '(browser)' } : undefined;
      if (digestOf(token) === digestOf(ownerToken(core))) return { type: 'owner', name: OWNER };
      const caller = findCaller(core, token);
      return caller && { type: 'named', name: caller.name, caller };
    },
    signIn(request, response, code) {
      if (redeemCode(core, code)) {
        const session = newSecret();
        sessions.add(digestOf(session));
        response.setHeader('set-cookie', `${cookieName(request)}=${session}; Path=/v1; HttpOnly; SameSite=Strict`);
        response.writeHead(303, { location: '/' }).end();
      } else {
        response.writeHead(401, { 'content-type': 'text/plain; charset=utf-8' });
        response.end(
          'This link was used already, or is over an hour old. Copy a new one in the app, under Settings > HTTP and tokens, or run "continuum link".\n',
        );
      }
    },
  };
}

export function unauthorised(): HttpError {
  const remedy =
    'Send "Authorization: Bearer TOKEN" with the file "token" of the data folder, or run "continuum link" to sign a browser in.';
  return new HttpError(401, 'forbidden', 'A valid token is required.', remedy, { 'www-authenticate': 'Bearer' });
}
