import { resolve } from 'node:path';
import * as z from 'zod';
import type { Core } from '../../base/core/core.ts';
import { pathInProject } from '../../records/projects/here.ts';
import { projectAt } from '../../records/projects/resolve.ts';
import { memoriesOfFile } from './by-file.ts';
import { buildPacket } from './context.ts';
import { pack, type Packed } from './pack.ts';
import { keepPacket, toldInSession } from './served.ts';

const eventSchema = z.object({
  hook_event_name: z.enum(['SessionStart', 'PreToolUse']),
  session_id: z.string().max(200).default(''),
  cwd: z.string().optional(),
  tool_input: z.object({ file_path: z.string().optional(), notebook_path: z.string().optional() }).optional(),
});

const CLIENT = 'claude-code hook';
const BRIEF = { limit: 8, budget: 1_000 };
const AT_AN_EDIT = { limit: 3, budget: 500 };
const WARNS = ['gotcha', 'constraint', 'rejected'];

/** A file's warnings, once in a conversation. */
function warningsAbout(core: Core, file: string, session: string): { packet: Packed; task: string } | undefined {
  const project = projectAt(core, file);
  const path = pathInProject(core, file);
  const told = session ? toldInSession(core, session) : new Set();
  if (!project || told.has(path)) return undefined;
  const picks = memoriesOfFile(core, [project.id], path)
    .filter(({ memory }) => WARNS.includes(memory.kind) && !told.has(memory.id))
    .map(({ memory }) => ({ memory, why: `Learned in ${path}.` }));
  return {
    packet: pack(core.store, picks, { ...AT_AN_EDIT, task: '', project: project.name, questions: [] }),
    task: path,
  };
}

async function briefFor(core: Core, folder: string): Promise<{ packet: Packed; task?: string } | undefined> {
  const project = projectAt(core, folder);
  return project && { packet: await buildPacket(core, { ...BRIEF, project: project.id, client: CLIENT }) };
}

/** What to print for an event of Claude Code; undefined when there is nothing to say. */
export async function answerHook(core: Core, input: unknown): Promise<string | undefined> {
  const event = eventSchema.safeParse(input).data;
  if (!event) return undefined;
  const { hook_event_name: hookEventName, session_id: session, cwd = core.env.CLAUDE_PROJECT_DIR ?? core.cwd } = event;
  const file = event.tool_input?.file_path ?? event.tool_input?.notebook_path;
  const told =
    hookEventName === 'SessionStart'
      ? await briefFor(core, cwd)
      : file && warningsAbout(core, resolve(cwd, file), session);
  if (!told || told.packet.memories.length + told.packet.questions.length === 0) return undefined;
  keepPacket(core, told.packet, { client: CLIENT, task: told.task, session });
  const json = JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext: told.packet.text } });
  // PowerShell passes output on in the console's code page.
  return json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
