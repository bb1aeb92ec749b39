import { join } from 'node:path';
import type { BackendName } from '../../../../../shared/settings-sources.ts';
import { expandHome } from '../../../../system/paths.ts';
import type { Core } from '../../../base/core/core.ts';
import { findExecutable } from '../../../base/process/find.ts';
import { isLoopback, ollamaUrl, OPENAI_URLS } from './addresses.ts';

export type ProgramName = 'claude' | 'codex' | 'gemini';
export type ServerName = 'ollama' | 'openai';

export const LABELS: Readonly<Record<BackendName, string>> = {
  rules: 'Rules only',
  claude: 'Claude Code',
  codex: 'Codex CLI',
  gemini: 'Gemini CLI',
  ollama: 'Ollama',
  openai: 'OpenAI-compatible server',
};
const VENDORS: Readonly<Record<ProgramName, string>> = { claude: 'Anthropic', codex: 'OpenAI', gemini: 'Google' };
const DAILY_LIMITS = { local: 1_000, remote: 100 };
const TEXT = 'Redacted commit messages, diffs and opted-in conversations';

export function isServer(backend: BackendName): backend is ServerName {
  return backend === 'ollama' || backend === 'openai';
}

/** Looks for the file, and runs nothing. A program that the settings name is never swapped for another. */
export function findProgram({ config, env, paths }: Core, name: ProgramName): string | undefined {
  const { extractor, claudeBin } = config.read();
  const named = (extractor.backend === name && extractor.bin) || (name === 'claude' && claudeBin) || name;
  return findExecutable(expandHome(named, paths.user), env, [join(paths.user, '.local', 'bin')]);
}

/** The addresses that take the place of the usual ports, if the settings or the environment give any. */
export function redirectedServers({ config, env }: Core): readonly string[] | undefined {
  const listed = env.CONTINUUM_MODEL_SERVERS?.split(',').filter((url) => /^https?:/.test(url) && URL.canParse(url));
  return config.read().extractor.servers ?? listed;
}

/** The address of the chosen server. */
export function serverUrl(core: Core, backend: ServerName): string | undefined {
  const usual = backend === 'ollama' ? [ollamaUrl(core.env)] : OPENAI_URLS;
  const host = backend === 'ollama' && core.env.OLLAMA_HOST ? usual : undefined;
  return core.config.read().extractor.url ?? (host ?? redirectedServers(core) ?? usual)[0];
}

export interface Destination {
  readonly local: boolean;
  readonly destination: string;
}

export function destinationOf(backend: BackendName, url?: string, model = ''): Destination {
  if (backend === 'rules') return { local: true, destination: 'No language model runs, and no text is sent anywhere.' };
  if (!isServer(backend)) {
    return { local: false, destination: `${TEXT} go to ${VENDORS[backend]}, on your ${LABELS[backend]} account.` };
  }
  if (backend === 'ollama' && /[:-]cloud$/.test(model)) {
    return { local: false, destination: `${TEXT} go to Ollama's cloud, which runs ${model}.` };
  }
  if (url && !isLoopback(url)) return { local: false, destination: `${TEXT} go to ${new URL(url).host}.` };
  return {
    local: true,
    destination: `${TEXT} go to a server on this computer${url ? ` (${new URL(url).host})` : ''}.`,
  };
}

/** Where the chosen back end sends text, and how many calls it may take a day. */
export function chosenBackend(core: Core): Destination & { backend: BackendName; dailyLimit: number } {
  const { backend, model, dailyLimit } = core.config.read().extractor;
  const place = destinationOf(backend, isServer(backend) ? serverUrl(core, backend) : undefined, model);
  return { ...place, backend, dailyLimit: dailyLimit ?? DAILY_LIMITS[place.local ? 'local' : 'remote'] };
}
