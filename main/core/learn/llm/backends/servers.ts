import type { IncomingMessage } from 'node:http';
import * as z from 'zod';
import { describeError, systemCode } from '../../../../../shared/errors.ts';
import { proxyAgent } from '../../../../system/network.ts';
import type { Environment } from '../../../../system/paths.ts';
import { endpoint, isLoopback } from './addresses.ts';
import { BackendError, parseJson, reported, withSchema, type Backend, type Request } from './backend.ts';
import type { ServerName } from './choice.ts';

export interface Server {
  readonly backend: ServerName;
  readonly url: string;
  readonly model?: string;
  readonly key?: string;
  /** Names the proxy, if there is one. */
  readonly env: Environment;
}

const REPLY_LENGTH = 4_000_000;
const REPLY_TOKENS = 1_024;
/** Ollama's default of 4,096 would silently cut the instructions off a long prompt. */
const OLLAMA_CONTEXT = 8_192;

const failure = z.object({
  error: z.union([z.string(), z.object({ message: z.string(), type: z.string().nullish() })]),
});
const ollamaModels = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      remote_host: z.string().optional(),
      remote_model: z.string().optional(),
      capabilities: z.array(z.string()).optional(),
    }),
  ),
});
const openaiModels = z.object({ data: z.array(z.object({ id: z.string() })) });
const ollamaReply = z.object({
  message: z.object({ content: z.string() }),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});
const openaiReply = z.object({
  choices: z.array(
    z.object({
      message: z.object({ content: z.string().nullish(), reasoning_content: z.string().nullish() }),
      finish_reason: z.string().nullish(),
    }),
  ),
  usage: z.object({ prompt_tokens: z.number().optional(), completion_tokens: z.number().optional() }).nullish(),
});

/** Not `fetch`: it gives up after five minutes, which a model on a slow computer may need. No redirect is followed. */
async function send(url: string, { key, env }: Server, signal: AbortSignal, body?: object): Promise<[number, string]> {
  const { request } = await (url.startsWith('https:') ? import('node:https') : import('node:http'));
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const agent = isLoopback(url) ? false : await proxyAgent(url, env);
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const options = { method: body ? 'POST' : 'GET', headers, signal, agent };
    request(url, options, resolve)
      .on('error', reject)
      .end(body && JSON.stringify(body));
  });
  let text = '';
  for await (const chunk of response.setEncoding('utf8')) if ((text += chunk).length > REPLY_LENGTH) break;
  return [response.statusCode ?? 0, text];
}

async function exchange<T>(
  server: Server,
  path: string,
  shape: z.ZodType<T>,
  signal: AbortSignal,
  body?: object,
): Promise<T> {
  const name = `The model server at ${new URL(server.url).host}`;
  const url = endpoint(server.url, server.backend, path);
  const [status, text] = await send(url, server, signal, body).catch((error: unknown) => {
    signal.throwIfAborted();
    const cause = `${name} cannot be reached (${systemCode(error) || 'no answer'})`;
    throw new BackendError('unavailable', cause, 'Start it, or correct extractor.url.');
  });
  const value = parseJson(text);
  const error = failure.safeParse(value).data?.error;
  const said = typeof error === 'object' ? `${error.message}${error.type ? ` (${error.type})` : ''}` : error;
  if (said !== undefined || status >= 300) throw reported(name, said ?? `status ${status}`, status);
  const parsed = shape.safeParse(value);
  if (!parsed.success) throw new BackendError('reply', `${name} gave an answer that is not a chat reply`);
  return parsed.data;
}

/** The chat models that a server runs itself. */
export async function listModels(server: Server, signal: AbortSignal): Promise<string[]> {
  const names =
    server.backend === 'openai'
      ? (await exchange(server, 'models', openaiModels, signal)).data.map(({ id }) => id)
      : (await exchange(server, 'tags', ollamaModels, signal)).models
          .filter((model) => !model.remote_host && !model.remote_model)
          .filter(({ capabilities }) => capabilities?.includes('completion') ?? true)
          .map(({ name }) => name);
  return names.filter((name) => !/embed/i.test(name));
}

const messages = (request: Request): object[] => [
  { role: 'system', content: withSchema(request) },
  { role: 'user', content: request.material },
];
const cutShort = (): BackendError => new BackendError('reply', "The model's reply was cut off at its length limit");

export function ollamaBackend(server: Server): Backend {
  return async (request) => {
    const model = server.model ?? (await listModels(server, request.signal))[0];
    if (!model) throw new BackendError('unavailable', 'Ollama has no model', 'Pull one, and set extractor.model.');
    const reply = await exchange(server, 'chat', ollamaReply, request.signal, {
      model,
      messages: messages(request),
      format: request.schema,
      stream: false,
      think: false,
      truncate: false,
      shift: false,
      options: { num_ctx: OLLAMA_CONTEXT, num_predict: 2 * REPLY_TOKENS, temperature: 0 },
    });
    if (reply.done_reason === 'length') throw cutShort();
    return { text: reply.message.content, inputTokens: reply.prompt_eval_count, outputTokens: reply.eval_count };
  };
}

export function openaiBackend(server: Server): Backend {
  return async (request) => {
    // A server with one model needs no name, and need not list any.
    const model = server.model ?? (await listModels(server, request.signal).catch(() => []))[0] ?? 'default';
    const ask = (limits: object): Promise<z.infer<typeof openaiReply>> =>
      exchange(server, 'chat/completions', openaiReply, request.signal, {
        model,
        messages: messages(request),
        response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema: request.schema } },
        ...limits,
        stream: false,
      });
    const { choices, usage } = await ask({ temperature: 0, max_tokens: REPLY_TOKENS }).catch((error: unknown) => {
      // OpenAI's reasoning models refuse both, and count their thoughts as part of the reply.
      if (!/max_completion_tokens|temperature/.test(describeError(error))) throw error;
      return ask({ max_completion_tokens: 8 * REPLY_TOKENS });
    });
    const [choice] = choices;
    if (choice?.finish_reason === 'length') throw cutShort();
    // Reasoning models under LM Studio put the JSON among their thoughts.
    const text = choice?.message.content || choice?.message.reasoning_content || '';
    return { text, inputTokens: usage?.prompt_tokens, outputTokens: usage?.completion_tokens };
  };
}
