import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import type { Core } from '../../base/core/core.ts';
import { pathInProject } from '../../records/projects/here.ts';
import { isIgnored } from '../../records/projects/ignore.ts';
import { projectAt } from '../../records/projects/resolve.ts';
import { memoriesOfFile } from './by-file.ts';
import { buildPacket } from './context.ts';
import { pack, type Packed, type Pick } from './pack.ts';
import { keepPacket, toldInSession } from './served.ts';

const editSchema = z.object({
  old_string: z.string().optional(),
  new_string: z.string().optional(),
  replace_all: z.boolean().optional(),
});
const eventSchema = z.object({
  hook_event_name: z.enum(['SessionStart', 'PreToolUse']),
  session_id: z.string().max(200).default(''),
  cwd: z.string().optional(),
  tool_input: editSchema
    .extend({
      file_path: z.string().optional(),
      notebook_path: z.string().optional(),
      content: z.string().optional(),
      edits: z.array(editSchema).optional(),
    })
    .optional(),
});

const CLIENT = 'claude-code hook';
const BRIEF = { limit: 8, budget: 1_000 };
const AT_AN_EDIT = { limit: 3, budget: 500 };
const AT_A_CONFLICT = { limit: 3, budget: 1_200 };
const PLACES = 200;
const WARNS = ['gotcha', 'constraint', 'rejected'];

type ToolInput = NonNullable<z.infer<typeof eventSchema>['tool_input']>;

/** An edit may name only a part of a line, and a check compares whole ones. This is the rest, at each place of the edit. */
function surroundings(text: string, part: string, everywhere = false): [before: string, after: string][] {
  const pieces = part ? text.split(part, PLACES + 1) : [];
  const places = pieces.slice(1).map((after, i): [string, string] => {
    const before = pieces[i] ?? '';
    return [before.slice(before.lastIndexOf('\n') + 1), after.split('\n', 1)[0] ?? ''];
  });
  return places.length === 0 ? [['', '']] : places.slice(0, everywhere ? PLACES : 1);
}

/** What the edit at hand would undo or go against. */
async function conflictsOf(core: Core, project: string, file: string, path: string, input: ToolInput): Promise<Pick[]> {
  const lines = (text = ''): string[] => text.split(/\r?\n/);
  const text = existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : '';
  const edits =
    input.content === undefined ? (input.edits ?? [input]) : [{ old_string: text, new_string: input.content }];
  const hunks = edits.flatMap(({ old_string = '', new_string = '', replace_all }) =>
    surroundings(text, old_string, replace_all).map(([before, after]) => ({
      line: 1,
      removed: lines(before + old_string + after),
      added: lines(before + new_string + after),
    })),
  );
  const { warningsOfEdit } = await import('../change/warnings.ts');
  return warningsOfEdit(core, project, { path, from: path, hunks });
}

/** What an edit runs into, and at a file's first edit in a conversation its other warnings. */
async function warningsAbout(
  core: Core,
  file: string,
  session: string,
  input: ToolInput,
): Promise<{ packet: Packed; task: string } | undefined> {
  const project = projectAt(core, file);
  const path = pathInProject(core, file);
  const told = session ? toldInSession(core, session) : new Set();
  if (!project) return undefined;
  const conflicts = isIgnored(core, project.id, path) ? [] : await conflictsOf(core, project.id, file, path, input);
  const general = (told.has(path) ? [] : memoriesOfFile(core, [project.id], path))
    .filter(({ memory }) => WARNS.includes(memory.kind) && !told.has(memory.id))
    .map(({ memory }) => ({ memory, why: `Learned in ${path}.` }));
  const limits = conflicts.length > 0 ? AT_A_CONFLICT : AT_AN_EDIT;
  const picks = [...conflicts.map(({ memory, why }) => ({ memory, why: `This edit: ${why}` })), ...general];
  return { packet: pack(core.store, picks, { ...limits, task: '', project: project.name, questions: [] }), task: path };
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
      : file && (await warningsAbout(core, resolve(cwd, file), session, event.tool_input ?? {}));
  if (!told || told.packet.memories.length + told.packet.questions.length === 0) return undefined;
  keepPacket(core, told.packet, { client: CLIENT, task: told.task, session });
  const json = JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext: told.packet.text } });
  // PowerShell passes output on in the console's code page.
  return json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
