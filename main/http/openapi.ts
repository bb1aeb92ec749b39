import * as z from 'zod';
import { contract, type OperationName } from '../../shared/contract/index.ts';
import type { Operation } from '../../shared/contract/operation.ts';
import { memorySchema } from '../../shared/memory.ts';
import { VERSION } from '../../shared/version.ts';
import { ROUTES, type Route } from './routes.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const WHO = { read: 'Any token.', write: 'Any token that is not read-only.', owner: "Only the owner's token." };
const reference = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });
const asJson = (schema: Schema): object => ({ 'application/json': { schema } });

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): Schema {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema: generated }) {
      // Results may gain fields, so they must not be described as closed.
      if (generated.additionalProperties === false) delete generated.additionalProperties;
      if (zodSchema !== memorySchema || schema === memorySchema) return;
      for (const key of Object.keys(generated)) delete generated[key];
      Object.assign(generated, reference('Memory'));
    },
  });
  return rest;
}

export function inputSchema(name: OperationName): Schema {
  return jsonSchema(contract[name].input, 'input');
}

function describe({ method, path, name, label }: Route): object {
  const { summary, access, scoped, output }: Operation = contract[name];
  const { properties = {}, required = [], ...input } = inputSchema(name);
  const hasBody = method === 'POST' || method === 'PATCH';
  const inPath = (field: string): boolean => path.includes(`{${field}}`);
  const fields = Object.entries(properties);
  const parameters: object[] = fields
    .filter(([field]) => inPath(field) || !hasBody)
    .map(([field, schema]) => ({
      name: field,
      in: inPath(field) ? 'path' : 'query',
      required: required.includes(field),
      schema,
    }));
  if (access === 'write') parameters.push({ $ref: '#/components/parameters/OperationId' });
  const body = {
    ...input,
    properties: Object.fromEntries(fields.filter(([field]) => !inPath(field))),
    required: required.filter((field) => !inPath(field)),
  };
  return {
    operationId: label,
    summary,
    description: `${WHO[access]}${scoped || access === 'owner' ? '' : ' Not a token that is limited to some projects.'}`,
    parameters,
    ...(hasBody && { requestBody: { required: body.required.length > 0, content: asJson(body) } }),
    responses: {
      200: { description: 'The result', content: asJson(jsonSchema(output, 'output')) },
      default: { $ref: '#/components/responses/Failure' },
    },
  };
}

const healthSchema = z.object({
  ok: z.boolean(),
  version: z.string(),
  projects: z.int().optional(),
  memories: z.int().optional(),
});
const failureSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), remedy: z.string().optional() }),
});

export function openApiDocument(url: string): object {
  const paths: Record<string, Record<string, object>> = {
    '/health': {
      get: {
        operationId: 'health',
        summary: 'Whether the server is up; with a token, also how much it holds',
        security: [{}, { token: [] }],
        responses: { 200: { description: 'It is up', content: asJson(jsonSchema(healthSchema, 'output')) } },
      },
    },
    '/v1/notices': {
      get: {
        operationId: 'notices',
        summary: 'Progress, new commits and changes, as server-sent events',
        description: WHO.owner,
        responses: { 200: { description: 'One notice in each event', content: { 'text/event-stream': {} } } },
      },
    },
  };
  for (const route of ROUTES) (paths[route.path] ??= {})[route.method.toLowerCase()] = describe(route);
  const operationId = {
    name: 'Idempotency-Key',
    in: 'header',
    description: 'A repeated id writes once',
    schema: { type: 'string' },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Continuum', version: VERSION },
    servers: [{ url }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Memory: jsonSchema(memorySchema, 'output'), Failure: jsonSchema(failureSchema, 'output') },
      parameters: { OperationId: operationId },
      responses: { Failure: { description: 'The cause and the remedy', content: asJson(reference('Failure')) } },
    },
  };
}
