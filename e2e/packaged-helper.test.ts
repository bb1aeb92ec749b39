import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { packagedApp } from '../testing/packaged.ts';
import { createRepo, tempDir } from '../testing/repo.ts';

const which = (program: string) => execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();

// A network namespace of its own has no route anywhere. Where one cannot be made, the model hub is still a decoy.
const isolation = [['-n'], ['-rn']].find((flags) => spawnSync('unshare', [...flags, 'true']).status === 0);
const offline = (command: string[]) => (isolation ? [which('unshare'), ...isolation, ...command] : command);
const downloads: string[] = [];
const hub = createServer((request, response) => {
  downloads.push(request.url ?? '');
  response.writeHead(503).end();
});

const QUESTION = 'why is money not stored with decimals';
const ANSWER = 'Keep prices as integer cents';
const user = tempDir();
const env = { HOME: user, CONTINUUM_HOME: join(user, '.continuum'), PATH: tempDir(), HF_ENDPOINT: '' };
let app: Awaited<ReturnType<typeof packagedApp>>;

async function continuum(...args: string[]) {
  const [file, ...rest] = offline([app.command, ...args, '--json']);
  return JSON.parse((await promisify(execFile)(file as string, rest, { env, cwd: user })).stdout);
}

beforeAll(async () => {
  app = await packagedApp();
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  env.HF_ENDPOINT = `http://127.0.0.1:${(hub.address() as AddressInfo).port}/`;
  symlinkSync(which('git'), join(env.PATH, 'git'));
  const repo = createRepo();
  repo.commit(`${ANSWER}\n\nFloats broke rounding on invoices, because 0.1 has no exact binary form.`, {
    'price.py': 'def to_cents(price):\n    return round(price * 100)\n',
  });
  repo.commit('Retry webhooks with back-off\n\nThe provider drops requests during deploys, so we lost events.');
  repo.commit('Serve avatars from a CDN\n\nThis avoids slow page loads in Australia.');
  await continuum('track', repo.dir);
  await continuum('index');
});

afterAll(() => void hub.close());

test('the bundled command line answers by meaning, from the bundled model', async () => {
  expect(spawnSync('/bin/sh', ['-c', 'command -v node'], { env }).status).not.toBe(0);
  const { results } = await continuum('search', QUESTION, '--mode', 'semantic');
  expect(results[0].text).toContain(ANSWER);
  expect(results[0].similarity).toBeGreaterThan(0.2);
  expect(downloads).toEqual([]);
  expect(existsSync(join(env.CONTINUUM_HOME, 'models', 'Xenova'))).toBe(false);
});

test('the bundled command line parses a file to find a symbol', async () => {
  const { results } = await continuum('why', 'price.py:to_cents', '--project', 'shop');
  expect(results).toMatchObject([{ title: ANSWER, lines: '1-2' }]);
});

test('the bundled MCP helper answers by meaning with the app closed', async () => {
  const [command, ...args] = offline([app.command, 'mcp']);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: command as string, args, env, cwd: user }));
  onTestFinished(() => client.close());
  const result = await client.callTool({ name: 'search_context', arguments: { query: QUESTION, mode: 'semantic' } });
  expect(result.isError).toBeFalsy();
  expect(JSON.stringify(result.content)).toContain(ANSWER);
  expect(downloads).toEqual([]);
});

test('the command works through a link, as from a folder on the PATH', () => {
  const link = join(tempDir(), 'continuum');
  symlinkSync(app.command, link);
  expect(execFileSync(link, ['--version'], { env: { ...env, PATH: '/usr/bin:/bin' }, encoding: 'utf8' })).toMatch(
    /^\d+\.\d+/,
  );
});

test('the package has native binaries for its own system only', () => {
  const native = readdirSync(app.resources, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.(node|dll|dylib|so(\.\d+)*)$/.test(file),
  );
  expect(native.length).toBeGreaterThanOrEqual(4);
  expect(native.filter((file) => !file.replace('linux/', 'linux-').includes(`linux-${process.arch}`))).toEqual([]);
});

test('the package has the licences of what its processes and its windows bundle', () => {
  const notices = readFileSync(join(app.resources, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['commander', 'react-dom', 'better-sqlite3']) expect(notices).toContain(`\n${name} `);
});
