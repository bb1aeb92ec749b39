// The scenarios of the MCP conformance suite that need no fixture tools, against `continuum start`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { environment } from '../../bench/setup.ts';
import { CACHE, ROOT, run } from '../lib/shell.ts';

const SUITES = [
  {
    release: '0.1.16',
    options: [],
    scenarios: ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'],
  },
  {
    release: '0.2.0-alpha.12',
    options: ['--spec-version', '2026-07-28'],
    scenarios: ['tools-list', 'dns-rebinding-protection', 'http-header-validation'],
  },
];

/** Each release brings a hundred packages that nothing else needs, so they are kept out of the project's own. */
function install(release: string): string {
  const folder = join(CACHE, 'conformance', release);
  mkdirSync(folder, { recursive: true });
  const quietly = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error'];
  run('npm', ['install', '--prefix', '.', ...quietly, `@modelcontextprotocol/conformance@${release}`], {
    cwd: folder,
    shell: process.platform === 'win32',
  });
  return join(folder, 'node_modules', '@modelcontextprotocol', 'conformance', 'dist', 'index.js');
}

async function announcedUrl(output: Readable): Promise<string> {
  for await (const line of createInterface({ input: output })) {
    const url = /Serving MCP and REST on (\S+)/.exec(line)?.[1];
    if (url) return url;
    console.error(line);
  }
  throw new Error('"continuum start" ended without serving.');
}

/** The suite cannot send a token. Every other header passes as it came, Host and Origin too. */
async function proxyWithToken(url: string, token: string): Promise<Server> {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    const forwarded = request(url, { path: incoming.url, method: incoming.method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return proxy;
}

async function failedScenarios(url: string, cwd: string): Promise<string[]> {
  const failed: string[] = [];
  for (const { release, options, scenarios } of SUITES) {
    const suite = install(release);
    for (const scenario of scenarios) {
      const args = [suite, 'server', '--url', url, '--scenario', scenario, ...options];
      const [status] = await once(spawn(process.execPath, args, { cwd, stdio: 'inherit' }), 'exit');
      if (status !== 0) failed.push(`${scenario} (${release})`);
    }
  }
  return failed;
}

await import('./build.ts');
const user = mkdtempSync(join(tmpdir(), 'continuum-conformance-'));
const home = join(user, '.continuum');
mkdirSync(home, { mode: 0o700 });
writeFileSync(join(home, 'config.json'), JSON.stringify({ port: 0, paused: true }));
const server = spawn(process.execPath, [join(ROOT, 'dist', 'cli.js'), 'start'], {
  cwd: user,
  env: environment(user),
  stdio: ['ignore', 'ignore', 'pipe'],
});
const ended = once(server, 'exit');
try {
  const proxy = await proxyWithToken(await announcedUrl(server.stderr), readFileSync(join(home, 'token'), 'utf8'));
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`;
  const failed = await failedScenarios(url, user).finally(() => proxy.close().closeAllConnections());
  if (failed.length > 0) throw new Error(`Failed: ${failed.join(', ')}.`);
  console.log('\nEvery scenario passed.');
} finally {
  server.kill();
  await ended;
  rmSync(user, { recursive: true, force: true, maxRetries: 5 });
}
