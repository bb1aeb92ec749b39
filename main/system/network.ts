import tls from 'node:tls';
import type { Agent, AgentOptions } from 'node:http';
import type { Environment } from './paths.ts';

let trusted = false;

/** A company's proxy signs with its own authority, which is in the system's store and not in Node's. */
export function trustSystemAuthorities(): void {
  // Node can do so from 22.19 on.
  if (trusted || !('setDefaultCACertificates' in tls)) return;
  tls.setDefaultCACertificates([...tls.getCACertificates('default'), ...tls.getCACertificates('system')]);
  trusted = true;
}

/** An agent that goes through the proxy of `HTTPS_PROXY` or `HTTP_PROXY`, but for `NO_PROXY` and this computer. */
export async function proxyAgent(url: string, env: Environment): Promise<Agent> {
  const isSecure = url.startsWith('https:');
  if (isSecure) trustSystemAuthorities();
  const direct = [env.no_proxy ?? env.NO_PROXY ?? [], 'localhost', '127.0.0.1', '::1'].flat().join();
  const { Agent } = await (isSecure ? import('node:https') : import('node:http'));
  return new Agent({ proxyEnv: { ...env, no_proxy: direct, NO_PROXY: direct } } as AgentOptions);
}
