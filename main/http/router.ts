import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { ContinuumError } from '../../shared/errors.ts';
import { VERSION } from '../../shared/version.ts';
import type { Core } from '../core/base/core/core.ts';
import { countMemories } from '../core/records/memories/query.ts';
import { visibleProjects } from '../core/records/projects/resolve.ts';
import { checkHostAndOrigin, createDoorkeeper, unauthorised, type Visitor } from './guard.ts';
import type { McpEndpoint } from './mcp.ts';
import type { NoticeStream } from './notices.ts';
import { openApiDocument } from './openapi.ts';
import { createRateLimit } from './rate.ts';
import { requireMethod, sendError, sendJson } from './respond.ts';
import { answerRest } from './rest.ts';
import { serveUi } from './ui.ts';

const HEADERS = new Map([
  ['cache-control', 'no-store'],
  ['x-content-type-options', 'nosniff'],
  ['referrer-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
]);

function health(core: Core, visitor: Visitor | undefined): object {
  if (!visitor) return { ok: true, version: VERSION };
  const caller = visitor.type === 'named' ? visitor.caller : undefined;

  return {
    ok: true,
    version: VERSION,
    projects: visibleProjects({ ...core, caller }).length,
    memories: countMemories(core.store, { projects: caller?.projects ?? null }),
  };
}

export function createRouter(core: Core, notices: NoticeStream): RequestListener {
  const doorkeeper = createDoorkeeper(core);
  const spend = createRateLimit(core.now);
  let mcp: Promise<McpEndpoint> | undefined;

  async function answerData(request: IncomingMessage, response: ServerResponse, url: URL): Promise<void> {
    const visitor = doorkeeper.identify(request);
    spend(visitor?.name ?? '');
    if (url.pathname === '/v1/openapi.json') {
      requireMethod(request, 'GET');
      return sendJson(response, openApiDocument(url.origin));
    }
    if (!visitor) throw unauthorised();
    if (url.pathname.startsWith('/mcp')) {
      mcp ??= import('./mcp.ts').then(({ createMcpEndpoint }) => createMcpEndpoint(core));
      return (await mcp)(visitor, request, response);
    }
    if (url.pathname !== '/v1/notices') return sendJson(response, await answerRest(core, visitor, request, url));
    requireMethod(request, 'GET');
    if (visitor.type === 'named') throw new ContinuumError('forbidden', 'Only the owner may follow notices.');
    notices.subscribe(response);
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(HEADERS);
    checkHostAndOrigin(request);
    const url = URL.parse(`http://${request.headers.host}${request.url}`);
    if (!url) throw new ContinuumError('invalid-input', 'The address cannot be read.');
    if (/^\/(mcp\/?$|v1(\/|$))/.test(url.pathname)) return answerData(request, response, url);
    requireMethod(request, 'GET');
    if (url.pathname === '/health') return sendJson(response, health(core, doorkeeper.identify(request)));
    if (url.pathname !== '/signin') return serveUi(response, url.pathname);
    spend('');
    doorkeeper.signIn(request, response, url.searchParams.get('code') ?? '');
  }

  return (request, response) => void answer(request, response).catch((error: unknown) => sendError(response, error));
}
