// How long the MCP helper takes to its first answer, against a server with one tool on the same SDK.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ROOT } from '../scripts/lib/shell.ts';
import { median } from './report.ts';
import { COMMAND } from './setup.ts';

const ROUNDS = 7;

const ONE_TOOL = `
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
serveStdio(() => {
  const server = new McpServer({ name: 'one', version: '1' });
  server.registerTool('get_context', {}, () => ({ content: [{ type: 'text', text: 'ok' }] }));
  return server;
});`;

interface Run {
  /** From starting the process to the first answer, and for a further answer, in milliseconds of the chosen clock. */
  readonly first: number;
  readonly next: number;
  /** Peak resident memory, where the system reports it. */
  readonly megabytes: number;
}

/** `cpu` is the time that the main thread ran, which a busy computer distorts far less. It needs Linux. */
type Clock = 'wall' | 'cpu';

async function run(args: readonly string[], project: string | undefined, clock: Clock): Promise<Run> {
  const started = performance.now();
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object): boolean => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const ask = async (method: string, params: object): Promise<number> => {
    send({ id: 1, method, params });
    const { value } = (await replies.next()) as { value?: string };
    if (!value || /"isError":true|"error":/.test(value)) throw new Error(`${method} failed: ${value}`);
    return clock === 'cpu'
      ? parseInt(readFileSync(`/proc/${child.pid}/schedstat`, 'utf8'), 10) / 1e6
      : performance.now() - started;
  };
  try {
    await ask('initialize', {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: { name: 'bench', version: '1' },
    });
    send({ method: 'notifications/initialized' });
    await ask('tools/list', {});
    const first = await ask('tools/call', { name: 'get_context', arguments: { project } });
    const second = await ask('tools/call', { name: 'get_context', arguments: { project } });
    const status = existsSync('/proc') ? readFileSync(`/proc/${child.pid}/status`, 'utf8') : '';
    return {
      first,
      next: second - first,
      megabytes: Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024,
    };
  } finally {
    child.kill();
  }
}

/** Medians of alternating runs, on the data folder that the environment names. The command must be built. */
export async function measureHelper(
  project?: string,
  clock: Clock = 'wall',
): Promise<{ helper: Run; oneTool: Run; ratio: number }> {
  const runs: [Run[], Run[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    runs[0].push(await run([COMMAND, 'mcp'], project, clock));
    runs[1].push(await run(['--input-type=module', '-e', ONE_TOOL], project, clock));
  }
  const [helper, oneTool] = runs.map((all): Run => {
    const of = (field: keyof Run): number => Math.round(median(all.map((one) => one[field])));
    return { first: of('first'), next: of('next'), megabytes: of('megabytes') };
  }) as [Run, Run];
  return { helper, oneTool, ratio: helper.first / oneTool.first };
}

if (import.meta.main)
  console.log(await measureHelper(process.argv[2], process.argv.includes('--cpu') ? 'cpu' : 'wall'));
