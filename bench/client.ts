import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { COMMAND } from './setup.ts';

export type Ask = (tool: string, input: Record<string, unknown>) => Promise<void>;

/** Works with the built MCP helper, as an AI tool does. */
export async function withHelper<T>(env: NodeJS.ProcessEnv, work: (ask: Ask, pid: number) => Promise<T>): Promise<T> {
  const args = [COMMAND, 'mcp'];
  const transport = new StdioClientTransport({ command: process.execPath, args, env: env as Record<string, string> });
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  const ask: Ask = async (name, input) => {
    const answer = await client.callTool({ name, arguments: input });
    if (answer.isError) throw new Error(`${name} failed: ${JSON.stringify(answer.content)}`);
  };
  try {
    return await work(ask, transport.pid ?? 0);
  } finally {
    await client.close();
  }
}
