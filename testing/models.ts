import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { tempDir } from './repo.ts';

/** What a stand-in does next: a model's reply, or a failure in the back end's own form. */
export type Behaviour = object | 'garbage' | 'limit' | 'error' | 'hang' | 'cut';

interface ChatBody {
  model: string;
  messages: { role: string; content: string }[];
  [option: string]: unknown;
}

/** A server on loopback that speaks Ollama's protocol, or OpenAI's. */
export async function standInServer(api: 'ollama' | 'openai', behaviour: Behaviour | ((body: ChatBody) => Behaviour)) {
  const state = { behaviour, requests: [] as ChatBody[], keys: [] as (string | undefined)[], url: '' };
  const server = createServer(async (request, response) => {
    const send = (status: number, body: object) => void response.writeHead(status).end(JSON.stringify(body));
    const fail = (status: number, message: string) => send(status, { error: api === 'ollama' ? message : { message } });
    const route = `${api} ${request.method} ${request.url}`;
    if (route === 'openai GET /v1/models') return send(200, { data: [{ id: 'text-embedding' }, { id: 'small' }] });
    if (route === 'ollama GET /api/tags') {
      return send(200, { models: [{ name: 'big:cloud', remote_host: 'https://cloud.invalid' }, { name: 'small' }] });
    }
    if (route !== 'openai POST /v1/chat/completions' && route !== 'ollama POST /api/chat') return fail(404, 'no route');
    const body = (await json(request)) as ChatBody;
    state.requests.push(body);
    state.keys.push(request.headers.authorization);
    const next = typeof state.behaviour === 'function' ? state.behaviour(body) : state.behaviour;
    if (next === 'hang') return;
    if (next === 'limit') return fail(429, 'slow down');
    if (next === 'error') return fail(500, 'the model crashed');
    const message = { role: 'assistant', content: next === 'garbage' ? 'Sure! {"memories": [' : JSON.stringify(next) };
    const reason = next === 'cut' ? 'length' : 'stop';
    if (api === 'ollama') return send(200, { message, done_reason: reason, prompt_eval_count: 70, eval_count: 9 });
    send(200, { choices: [{ message, finish_reason: reason }], usage: { prompt_tokens: 70, completion_tokens: 9 } });
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(close);
  state.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(state, { close });
}

const PROGRAM = String.raw`
const fs = require('node:fs'), path = require('node:path');
const at = (name) => path.join(__dirname, name);
const tool = path.basename(__filename), args = process.argv.slice(2);
const next = JSON.parse(fs.readFileSync(at('behaviour'), 'utf8'));
const files = Object.fromEntries([...args, '.gemini/settings.json'].filter((arg) => /^\S+\.(json|toml)$/.test(arg) &&
  fs.existsSync(arg)).map((file) => [path.basename(file), fs.readFileSync(file, 'utf8')]));
const call = { args, files, input: fs.readFileSync(0, 'utf8'), cwd: process.cwd(), listing: fs.readdirSync('.'),
  trusted: process.env.GEMINI_CLI_TRUST_WORKSPACE, pids: [process.pid] };
if (next === 'hang') {
  const idle = ['-e', 'setTimeout(() => {}, 120000)'];
  for (const detached of [false, true]) {
    call.pids.push(require('node:child_process').spawn(process.execPath, idle, { detached, stdio: 'inherit' }).pid);
  }
}
fs.appendFileSync(at('calls'), JSON.stringify(call) + '\n');
const say = (value) => console.log(JSON.stringify(value));
const text = next === 'garbage' ? 'Sure! {"memories": [' : JSON.stringify(next);
const failed = next === 'limit' || next === 'error', usage = { input_tokens: 70, output_tokens: 9 };
if (next === 'hang') setTimeout(() => {}, 120000);
else if (tool === 'claude') {
  const result = failed ? (next === 'limit' ? "You've hit your session limit · resets 3:45pm" : 'Not logged in') : text;
  const structured_output = typeof next === 'object' ? next : undefined;
  say({ type: 'result', subtype: 'success', is_error: failed, result, structured_output, usage, total_cost_usd: 0.002 });
} else if (tool === 'codex') {
  const message = next === 'limit' ? 'You’ve hit your usage limit. Try again at 4 PM.' : 'unexpected status 401';
  [{ type: 'thread.started' }, { type: 'turn.started' }].forEach(say);
  say({ type: 'item.completed', item: { type: 'error', message: 'only a warning' } });
  if (failed) [{ type: 'error', message }, { type: 'turn.failed', error: { message } }].forEach(say);
  else [{ type: 'item.completed', item: { type: 'agent_message', text } }, { type: 'turn.completed', usage }].forEach(say);
} else {
  console.error('Loaded cached credentials.');
  const error = next === 'limit' ? { message: 'You have exhausted your daily quota', code: 429 } : { message: 'No auth', code: 41 };
  const fence = '\x60\x60\x60', stats = { models: { flash: { tokens: { prompt: 70, candidates: 9 } } } };
  if (failed) console.error(JSON.stringify({ session_id: 's', error: { type: 'Error', ...error } }, null, 2));
  else console.log(JSON.stringify({ session_id: 's', response: fence + 'json\n' + text + '\n' + fence, stats }, null, 2));
}
if (failed) process.exitCode = tool !== 'gemini' ? 1 : next === 'limit' ? 173 : 41;
`;

interface ProgramCall {
  args: string[];
  files: Record<string, string>;
  input: string;
  cwd: string;
  listing: string[];
  trusted?: string;
  pids: number[];
}

/** A program that answers as `claude -p`, `codex exec` or `gemini` is documented to. */
export function standInProgram(tool: 'claude' | 'codex' | 'gemini', behaviour: Behaviour) {
  const folder = tempDir();
  const path = join(folder, tool);
  writeFileSync(path, `#!${process.execPath}${PROGRAM}`);
  chmodSync(path, 0o755);
  const behave = (next: Behaviour) => writeFileSync(join(folder, 'behaviour'), JSON.stringify(next));
  behave(behaviour);
  const log = join(folder, 'calls');
  const calls = (): ProgramCall[] =>
    (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []).map((line) => JSON.parse(line));
  return { folder, path, behave, calls };
}
