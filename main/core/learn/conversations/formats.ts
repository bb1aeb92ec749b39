import {
  commitSigns,
  object,
  objects,
  runsCommit,
  string,
  timeOf,
  turnOf,
  type Json,
  type Reader,
  type Transcript,
  type Turn,
} from './transcript.ts';

function claudeReader(): Reader {
  const transcript: Transcript = { tool: 'claude-code', turns: [], commits: [], visited: new Set() };
  const committing = new Set<unknown>();
  return {
    add(record) {
      transcript.id ??= string(record.sessionId);
      transcript.cwd ??= string(record.cwd);
      if (typeof record.cwd === 'string') transcript.visited?.add(record.cwd);
      const time = timeOf(record);
      const { content } = object(record.message);
      const made = string(object(object(object(record.toolUseResult).gitOperation).commit).sha);
      if (made) transcript.commits.push({ time, id: made });
      for (const block of objects(content)) {
        if (block.type === 'tool_use' && runsCommit(object(block.input).command)) committing.add(block.id);
        if (block.type === 'tool_result' && committing.has(block.tool_use_id) && !made && !block.is_error) {
          transcript.commits.push(...commitSigns(block.content, time));
        }
      }
      if (record.isMeta || record.isCompactSummary || record.isSidechain || record.isApiErrorMessage) return;
      const { type, prompt } = object(record.attachment);
      if (type === 'queued_command') transcript.turns.push(...turnOf('user', prompt, time));
      if (record.type === 'user' || record.type === 'assistant') {
        transcript.turns.push(...turnOf(record.type, content, time));
      }
    },
    finish: () => transcript,
  };
}

const CODEX_ROLES = new Map<unknown, Turn['role']>([
  ['UserMessage', 'user'],
  ['user_message', 'user'],
  ['AgentMessage', 'assistant'],
  ['agent_message', 'assistant'],
]);

function codexReader(): Reader {
  const transcript: Transcript = { tool: 'codex', turns: [], commits: [] };
  const committing = new Set<unknown>();
  // Response items repeat the events, among injected text. They count only for a role that has no events.
  const repeated: Turn[] = [];
  return {
    add(record) {
      const [payload, time] = [object(record.payload), timeOf(record)];
      if (record.type === 'session_meta') transcript.id ??= string(payload.id);
      if (record.type === 'session_meta' || record.type === 'turn_context') transcript.cwd ??= string(payload.cwd);
      if (record.type === 'event_msg') {
        const item = payload.type === 'item_completed' ? object(payload.item) : payload;
        const role = CODEX_ROLES.get(item.type);
        if (role) transcript.turns.push(...turnOf(role, item.content ?? item.text ?? item.message, time));
        if (item.type === 'CommandExecution' && runsCommit(item.command) && !item.exit_code) {
          transcript.commits.push(...commitSigns(item.aggregated_output, time));
        }
      }
      if (record.type !== 'response_item') return;
      const { type, role, call_id: call } = payload;
      if (role === 'user' || role === 'assistant') repeated.push(...turnOf(role, payload.content, time));
      if (type === 'function_call' && runsCommit(payload.arguments)) committing.add(call);
      if (type === 'function_call_output' && committing.has(call)) {
        transcript.commits.push(...commitSigns(payload.output, time));
      }
    },
    finish() {
      const heard = new Set(transcript.turns.map(({ role }) => role));
      const turns = [...transcript.turns, ...repeated.filter(({ role }) => !heard.has(role))];
      return { ...transcript, turns: turns.sort((a, b) => a.time - b.time || 0) };
    },
  };
}

function geminiReader(): Reader {
  const about: Pick<Transcript, 'id' | 'cwdDigest'> = {};
  let delegated = false;
  let messages = new Map<unknown, Pick<Transcript, 'turns' | 'commits'>>();
  const put = (message: Json): void => {
    const [time, role] = [timeOf(message), message.type === 'user' ? 'user' : 'assistant'] as const;
    const turns = message.type === 'user' || message.type === 'gemini' ? turnOf(role, message.content, time) : [];
    const commits = objects(message.toolCalls)
      .filter(({ args, status }) => runsCommit(object(args).command) && status !== 'error')
      .flatMap((call) => commitSigns(call.result, timeOf(call) || time));
    // An id repeats as its message grows, and the last wins.
    messages.set(message.id ?? messages.size, { turns, commits });
  };
  return {
    add(record) {
      const fields = { ...record, ...object(record.$set) };
      about.id ??= string(fields.sessionId);
      about.cwdDigest ??= string(fields.projectHash);
      // What a subagent is told comes from the assistant, not from the user.
      delegated ||= fields.kind === 'subagent';
      if (Array.isArray(fields.messages)) {
        messages = new Map();
        objects(fields.messages).forEach(put);
      } else if (record.$rewindTo !== undefined) {
        const at = [...messages.keys()].indexOf(record.$rewindTo);
        if (at >= 0) messages = new Map([...messages].slice(0, at));
      } else if (record.type) put(record);
    },
    finish() {
      const all = delegated ? [] : [...messages.values()];
      return { tool: 'gemini', ...about, turns: all.flatMap((m) => m.turns), commits: all.flatMap((m) => m.commits) };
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
