import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, copyFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { GITEA } from '../scripts/lib/gitea.ts';
import { removeScratch } from '../scripts/lib/shell.ts';

const NOBODY = 65534;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A real Gitea on loopback, with these users and pages of three. It ends with the test. */
export async function startGitea(names: readonly string[]) {
  const dir = mkdtempSync(join(tmpdir(), 'ct-gitea-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const sections = {
    '': { WORK_PATH: dir, RUN_MODE: 'prod' },
    server: { HTTP_ADDR: '127.0.0.1', HTTP_PORT: port, ROOT_URL: url, OFFLINE_MODE: true, DISABLE_SSH: true },
    database: { DB_TYPE: 'sqlite3', PATH: join(dir, 'gitea.db'), SQLITE_JOURNAL_MODE: 'WAL' },
    security: { INSTALL_LOCK: true, PASSWORD_HASH_ALGO: 'pbkdf2$1$20' },
    api: { MAX_RESPONSE_ITEMS: 3 },
    cron: { ENABLED: false },
    'cron.update_checker': { ENABLED: false },
    actions: { ENABLED: false },
    indexer: { ISSUE_INDEXER_TYPE: 'db' },
    picture: { DISABLE_GRAVATAR: true, ENABLE_FEDERATED_AVATAR: false },
    log: { LEVEL: 'error' },
  };
  const lines = Object.entries(sections).flatMap(([name, values]) => [
    name && `[${name}]`,
    ...Object.entries(values).map((pair) => pair.join(' = ')),
  ]);
  const [program, ini] = [join(dir, 'gitea'), join(dir, 'app.ini')];
  writeFileSync(ini, lines.join('\n'));
  // It refuses to run as root, and another user may not be able to reach the checkout.
  copyFileSync(GITEA, program);
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) for (const path of [dir, ini]) chownSync(path, NOBODY, NOBODY);
  const options = {
    ...user,
    cwd: dir,
    env: { PATH: process.env.PATH, HOME: dir, USER: user ? 'nobody' : process.env.USER },
  };
  const gitea = (...args: string[]) => execFileSync(program, ['-c', ini, ...args], { ...options, stdio: 'pipe' });
  const password = ['open', 'sesame', port].join('-');
  const account = (name: string) => ({ username: name, email: `${name}@example.com`, password });
  gitea('migrate');
  gitea(
    'admin',
    'user',
    'create',
    '--admin',
    '--must-change-password=false',
    ...Object.entries(account('root')).map(([key, value]) => `--${key}=${value}`),
  );
  const server = spawn(program, ['-c', ini, 'web'], { ...options, stdio: 'ignore', detached: true });
  const ended = once(server, 'exit');
  const stop = async () => {
    if (server.pid && server.exitCode === null && server.signalCode === null) process.kill(-server.pid, 'SIGKILL');
    await ended;
  };
  onTestFinished(async () => {
    await stop();
    removeScratch(dir);
  });

  const api = async (name: string, method: string, path: string, body?: object) => {
    const headers = { authorization: `Basic ${btoa(`${name}:${password}`)}`, 'content-type': 'application/json' };
    const reply = await fetch(`${url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${text}`);
    return text && JSON.parse(text);
  };
  await vi.waitFor(() => api('root', 'GET', '/version'), { timeout: 60_000, interval: 100 });
  for (const name of names)
    await api('root', 'POST', '/admin/users', { ...account(name), must_change_password: false });
  return { url, password, api, stop };
}
