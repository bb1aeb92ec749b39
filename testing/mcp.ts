import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { serverUrl } from '../main/core/manage/auth/sign-in.ts';
import { ownerToken } from '../main/core/manage/auth/tokens.ts';
import { startEngine } from '../main/engine/engine.ts';
import { CLI, createSandbox } from './sandbox.ts';

export type Era = 'legacy' | 'modern';

function newClient(era: Era, roots?: string[]) {
  const mode = era === 'modern' ? { pin: '2026-07-28' } : 'legacy';
  const client = new Client(
    { name: 'test-client', version: '1' },
    { versionNegotiation: { mode }, capabilities: roots ? { roots: {} } : {} },
  );
  if (roots) client.setRequestHandler('roots/list', () => ({ roots: roots.map((uri) => ({ uri })) }));
  onTestFinished(() => client.close());
  /** Calls a tool. The client checks the result against the tool's output schema. */
  const ask = async (name: string, args: Record<string, unknown> = {}) => {
    const result = await client.callTool({ name, arguments: args });
    const [{ text }] = result.content as [{ text: string }];
    // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each tool's result has its own shape
    return { text, data: result.structuredContent as any, isError: result.isError === true };
  };
  return { client, ask };
}

interface StdioOptions {
  env: Record<string, string>;
  cwd?: string;
  era?: Era;
  roots?: string[];
  command?: string;
  args?: string[];
}

/** The official client, on the built helper or on a given entry. */
export async function overStdio({
  era = 'legacy',
  roots,
  command = process.execPath,
  args = [CLI, 'mcp'],
  ...rest
}: StdioOptions) {
  const connection = newClient(era, roots);
  await connection.client.connect(new StdioClientTransport({ command, args, cwd: '/', ...rest }));
  await connection.client.listTools();
  return connection;
}

export async function overHttp(url: string, token: string, era: Era = 'legacy') {
  const connection = newClient(era);
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await connection.client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  await connection.client.listTools();
  return connection;
}

/** A sandbox whose engine serves HTTP on a free port, and indexes nothing by itself. */
export async function createServed(options: Parameters<typeof createSandbox>[0] = {}, port = 0) {
  const box = createSandbox(options);
  box.core.config.save({ port, paused: true });
  const engine = await startEngine(box.core, { signInLink: true });
  onTestFinished(() => engine.stop());
  return { ...box, engine, url: serverUrl(box.core) as string, token: ownerToken(box.core) };
}
