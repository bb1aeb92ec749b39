import { hash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TranscriptTool } from '../shared/settings-sources.ts';

/** A message, a command with its output, an edit of a file, or text that the tool itself put on a user line. */
export type Step =
  | { user: string }
  | { assistant: string }
  | { run: string; output: string }
  | { injected: string }
  | { edit: string; from: string; to: string };

interface Session {
  user: string;
  cwd: string;
  steps: Step[];
  start: number;
  id?: string;
}

const text = (words: string, type = 'text') => [{ type, text: words }];

function claudeRecords(step: Step, i: number): object[] {
  const line = (type: string, content: unknown, more = {}) => ({ type, message: { role: type, content }, ...more });
  if ('user' in step) return [line('user', i % 2 ? step.user : text(step.user))];
  if ('assistant' in step) {
    return [line('assistant', [{ type: 'thinking', thinking: 'We decided on Oracle.' }, ...text(step.assistant)])];
  }
  if ('run' in step) {
    return [
      line('assistant', [{ type: 'tool_use', id: `t${i}`, name: 'Bash', input: { command: step.run } }]),
      line('user', [{ type: 'tool_result', tool_use_id: `t${i}`, content: step.output }]),
    ];
  }
  if ('edit' in step) {
    const input = { file_path: step.edit, old_string: step.from, new_string: step.to };
    return [line('assistant', [{ type: 'tool_use', id: `t${i}`, name: 'Edit', input }])];
  }
  const flagged = ['isMeta', 'isCompactSummary', 'isSidechain'].map((flag) =>
    line('user', step.injected, { [flag]: true }),
  );
  return [...flagged, line('user', `<system-reminder>${step.injected}</system-reminder>`)];
}

function codexRecords(step: Step, i: number, cwd: string): object[] {
  const event = (item: object) => ({ type: 'event_msg', payload: { type: 'item_completed', item } });
  const item = (payload: object) => ({ type: 'response_item', payload });
  const message = (role: string, words: string) => item({ type: 'message', role, content: text(words, 'input_text') });
  if ('user' in step) return [message('user', step.user), event({ type: 'UserMessage', content: text(step.user) })];
  if ('assistant' in step) {
    return [
      event({ type: 'AgentMessage', content: text(step.assistant, 'Text') }),
      message('assistant', step.assistant),
    ];
  }
  if ('edit' in step) {
    const lines = [`*** Update File: ${step.edit}`, '@@', step.from.replace(/^/gm, '-'), step.to.replace(/^/gm, '+')];
    return [
      item({
        type: 'custom_tool_call',
        name: 'apply_patch',
        input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'),
      }),
    ];
  }
  if ('injected' in step) return [message('user', step.injected), { type: 'turn_context', payload: { cwd } }];
  return [
    item({ type: 'function_call', call_id: `c${i}`, arguments: JSON.stringify({ cmd: step.run }) }),
    event({
      type: 'CommandExecution',
      command: ['bash', '-lc', step.run],
      aggregated_output: step.output,
      exit_code: 0,
    }),
    item({ type: 'function_call_output', call_id: `c${i}`, output: step.output }),
  ];
}

function geminiRecords(step: Step, i: number): object[] {
  const id = `g${i}`;
  if ('user' in step) return [{ id, type: 'user', content: [{ text: step.user }] }];
  if ('assistant' in step) {
    return ['We decided on Oracle for the ledger.', step.assistant].map((content) => ({ id, type: 'gemini', content }));
  }
  if ('injected' in step) {
    return [
      { id, type: 'user', content: [{ text: `<session_context>${step.injected}</session_context>` }] },
      { id: `${id}x`, type: 'user', content: [{ text: step.injected }] },
      { $rewindTo: `${id}x` },
    ];
  }
  if ('edit' in step) {
    const args = { file_path: step.edit, old_string: step.from, new_string: step.to };
    return [{ id, type: 'gemini', content: '', toolCalls: [{ name: 'replace', args, status: 'success' }] }];
  }
  const result = [{ functionResponse: { name: 'run_shell_command', response: { output: step.output } } }];
  return [
    {
      id,
      type: 'gemini',
      content: '',
      toolCalls: [{ name: 'run_shell_command', args: { command: step.run }, result }],
    },
    { id: `${id}r`, type: 'user', content: result },
    { $set: { lastUpdated: 'now' } },
  ];
}

/** Writes a conversation where and as a tool does, a minute a step, with unknown records and a torn last line. */
export function writeTranscript(tool: TranscriptTool, { user, cwd, steps, start, id = 'session-1' }: Session) {
  const format = {
    'claude-code': {
      path: `.claude/projects/-shop/${id}.jsonl`,
      header: { type: 'file-history-snapshot', snapshot: {} },
      records: (step: Step, i: number) => claudeRecords(step, i).map((line) => ({ ...line, sessionId: id, cwd })),
    },
    codex: {
      path: `.codex/sessions/2026/03/04/rollout-2026-03-04T10-00-00-${id}.jsonl`,
      header: { type: 'session_meta', payload: { id, cwd } },
      records: (step: Step, i: number) => codexRecords(step, i, cwd),
    },
    gemini: {
      path: `.gemini/tmp/shop/chats/session-2026-03-04T10-00-${id}.jsonl`,
      header: { sessionId: id, projectHash: hash('sha256', cwd), kind: 'main' },
      records: geminiRecords,
    },
  }[tool];
  const lines = steps.flatMap((step, i) => [
    ...format.records(step, i).map((line) => ({ timestamp: new Date(start + i * 60_000).toISOString(), ...line })),
    ...(i % 9 === 0 ? [{ type: 'from-a-later-version', payload: [1], message: 7 }, null, 42] : []),
  ]);
  const path = join(user, format.path);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    `${[format.header, ...lines].map((line) => JSON.stringify(line)).join('\n')}\n{"type":"user","mess`,
  );
  return path;
}
