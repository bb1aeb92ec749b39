import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { LIMITS } from '../../shared/limits.ts';
import type { Caller, Core } from '../core/base/core/core.ts';
import { createServer } from '../mcp/server.ts';
import type { Visitor } from './guard.ts';

export type McpEndpoint = (visitor: Visitor, request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Streamable HTTP without sessions: each request gets a server that acts for its token. */
export function createMcpEndpoint(core: Core): McpEndpoint {
  const limits = { maxRequestBodySize: LIMITS.request };
  const handler = createMcpHandler(
    ({ authInfo }) =>
      createServer({ core: async () => core, caller: authInfo?.extra?.caller as Caller | undefined, folders: [] }),
    limits,
  );
  const handle = toNodeHandler(handler, limits);
  return (visitor, request, response) => {
    const extra = visitor.type === 'named' ? { caller: visitor.caller } : {};
    return handle(Object.assign(request, { auth: { token: '', clientId: visitor.name, scopes: [], extra } }), response);
  };
}
