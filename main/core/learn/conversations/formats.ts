import { editOfDiff, editsIn } from './edits.ts';
import {
  commitSigns,
  object,
  objects,
  runsCommit,
  spoken,
  string,
  timeOf,
  type Edit,
  turnOf,
  type Json,
  type Reader,
  type Transcript,
  type Turn,
} from './transcript.ts';

/** Claude Code puts what a user types when refusing an edit into the tool's result. */
const REFUSAL =
  /^(?:The user doesn't want to proceed|Permission for this tool use was denied)[^]*?(?:the user said|reason for the rejection):\s*([^]+)/;
const NOTE_TO_MODEL = /\n\nNote: The user's next message[^]*/;
/** It opens a conversation on the user's line, with a plan that the assistant wrote and the user approved. */
const APPROVED_PLAN =
  /^Implement the following plan:\s*([^]*?)(?:If you need specific details from before exiting plan mode[^]*)?$/;

/** What was said through a tool: a reason for refusing it, or the answers to its questions. */
function saidInResult(block: Json, answers: Json, time: number): Turn[] {
  const refusal = block.is_error ? REFUSAL.exec(spoken(block.content))?.[1] : undefined;
  if (refusal) return turnOf('user', refusal.replace(NOTE_TO_MODEL, ''), time);
  return Object.entries(answers).flatMap(([question, answer]) => [
    ...turnOf('assistant', question, time),
    ...turnOf('user', answer, time),
  ]);
}

function claudeReader(): Reader {
  const transcript: Transcript = { tool: 'claude-code', turns: [], commits: [], edits: [], visited: new Set() };
  const commands = new Map<unknown, unknown>();
  const edits = new Map<unknown, Edit[]>();
  return {
    add(record) {
      // A resumed conversation starts with a copy of the earlier one's records.
      if (!record.isSidechain || !transcript.id) transcript.id = string(record.sessionId) ?? transcript.id;
      transcript.cwd ??= string(record.cwd);
      if (typeof record.cwd === 'string') transcript.visited?.add(record.cwd);
      const time = timeOf(record);
      const { content } = object(record.message);
      const result = object(record.toolUseResult);
      const made = string(object(object(result.gitOperation).commit).sha);
      if (made) transcript.commits.push({ time, id: made });
      // A subagent's tool calls come inside reports of its progress.
      const delegated = object(object(object(record.data).message).message).content;
      for (const block of objects(content ?? delegated)) {
        if (block.type === 'tool_use') {
          edits.set(block.id, editsIn(block.input, time));
          commands.set(block.id, object(block.input).command);
        }
        if (block.type !== 'tool_result') continue;
        const command = commands.get(block.tool_use_id);
        if (!record.isSidechain && content) transcript.turns.push(...saidInResult(block, object(result.answers), time));
        if (block.is_error) edits.delete(block.tool_use_id);
        else if (runsCommit(command)) transcript.commits.push(...commitSigns(command, block.content, time));
      }
      if (record.isMeta || record.isCompactSummary || record.isSidechain || record.isApiErrorMessage) return;
      if (object(record.message).model === '<synthetic>') return;
      const { type, prompt } = object(record.attachment);
      if (type === 'queued_command') transcript.turns.push(...turnOf('user', prompt, time));
      if (record.type !== 'user' && record.type !== 'assistant') return;
      const plan = record.type === 'user' ? APPROVED_PLAN.exec(spoken(content))?.[1] : undefined;
      transcript.turns.push(...(plan ? turnOf('assistant', plan, time) : turnOf(record.type, content, time)));
    },
    finish: () => ({ ...transcript, edits: [...edits.values()].flat() }),
  };
}

const CODEX_ROLES = new Map<unknown, Turn['role']>([
  ['UserMessage', 'user'],
  ['user_message', 'user'],
  ['AgentMessage', 'assistant'],
  ['agent_message', 'assistant'],
]);

function codexReader(): Reader {
  const transcript: Transcript = { tool: 'codex', turns: [], commits: [], edits: [] };
  const committing = new Map<unknown, unknown>();
  let delegated = false;
  // Response items repeat the events, among injected text. They count only for a role that has no events.
  const repeated: Turn[] = [];
  return {
    add(record) {
      const [payload, time] = [object(record.payload), timeOf(record)];
      if (record.type === 'session_meta') {
        transcript.id ??= string(payload.id);
        delegated ||=
          payload.source === 'subagent' || payload.thread_source === 'subagent' || 'subagent' in object(payload.source);
      }
      if (record.type === 'session_meta' || record.type === 'turn_context') transcript.cwd ??= string(payload.cwd);
      if (record.type === 'event_msg') {
        const item = payload.type === 'item_completed' ? object(payload.item) : payload;
        const role = CODEX_ROLES.get(item.type);
        if (role) transcript.turns.push(...turnOf(role, item.content ?? item.text ?? item.message, time));
        if (item.type === 'CommandExecution' && runsCommit(item.command) && !item.exit_code) {
          transcript.commits.push(...commitSigns(item.command, item.aggregated_output, time));
        }
        for (const [path, change] of Object.entries(item.type === 'FileChange' ? object(item.changes) : {})) {
          const { unified_diff: diff, content } = object(change);
          transcript.edits.push(editOfDiff(path, string(diff) ?? string(content)?.replace(/^/gm, '+') ?? '', time));
        }
      }
      if (record.type !== 'response_item') return;
      const { type, role, call_id: call } = payload;
      if (role === 'user' || role === 'assistant') repeated.push(...turnOf(role, payload.content, time));
      if (type === 'function_call' && runsCommit(payload.arguments)) committing.set(call, payload.arguments);
      if (type === 'function_call' || type === 'custom_tool_call')
        transcript.edits.push(...editsIn(payload.arguments ?? payload.input, time));
      if (type === 'function_call_output' && committing.has(call)) {
        transcript.commits.push(...commitSigns(committing.get(call), payload.output, time));
      }
    },
    finish() {
      const heard = new Set(transcript.turns.map(({ role }) => role));
      const turns = [...transcript.turns, ...repeated.filter(({ role }) => !heard.has(role))];
      // A subagent talks with another agent, and no user hears it.
      return { ...transcript, turns: delegated ? [] : turns.sort((a, b) => a.time - b.time || 0) };
    },
  };
}

/** What the Gemini CLI makes the model say to the summary of a compressed conversation. */
const ACKNOWLEDGED = /^Got it\. Thanks for the (?:additional )?context!$/;

function geminiReader(): Reader {
  const about: Pick<Transcript, 'id' | 'cwdDigest'> = {};
  let delegated = false;
  let messages = new Map<unknown, Pick<Transcript, 'turns' | 'commits' | 'edits'>>();
  const put = (message: Json): void => {
    const [time, role] = [timeOf(message), message.type === 'user' ? 'user' : 'assistant'] as const;
    const turns = message.type === 'user' || message.type === 'gemini' ? turnOf(role, message.content, time) : [];
    const calls = objects(message.toolCalls).filter(({ status }) => status !== 'error' && status !== 'cancelled');
    const commits = calls
      .filter(({ args }) => runsCommit(object(args).command))
      .flatMap((call) => commitSigns(object(call.args).command, call.result, timeOf(call) || time));
    const edits = calls.flatMap((call) => editsIn(call.args, timeOf(call) || time));
    // An id repeats as its message grows, and the last wins.
    messages.set(message.id ?? messages.size, {
      turns: turns.filter(({ text }) => !ACKNOWLEDGED.test(text)),
      commits,
      edits,
    });
  };
  /** Compression replaces the messages with a summary and copies of the last few. The earlier ones were still said. */
  const putAll = (list: readonly Json[]): void => {
    const said = new Set([...messages.values()].flatMap(({ turns }) => turns.map(({ text }) => text)));
    for (const message of list) if (!messages.has(message.id) && !said.has(spoken(message.content))) put(message);
  };
  return {
    add(record) {
      const fields = { ...record, ...object(record.$set) };
      about.id ??= string(fields.sessionId);
      about.cwdDigest ??= string(fields.projectHash);
      // What a subagent is told comes from the assistant, not from the user.
      delegated ||= fields.kind === 'subagent';
      if (Array.isArray(fields.messages)) putAll(objects(fields.messages));
      else if (record.$rewindTo !== undefined) {
        const at = [...messages.keys()].indexOf(record.$rewindTo);
        if (at >= 0) messages = new Map([...messages].slice(0, at));
      } else if (record.type) put(record);
    },
    finish() {
      const all = delegated ? [] : [...messages.values()];
      return {
        tool: 'gemini',
        ...about,
        turns: all.flatMap((m) => m.turns),
        commits: all.flatMap((m) => m.commits),
        edits: all.flatMap((m) => m.edits),
      };
    },
  };
}

/** The reader for the format that a record shows, if it shows one. */
export function readerFor(record: Json): Reader | undefined {
  if (record.projectHash !== undefined) return geminiReader();
  if (record.payload !== undefined && string(record.type)) return codexReader();
  return record.message !== undefined && (record.type === 'user' || record.type === 'assistant')
    ? claudeReader()
    : undefined;
}
