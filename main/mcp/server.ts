import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Call } from '../../shared/contract/index.ts';
import { describeError } from '../../shared/errors.ts';
import { day, shortCommit } from '../../shared/format.ts';
import { kindSchema, type Memory } from '../../shared/memory.ts';
import { VERSION } from '../../shared/version.ts';
import type { Core } from '../core/core.ts';

const READS = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

function quote(memories: readonly Memory[]): string {
  const line = ({ id, kind, status, project, date, source, text }: Memory): string =>
    `- [${kind}, ${status}] ${JSON.stringify(text)} (${project}, ${day(date)}, ${shortCommit(source.commit ?? source.type)}, ${id})`;
  return memories.map(line).join('\n') || 'Nothing is known.';
}

export function createServer(getCore: () => Promise<Core>): McpServer {
  const server = new McpServer({ name: 'continuum', version: VERSION });
  const call: Call = async (name, input) => (await import('../core/api/call.ts')).call(await getCore(), name, input);
  const answer = <T extends Record<string, unknown>>(
    work: Promise<T>,
    format: (result: T) => string,
  ): Promise<CallToolResult> =>
    work.then(
      (result) => ({ content: [{ type: 'text', text: format(result) }], structuredContent: result }),
      (error: unknown) => ({ content: [{ type: 'text', text: describeError(error) }], isError: true }),
    );
  const project = z.string().optional();

  server.registerTool(
    'get_context',
    {
      description: 'What matters most about a project.',
      inputSchema: z.object({ project, limit: z.number().optional() }),
      annotations: READS,
    },
    (input) => answer(call('context', input), ({ memories }) => quote(memories)),
  );
  server.registerTool(
    'search_context',
    {
      description: 'Finds why something was done.',
      inputSchema: z.object({ query: z.string(), project }),
      annotations: READS,
    },
    (input) => answer(call('search', input), ({ results }) => quote(results)),
  );
  server.registerTool(
    'add_memory',
    {
      description: 'Saves a decision, gotcha or constraint.',
      inputSchema: z.object({ content: z.string(), project: z.string(), kind: kindSchema.optional() }),
      annotations: { ...READS, readOnlyHint: false, idempotentHint: false },
    },
    ({ content, ...rest }) => answer(call('add', { ...rest, text: content }), (memory) => quote([memory])),
  );
  server.registerTool('list_projects', { description: 'The projects that are remembered.', annotations: READS }, () =>
    answer(
      call('status', {}),
      ({ projects }) => projects.map((p) => `- ${p.name}: ${p.memories} memories`).join('\n') || 'None.',
    ),
  );
  return server;
}
