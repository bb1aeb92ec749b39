import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Environment } from '../../../../system/paths.ts';
import { BackendError, parseJson, reported, withSchema, type Backend, type Reply, type Request } from './backend.ts';
import { LABELS, type ProgramName } from './choice.ts';
import { runProgram } from '../../../base/process/run.ts';
import { describeError, systemCode } from '../../../../../shared/errors.ts';

export interface Program {
  readonly name: ProgramName;
  readonly path: string;
  readonly model?: string;
  /** A folder of Continuum's own, which is emptied for each call. */
  readonly scratch: string;
  readonly env: Environment;
}

interface Call {
  readonly args: readonly string[];
  readonly input: string;
  readonly env?: Environment;
}

interface Protocol {
  /** `write` saves a file in the scratch folder and gives its path. The program runs in `work` inside that folder. */
  prepare(request: Request, write: (name: string, content: string) => string): Call;
  /** The reply, or what the program said went wrong. */
  read(output: { stdout: string; stderr: string }): Reply | string | undefined;
}

const usage = z.object({ input_tokens: z.number(), output_tokens: z.number() }).partial().optional().catch(undefined);
const claudeResult = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean().optional(),
  result: z.string().optional(),
  errors: z.array(z.string()).optional(),
  structured_output: z.unknown().optional(),
  total_cost_usd: z.number().optional(),
  usage,
});
const codexEvent = z.object({
  type: z.string(),
  message: z.string().optional(),
  error: z.object({ message: z.string() }).optional(),
  item: z.object({ type: z.string(), text: z.string().optional() }).optional(),
  usage,
});
const geminiTokens = z.object({ tokens: z.object({ prompt: z.number(), candidates: z.number() }) });
const geminiResult = z.object({
  response: z.string().optional(),
  error: z.object({ message: z.string(), code: z.unknown().optional() }).optional(),
  stats: z
    .object({ models: z.record(z.string(), geminiTokens) })
    .optional()
    .catch(undefined),
});

const OUTPUT_BYTES = 20_000_000;

const CODEX_FEATURES = `shell_tool unified_exec view_image multi_agent goals apps plugins image_generation sleep_tool
  hooks`.split(/\s+/);

/** Programs print notices around their JSON. */
function lastObject(text: string): unknown {
  return parseJson(text.slice(text.lastIndexOf('\n{') + 1, text.lastIndexOf('}') + 1)) ?? parseJson(text);
}

/** On Windows a `.cmd` shim runs through cmd.exe, which can pass no line break. */
const asArgument = (text: string): string => (process.platform === 'win32' ? text.replace(/\s*\n/g, ' ') : text);

