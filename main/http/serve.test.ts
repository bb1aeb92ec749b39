import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../shared/client.ts';
import { contract } from '../../shared/contract/index.ts';
import { LIMITS } from '../../shared/limits.ts';
import { createServed, overHttp } from '../../testing/mcp.ts';
import { serverUrl } from '../core/manage/auth/sign-in.ts';
import { RATE } from './rate.ts';

const NOTE = { project: 'shop', text: 'Keep prices as integer cents, because floats broke rounding.' };

/** Unlike `fetch`, this sends the Host header and the path as they are given. */
function send(url: string, path: string, headers: Record<string, string> = {}, method = 'GET', body?: string) {
  return new Promise<{ status?: number; headers: Record<string, unknown>; text: string }>((resolve, reject) => {
    request(url, { path, method, headers }, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, text: (await response.toArray()).join('') });
    })
      .on('error', reject)
      .end(body);
  });
}

const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

test('data needs the token in the data folder, and a loopback Host and Origin', async () => {
  const { url, token, home, call } = await createServed();
  await call('add', NOTE);
  expect(readFileSync(join(home, 'token'), 'utf8')).toBe(token);
  expect(statSync(join(home, 'token')).mode & 0o077).toBe(0);
  expect(Object.keys(await createClient({ url }).health())).toEqual(['ok', 'version']);
  expect(await createClient({ url, token }).health()).toMatchObject({ ok: true, projects: 1, memories: 1 });

  for (const path of ['/v1/list', '/v1/notices', '/mcp', '/mcp/']) {
    expect((await send(url, path)).status).toBe(401);
    expect((await send(url, path, bearer('wrong'))).status).toBe(401);
  }
  for (const headers of [
    { host: 'example.test' },
    { host: 'localhost.example.test' },
    { origin: 'https://example.test' },
    { origin: 'null' },
  ]) {
    for (const path of ['/v1/list', '/mcp', '/health', '/']) {
      expect((await send(url, path, { ...bearer(token), ...(headers as object) })).status).toBe(403);
    }
  }
  expect((await send(url, '/v1/list', { ...bearer(token), origin: url })).status).toBe(200);
});

test('a link signs one browser in, whose cookie works only for its own pages', async () => {
  const { url, notices } = await createServed();
  const path = /\/signin\?code=\w+/.exec(JSON.stringify(notices))?.[0] ?? '';
  const { status, headers } = await send(url, path);
  expect(status).toBe(303);
  expect(String(headers['set-cookie'])).toMatch(/HttpOnly; SameSite=Strict/);
  const cookie = String(headers['set-cookie']).split(';')[0] ?? '';
  expect((await send(url, path)).status).toBe(401);

  expect((await send(url, '/v1/settings', { cookie, origin: url }, 'POST')).status).toBe(200);
  expect((await send(url, '/v1/settings', { cookie, origin: 'http://127.0.0.1:1' }, 'POST')).status).toBe(401);
  expect((await send(url, '/v1/list', { cookie, 'sec-fetch-site': 'same-site' })).status).toBe(401);
});

test('a link that is over an hour old is refused', async () => {
  let now = Date.now();
  const { url, call } = await createServed({ now: () => now });
  const link = new URL((await call('signInLink', {})).url);
  now += 3_600_001;
  expect((await send(url, link.pathname + link.search)).status).toBe(401);
});

test('the pages are served, and nothing beside them', async () => {
  const { url } = await createServed();
  const page = await send(url, '/');
  expect(page).toMatchObject({ status: 200, text: expect.stringContaining('<script') });
  expect(page.headers['content-security-policy']).toContain("default-src 'self'");
  for (const path of ['/../cli.js', '/..%2fcli.js', '/assets/%2e%2e/%2e%2e/cli.js'])
    expect((await send(url, path)).status).toBe(404);
});

test('named tokens are limited, recorded and revoked', async () => {
  const { url, call, filesHolding } = await createServed();
  const hidden = await call('add', {
    project: 'payroll',
    text: 'Keep salaries as integer cents, because floats broke rounding.',
  });
  await call('add', NOTE);
  const reader = createClient({ url, token: (await call('createToken', { name: 'reader', readOnly: true })).token });
  const { token } = await call('createToken', { name: 'ci', projects: ['shop'] });
  const ci = createClient({ url, token });
  expect(filesHolding(token)).toEqual([]);
  await expect(call('createToken', { name: 'CI' })).rejects.toMatchObject({ code: 'conflict' });

  expect((await reader.call('list', {})).memories).toHaveLength(2);
  await expect(reader.call('add', NOTE)).rejects.toMatchObject({ status: 403 });
  for (const [name, { access }] of Object.entries(contract)) {
    if (access === 'owner')
      await expect(ci.call(name as never, {} as never), name).rejects.toMatchObject({ status: 403 });
  }
  await expect(ci.call('show', { id: hidden.id })).rejects.toMatchObject({ status: 404 });
  await expect(ci.call('add', { ...NOTE, project: 'payroll' })).rejects.toMatchObject({ status: 404 });
  expect(await ci.health()).toMatchObject({ projects: 1, memories: 1 });

  const { ask } = await overHttp(url, token);
  const seen = [
    await ask('get_context'),
    await ask('get_context', { project: 'shop', task: 'keep salaries as integer cents' }),
    await ask('search_context', { query: 'cents', project: '*' }),
    await ask('check_plan', { plan: 'use floats for cents' }),
    await ask('cross_project_insights', { project: 'shop', task: 'integer cents' }),
    await ask('memory_timeline'),
    await ask('list_projects'),
  ];
  expect(seen.filter(({ isError }) => isError)).toEqual([]);
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`payroll|${hidden.id}`));
  expect((await ci.call('add', { project: 'shop', text: 'Invoices are numbered by year.' })).source.author).toBe('ci');

  await call('revokeToken', { name: 'ci' });
  await expect(ci.call('list', {})).rejects.toMatchObject({ status: 401 });
});

