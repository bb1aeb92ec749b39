import type { Environment } from '../../../../system/paths.ts';

export const OLLAMA_URL = 'http://127.0.0.1:11434';
/** The usual ports of llama.cpp and LM Studio. */
export const OPENAI_URLS = ['http://127.0.0.1:8080/v1', 'http://127.0.0.1:1234/v1'] as const;

export function isLoopback(url: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(new URL(url).hostname);
}

/** Ollama's own variable may be a bare host, with or without a port. */
export function ollamaUrl({ OLLAMA_HOST: host }: Environment): string {
  if (!host) return OLLAMA_URL;
  const url = host.includes('://') ? host : `http://${/:\d+$/.test(host) ? host : `${host}:11434`}`;
  return URL.canParse(url) ? url : OLLAMA_URL;
}

/** People give a server's address with or without `/v1`, or paste the whole endpoint. */
export function endpoint(url: string, api: 'ollama' | 'openai', path: string): string {
  const base = url.replace(/\/(?:chat\/completions|api(?:\/chat)?(?=\/*$))?\/*$/, '');
  if (api === 'ollama') return `${base.replace(/\/v1$/, '')}/api/${path}`;
  return `${new URL(base).pathname === '/' ? `${base}/v1` : base}/${path}`;
}