const PROTOCOLS: Readonly<Record<ProgramName, Protocol>> = {
  claude: {
    prepare: ({ instructions, material, schema }) => ({
      args: [
        ...[
          '-p',
          '--output-format',
          'json',
          '--json-schema',
          JSON.stringify(schema),
          '--system-prompt',
          asArgument(instructions),
        ],
        ...['--tools', '', '--strict-mcp-config', '--safe-mode', '--settings', '{"disableAllHooks":true}'],
        '--no-session-persistence',
      ],
      input: material,
    }),
    read({ stdout }) {
      // With `verbose` in the user's settings, the result ends a list of messages.
      const result = claudeResult.safeParse([lastObject(stdout)].flat().at(-1)).data;
      if (!result) return undefined;
      if (result.subtype !== 'success') return [result.subtype, ...(result.errors ?? [])].join(': ');
      if (result.is_error) return result.result;
      return {
        text: JSON.stringify(result.structured_output) ?? '',
        inputTokens: result.usage?.input_tokens,
        outputTokens: result.usage?.output_tokens,
        costUsd: result.total_cost_usd,
      };
    },
  },
  codex: {
    prepare: (request, write) => ({
      args: [
        ...['exec', '--json', '--skip-git-repo-check', '--ephemeral', '--ignore-user-config', '--ignore-rules'],
        ...['-s', 'read-only', '-c', 'web_search=disabled'],
        // `--disable` would refuse a name that this version does not know.
        ...CODEX_FEATURES.flatMap((name) => ['-c', `features.${name}=false`]),
        ...['--output-schema', write('schema.json', JSON.stringify(request.schema))],
      ],
      input: `${withSchema(request)}\n\n${request.material}`,
    }),
    read({ stdout }) {
      const events = stdout.split('\n').flatMap((line) => codexEvent.safeParse(parseJson(line)).data ?? []);
      const completed = events.find(({ type }) => type === 'turn.completed');
      if (!completed) return events.map(({ error, message }) => error?.message ?? message).findLast(Boolean);
      const text = events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text ?? '';
      return { text, inputTokens: completed.usage?.input_tokens, outputTokens: completed.usage?.output_tokens };
    },
  },
  gemini: {
    prepare(request, write) {
      write('work/.gemini/settings.json', '{"hooksConfig":{"enabled":false}}');
      const policy = write('policy.toml', '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n');
      return {
        args: ['-o', 'json', '--policy', policy, '--allowed-mcp-server-names', 'none', '-e', 'none'],
        input: `${withSchema(request)}\n\n${request.material}`,
        // With --skip-trust instead, the folder's settings would not be read and the user's hooks would run.
        env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      };
    },
    read({ stdout, stderr }) {
      const result = geminiResult.safeParse(lastObject(stdout.trim() ? stdout : stderr)).data;
      if (result?.error) return `${result.error.message}${result.error.code === 429 ? ' (rate limit)' : ''}`;
      if (result?.response === undefined) return undefined;
      const total = (field: 'prompt' | 'candidates'): number =>
        Object.values(result.stats?.models ?? {}).reduce((sum, { tokens }) => sum + tokens[field], 0);
      return { text: result.response, inputTokens: total('prompt'), outputTokens: total('candidates') };
    },
  },
};

/** These programs read the file that "@path" names, even with every tool off. A wide at-sign names nothing. */
const WIDE_AT = '\uff20';

export function programBackend({ name, path, model, scratch, env }: Program): Backend {
  const write = (file: string, content: string): string => {
    mkdirSync(join(scratch, file, '..'), { recursive: true });
    writeFileSync(join(scratch, file), content);
    return join(scratch, file);
  };
  const clear = (): void => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  return async (request) => {
    const cwd = join(scratch, 'work');
    clear();
    mkdirSync(cwd, { recursive: true, mode: 0o700 });
    const call = PROTOCOLS[name].prepare(request, write);
    // A dated model is retired in time, and Bedrock and Vertex name it otherwise. Its family's name lasts.
    const family = name === 'claude' ? /^claude-([a-z]+)-.*\d{8}$/.exec(model ?? '')?.[1] : undefined;
    const choice = [...(model ? ['--model', model] : []), ...(family ? ['--fallback-model', family] : [])];
    const args = [...call.args, ...choice, ...(name === 'codex' ? ['-'] : [])];
    const ran = await runProgram(path, args, {
      cwd,
      env: { ...env, ...call.env, PWD: cwd, ELECTRON_RUN_AS_NODE: undefined, CLAUDE_PROJECT_DIR: undefined },
      input: [call.input.replaceAll('@', WIDE_AT)],
      signal: request.signal,
      contain: 'tree',
      patient: true,
      maxBytes: OUTPUT_BYTES,
    })
      .catch((error: unknown) => {
        request.signal.throwIfAborted();
        throw new BackendError('unavailable', `Cannot run ${path} (${systemCode(error) || describeError(error)})`);
      })
      .finally(clear);
    const outcome = { ...ran, stdout: ran.stdout.toString() };
    const reply = PROTOCOLS[name].read(outcome);
    if (typeof reply === 'object') return { ...reply, text: reply.text.replaceAll(WIDE_AT, '@') };
    if (reply === undefined && outcome.code === 0) throw new BackendError('reply', `${LABELS[name]} gave no result`);
    const said = reply ?? (outcome.stderr.trim() || outcome.stdout.trim()).slice(-300);
    throw reported(LABELS[name], said || `exit code ${outcome.code}`);
  };
}