test('a write with an operation id happens once, and its stored result goes when the memory is forgotten', async () => {
  const { url, token, call, filesHolding } = await createServed();
  const client = createClient({ url, token });
  const [first, second] = await Promise.all([1, 2].map(() => client.call('add', NOTE, { operationId: 'a' })));
  expect(second).toEqual(first);
  const id = first?.id ?? '';
  await expect(client.call('add', { ...NOTE, text: 'Something else.' }, { operationId: 'a' })).rejects.toMatchObject({
    status: 409,
  });

  for (let i = 0; i < 2; i++)
    await send(url, `/v1/memories/${id}`, { ...bearer(token), 'idempotency-key': 'b' }, 'PATCH', '{"pinned":true}');
  expect((await call('show', { id })).history.filter(({ action }) => action === 'pinned')).toMatchObject([
    { by: 'owner' },
  ]);

  await client.call('context', {});
  await client.call('forget', { id }, { operationId: 'c' });
  expect(filesHolding('floats broke')).toEqual([]);
  await expect(client.call('add', NOTE, { operationId: 'a' })).rejects.toMatchObject({ status: 404 });
});

test('bad requests get their status and a cause', async () => {
  const { url, token } = await createServed();
  const mcp = { ...bearer(token), 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const huge = JSON.stringify({ query: 'x'.repeat(LIMITS.request) });
  for (const [method, path, body, status, cause] of [
    ['POST', '/v1/search', '{"query":', 400, 'not JSON'],
    ['POST', '/v1/search', '[]', 400, 'JSON object'],
    ['GET', '/v1/search?query=a&limit=many', undefined, 400, 'limit'],
    ['GET', '/v1/constructor', undefined, 404, 'openapi.json'],
    ['GET', '/v1/add', undefined, 405, 'POST'],
    ['POST', '/v1/search', huge, 413, 'limit'],
    ['POST', '/mcp', huge, 413, 'error'],
    ['GET', '/v1/search?query=12&limit=3&typing=true', undefined, 200, 'results'],
  ] as const) {
    expect(await send(url, path, mcp, method, body), path).toMatchObject({
      status,
      text: expect.stringContaining(cause),
    });
  }
  expect((await send(url, '/v1/search', { ...mcp, 'transfer-encoding': 'chunked' }, 'POST', huge)).status).toBe(413);
});

test('each token has a rate of its own', async () => {
  let now = Date.now();
  const { url, token, call } = await createServed({ now: () => now });
  const busy = bearer((await call('createToken', { name: 'busy' })).token);
  for (let i = 0; i < RATE.burst; i++) await send(url, '/v1/list', busy);
  expect(await send(url, '/v1/list', busy)).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  expect((await send(url, '/v1/list', bearer(token))).status).toBe(200);
  now += 1_000;
  expect((await send(url, '/v1/list', busy)).status).toBe(200);
});

test('the OpenAPI document has every operation, and each reference in it resolves', async () => {
  const { text } = await send((await createServed()).url, '/v1/openapi.json');
  const document = JSON.parse(text);
  for (const name of Object.keys(contract)) expect(document.paths[`/v1/${name}`].post.operationId).toBe(name);
  expect(document.paths['/v1/add'].post.requestBody.content['application/json'].schema.required).toEqual([
    'project',
    'text',
  ]);
  for (const [, path = ''] of text.matchAll(/"\$ref":"#\/([^"]+)"/g)) expect(document).toHaveProperty(path.split('/'));
});

test('notices stream to the client', async () => {
  const { url, token } = await createServed();
  const client = createClient({ url, token });
  for await (const notice of client.notices()) {
    if (notice.type === 'activity') await client.call('add', NOTE);
    else return expect(notice).toEqual({ type: 'changed' });
  }
  expect.unreachable();
});

test('a port in use is reported, the rest works, and it is taken once free', async () => {
  const other = createServer();
  onTestFinished(() => void other.close());
  await once(other.listen(0, '127.0.0.1'), 'listening');
  const { port } = other.address() as AddressInfo;
  const { notices, core, call } = await createServed({}, port);
  expect(notices).toContainEqual({
    type: 'message',
    level: 'warning',
    text: expect.stringContaining(`port ${port} is in use`),
  });
  await expect(call('signInLink', {})).rejects.toMatchObject({ code: 'unavailable' });
  other.close();
  await expect.poll(() => serverUrl(core), { timeout: 30_000 }).toBe(`http://127.0.0.1:${port}`);
});
