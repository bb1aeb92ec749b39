import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Tool } from '../../main/mcp/tool.ts';
import { install, type Installation } from './installation.ts';
import { parseListing, schemaItems, type Item, type Schema } from './listing.ts';

/** Routes that the OpenAPI document does not describe. */
const UNDESCRIBED = [
  ['GET', '/'],
  ['GET', '/v1/openapi.json'],
  ['POST', '/mcp'],
] as const;

/** The list of tools leaves the fields of their answers out, so those are read where they are declared. */
async function answerSchemas(root: string): Promise<Map<string, Schema>> {
  const { TOOLS = [] } = (await import(pathToFileURL(join(root, 'main', 'mcp', 'server.ts')).href)) as {
    TOOLS?: readonly Tool[];
  };
  return new Map(TOOLS.map(({ name, output }) => [name, output.toJSONSchema() as Schema]));
}

async function mcpItems(root: string, { entry, env, user }: Installation): Promise<Item[]> {
  const answers = await answerSchemas(root);
  const client = new Client({ name: 'surface', version: '1' });
  // No parser declares this flag, so using it is what keeps it.
  const args = [entry, '--mcp-only'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: user }));
  try {
    return (await client.listTools()).tools.flatMap(({ name, inputSchema, outputSchema }) => [
      ...schemaItems(`mcp ${name} input`, 'in', inputSchema as Schema),
      ...schemaItems(`mcp ${name} output`, 'out', answers.get(name) ?? (outputSchema as Schema)),
    ]);
  } finally {
    await client.close();
  }
}

async function routeItems(url: string, token: string): Promise<Item[]> {
  const headers = { authorization: `Bearer ${token}` };
  const read = async <T>(path: string): Promise<T> => (await fetch(url + path, { headers })).json() as T;
  const { paths, components } = await read<{
    paths: Record<string, object>;
    components: { schemas: { Failure: Schema } };
  }>('/v1/openapi.json');
  const names = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  for (const [method, path] of UNDESCRIBED) {
    const { status, body } = await fetch(url + path, { method, headers });
    await body?.cancel();
    if (status !== 404 && status !== 405) names.push(`${method} ${path}`);
  }
  names.push(...Object.keys(await read<object>('/health')).map((field) => `GET /health ${field}`));
  return [
    ...names.map((name) => ({ name: `http ${name}` })),
    ...schemaItems('http failure', 'out', components.schemas.Failure),
  ];
}

async function httpItems({ entry, env, user, home }: Installation): Promise<Item[]> {
  const server = spawn(process.execPath, [entry, 'start'], { env, cwd: user });
  const ended = once(server, 'close');
  try {
    const url = await new Promise<string>((resolve, reject) => {
      let printed = '';
      for (const stream of [server.stdout, server.stderr]) {
        stream.on('data', (chunk) => {
          const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec((printed += chunk));
          if (address) resolve(address[0]);
        });
      }
      ended.then(() => reject(new Error(`The server ended: ${printed}`)), reject);
    });
    return await routeItems(url, readFileSync(join(home, 'token'), 'utf8').trim());
  } finally {
    server.kill();
    await ended;
  }
}

/** All that the built checkout in `root` offers to scripts and tools. It is run in the empty folder `scratch`. */
export async function readSurface(root: string, scratch: string): Promise<Item[]> {
  const installed = install(root, scratch);
  mkdirSync(installed.home);
  writeFileSync(join(installed.home, 'config.json'), JSON.stringify({ port: 0, paused: true }));
  const declared = execFileSync(process.execPath, [join(import.meta.dirname, 'declared.ts'), root], {
    env: installed.env,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
  return [...parseListing(declared), ...(await mcpItems(root, installed)), ...(await httpItems(installed))];
}
