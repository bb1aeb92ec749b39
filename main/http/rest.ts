import type { IncomingMessage } from 'node:http';
import { contract, type OperationName } from '../../shared/contract/index.ts';
import { idField } from '../../shared/contract/operation.ts';
import { ContinuumError } from '../../shared/errors.ts';
import { call } from '../core/api/call.ts';
import { once } from '../core/api/once.ts';
import type { Core } from '../core/base/core/core.ts';
import type { Visitor } from './guard.ts';
import { inputSchema } from './openapi.ts';
import { readBody, requireMethod } from './respond.ts';
import { ROUTES, type Route } from './routes.ts';

type Fields = Record<string, unknown>;

function findRoute(request: IncomingMessage, { pathname }: URL): { route: Route; fields: Fields } {
  const id = /^\/v1\/\w+\/([\w-]+)$/.exec(pathname)?.[1];
  const path = id ? `${pathname.slice(0, -id.length)}{id}` : pathname;
  const routes = ROUTES.filter((route) => route.path === path);
  if (routes.length === 0) {
    throw new ContinuumError('not-found', `There is nothing at ${pathname}.`, '/v1/openapi.json lists the routes.');
  }
  requireMethod(request, ...routes.map(({ method }) => method));
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  return { route: routes.find((route) => route.method === method) as Route, fields: id ? { id } : {} };
}

/** A query holds only text, so the contract says which fields are numbers, switches and lists. */
function queryFields(name: OperationName, query: URLSearchParams): Fields {
  const fields = [...new Set(query.keys())].map((field): [string, unknown] => {
    const schema = inputSchema(name).properties?.[field];
    const type = typeof schema === 'object' ? schema.type : undefined;
    const text = query.get(field) ?? '';
    if (type === 'array') return [field, query.getAll(field)];
    const isLiteral =
      ['number', 'integer', 'boolean'].includes(String(type)) && /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(text);
    return [field, isLiteral ? JSON.parse(text) : text];
  });
  return Object.fromEntries(fields);
}

async function bodyFields(request: IncomingMessage): Promise<Fields> {
  const text = await readBody(request);
  let body: unknown;
  try {
    body = JSON.parse(text.trim() || '{}');
  } catch (error) {
    throw new ContinuumError('invalid-input', `The body is not JSON: ${(error as Error).message}.`);
  }
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body as Fields;
  throw new ContinuumError('invalid-input', 'The body must be a JSON object.');
}

/** Runs the operation that a request under /v1 names. */
export async function answerRest(core: Core, visitor: Visitor, request: IncomingMessage, url: URL): Promise<unknown> {
  const { route, fields } = findRoute(request, url);
  const { name } = route;
  const { access } = contract[name];
  const given = { ...queryFields(name, url.searchParams), ...(await bodyFields(request)), ...fields };
  // A script's writes are recorded under its token's name. A browser is the user in person.
  const owner =
    visitor.type === 'owner' && access === 'write'
      ? { name: visitor.name, readOnly: false, projects: null }
      : undefined;
  const narrowed = { ...core, caller: visitor.type === 'named' ? visitor.caller : owner };
  if (access !== 'write') return call(narrowed, name, given as never);

  const { operation_id, operationId: camel, ...input } = given;
  const id = idField.optional().safeParse(request.headers['idempotency-key'] ?? camel ?? operation_id);
  if (!id.success) throw new ContinuumError('invalid-input', `operationId: ${id.error.issues[0]?.message}.`);
  const operationId = id.data;
  const result = await once(narrowed, { name, input, operationId }, () =>
    call(narrowed, name, { ...input, operationId } as never),
  );
  core.notify({ type: 'changed' });
  return result;
}
