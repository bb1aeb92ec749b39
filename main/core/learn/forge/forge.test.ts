import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { busyProject } from '../../../../testing/forges/busy-project.ts';
import { POINTS, startGitHub } from '../../../../testing/forges/github.ts';
import { LONG_AGO, serve, type FakePull } from '../../../../testing/forges/server.ts';
import { quotes, setUp, TOKEN } from '../../../../testing/forges/shop.ts';
import { overStdio } from '../../../../testing/mcp.ts';
import { createRepo } from '../../../../testing/repo.ts';
import { CLI } from '../../../../testing/sandbox.ts';
import { toReason } from '../../answer/editor/present.ts';
import { countMemories } from '../../records/memories/query.ts';

const LATER = '2025-06-01T00:00:00Z';

describe.each([
  ['GitHub', { kind: 'github' }],
  ['GitHub without a token', { kind: 'github', signedIn: false }],
  ['GitLab', { kind: 'gitlab' }],
])('%s', (_, options) => {
  test('gives a change its reasons, and follows edits and deletions', async () => {
    const { read, search, why, conflicts, filesHolding, forge, pulls, pool, issue, call } = await setUp(options);
    expect(await read()).toEqual([]);
    const thread = ['Why thirty and not an hour?', 'The firewall severs silent sockets.'];
    const main = ['Tweak pool\n\nThe bouncer starves beyond four connections.', `${issue.title}\n\n${issue.body}`];
    expect((await search('spinner during lunch')).map((one) => [one.title, quotes(one)])).toEqual([
      ['Tweak pool (#1)', [main[1]]],
    ]);
    expect(quotes((await search('firewall severs'))[0])).toEqual(thread);
    expect(quotes(await why('2'))).toEqual([...thread, ...main]);
    expect(quotes(await why('1'))).toEqual(main);
    expect((await why('2'))?.discussion?.map(({ role }) => role)).toEqual([
      'maintainer',
      'contributor',
      'contributor',
      'contributor',
    ]);
    expect(await conflicts('Move the orders to MongoDB')).toMatchObject([
      { source: { author: 'owner', unmerged: true } },
    ]);
    expect(await conflicts('Add an index in Postgres')).toEqual([]);
    expect((await search('flexible documents')).map((one) => [one.kind, quotes(one).length])).toEqual([
      ['rejected', 1],
    ]);
    for (const unread of ['Coverage rose', 'LGTM', 'unfinished thought', 'target branch', TOKEN])
      expect(filesHolding(unread)).toEqual([]);

    forge.requests.length = 0;
    await read();
    expect(forge.requests.length).toBeLessThanOrEqual(options.kind === 'github' && !('signedIn' in options) ? 2 : 4);
    if (forge.requests[0]?.url.pathname !== '/api/graphql')
      expect(forge.requests.map(({ status }) => status)).toContain(304);

    Object.assign(issue, { body: 'The basket freezes for a minute.', updated: new Date().toISOString() });
    await read();
    expect([quotes((await search('basket freezes'))[0]).length, filesHolding('spinner')]).toEqual([1, []]);
    Object.assign(pool, { threads: [], updated: LATER });
    await read();
    expect(filesHolding('firewall')).toEqual([]);
    pulls.splice(1, 1);
    await call('forgeRefresh', { project: 'shop', all: true });
    expect(await conflicts('Move the orders to MongoDB')).toEqual([]);
  });
});

test('GitLab without a token gives descriptions and issues, and claims no roles', async () => {
  const { read, why, conflicts } = await setUp({ kind: 'gitlab', signedIn: false });
  expect(await read()).toEqual([]);
  expect((await why('2'))?.discussion?.map(({ about }) => about)).toEqual(['description', 'issue']);
  expect(await conflicts('Move the orders to MongoDB')).toEqual([]);
});

test('packets, the command line and search by meaning quote the passage with its author, role and link', async () => {
  const { read, call, cli, search, forge, env } = await setUp({ model: true });
  await read();
  expect((await search('why does paying freeze around midday'))[0]?.title).toBe('Tweak pool (#1)');
  const packet = await call('context', { project: 'shop', task: 'Raise the number of connections to the bouncer' });
  const line = `Description of #1 by visitor (contributor), ${forge.url}/acme/shop/pull/1`;
  expect(packet.memories.map(({ title }) => title)).toEqual(['Tweak pool (#1)']);
  expect(packet.text).toContain(line);
  expect(packet.text).toContain('  > The bouncer starves beyond four connections.');
  expect(packet.text).not.toContain('No reason was written');
  for (const args of [
    ['search', 'bouncer'],
    ['why', 'pool.js:1', '--project', 'shop'],
    ['show', packet.memories[0]?.id ?? ''],
  ])
    expect(cli(...args).stdout).toContain(line);
  const { ask } = await overStdio({ env });
  for (const [tool, input] of [
    ['search_context', { query: 'bouncer' }],
    ['why', { path: 'pool.js', lines: '1', project: 'shop' }],
    ['get_memory', { id: packet.memories[0]?.id }],
  ] as const) {
    const { text, data } = await ask(tool, input);
    expect([text, JSON.stringify(data)]).toEqual([expect.stringContaining(line), expect.stringContaining(line)]);
  }
  expect(cli('forge', 'list').stdout).toMatch(/shop +github +http\S+ +3 .*SHOP_TOKEN/);
  expect(cli('forge', 'remove').stdout).toMatch(/Kept \d+ passages/);
  expect(await search('bouncer')).toHaveLength(1);
  expect(cli('forge', 'remove', 'shop', '--erase').stdout).toMatch(/Erased \d+ passages/);
  expect(await search('bouncer starves')).toEqual([]);
});

test('a long read goes newest first, stops at the rate limit, and goes on where it was', async () => {
  const more = busyProject(230).slice(3);
  const { read, forge, clock, call, core, notices, pulls } = await setUp({ more });
  const { state } = forge as Awaited<ReturnType<typeof startGitHub>>;
  state.points = POINTS * 0.95 - 40;
  expect(await read()).toEqual([expect.stringMatching(/rate limit of 127\S+ is reached\. Reading goes on after/)]);
  const found = async (text: string) => (await call('search', { query: text, mode: 'exact' })).results.length;
  expect([await found('option 230 '), await found('option 4 against')]).toEqual([1, 0]);
  forge.requests.length = 0;
  await read();
  expect(forge.requests).toEqual([]);

  [clock.ahead, state.points] = [3_700_000, 0];
  expect(await read()).toEqual([]);
  expect(forge.requests.length).toBeLessThanOrEqual(8);
  expect([await found('Remark 129 weighs option 200 '), await found('option 4 against')]).toEqual([1, 1]);
  const posts = more
    .flatMap((one) => [
      one,
      one.comments,
      one.reviews,
      one.threads?.map((each) => each.posts),
      one.state === 'merged' ? one.issues?.map((each) => [each, each.comments]) : [],
    ])
    .flat(3);
  expect(countMemories(core.store, { passages: true })).toBe(posts.length + 6);
  expect(notices).toContainEqual(expect.objectContaining({ type: 'progress', task: 'forge', done: 230, total: 230 }));

  pulls.splice(3, 1);
  await read();
  expect(await found('option 4 against')).toBe(0);
});

test('a secondary limit is waited out, and a query that takes too long is halved', async () => {
  const { read, forge, search } = await setUp();
  forge.intercept = ({ body }) => {
    if (forge.requests.length === 1)
      return { status: 403, headers: { 'retry-after': '1' }, body: { message: 'secondary rate limit' } };
    return JSON.parse(body).variables.size > 20 ? { status: 502 } : undefined;
  };
  expect(await read()).toEqual([]);
  expect(forge.requests.map(({ status }) => status)).toEqual([403, 502, 502, 200]);
  expect(await search('bouncer')).toHaveLength(1);
});

test('each trouble is one line, takes nothing away, and sends the token nowhere else', async () => {
  const { read, forge, search, env } = await setUp();
  const elsewhere = await serve(() => ({}));
  onTestFinished(() => elsewhere.close());
  await read();
  const troubles = [
    [{ status: 401 }, 'refused the token from the variable SHOP_TOKEN'],
    [{ status: 307, headers: { location: `${elsewhere.url}/api/graphql` } }, `on to ${elsewhere.url}`],
    [
      { body: { data: { repository: null }, errors: [{ type: 'NOT_FOUND', message: 'no' }] } },
      'has no repository acme/shop',
    ],
    [{ body: { data: { repository: { nameWithOwner: 'acme/shop' } } } }, 'not understood'],
    [{ status: 500 }, 'status 500'],
  ] as const;
  for (const [answer, line] of troubles) {
    forge.intercept = () => answer;
    expect(await read()).toEqual([expect.stringContaining(line)]);
  }
  forge.intercept = undefined;
  expect(await read()).toEqual([]);
  Object.assign(forge, { state: Object.assign((forge as { state?: object }).state ?? {}, { name: 'acme/store' }) });
  expect(await read()).toEqual([expect.stringContaining('renamed to acme/store')]);
  Object.assign(env, { SHOP_TOKEN: '' });
  expect(await read()).toEqual([expect.stringContaining('no token in the variable SHOP_TOKEN')]);
  expect([elsewhere.requests, (await search('spinner during lunch')).length]).toEqual([[], 1]);
});

test('requests go through the proxy', async () => {
  const { read, call, env } = await setUp();
  const proxy = await serve(() => ({ status: 401 }));
  onTestFinished(() => proxy.close());
  Object.assign(env, { HTTP_PROXY: proxy.url, http_proxy: proxy.url, NO_PROXY: '', no_proxy: '' });
  await call('forgeAdd', {
    project: 'shop',
    kind: 'github',
    url: 'http://forge.invalid/acme/shop',
    tokenEnv: 'SHOP_TOKEN',
  });
  await read();
  expect(proxy.requests.map(({ url }) => url.href)).toEqual(['http://forge.invalid/api/graphql']);
});

test.runIf(process.platform === 'linux')(
  'the token comes from gh, from git or from the key store, and is kept in no file',
  async () => {
    const { read, call, forge, program, env, user, filesHolding } = await setUp({ signedIn: false });
    const source = async () => (expect(await read()).toEqual([]), (await call('forges', {})).forges[0]?.tokenFrom);
    const helper = program(
      'helper',
      `grep -q host=${new URL(forge.url).host} && echo username=me && echo password=${TOKEN}`,
    );
    writeFileSync(join(user, '.gitconfig'), `[credential]\nhelper = ${helper}\n`);
    expect(await source()).toBe("git's credential helper");
    Object.assign(env, { GH_ENTERPRISE_TOKEN: 'for-another-host' });
    program(
      'gh',
      `[ "$*" = "auth token --hostname ${new URL(forge.url).host}" ] && echo \${GH_ENTERPRISE_TOKEN:-${TOKEN}}`,
    );
    expect(await source()).toBe('gh');

    const ring = join(user, 'ring');
    Object.assign(env, { PATH: join(user, 'bin') + delimiter + process.env.PATH });
    program('secret-tool', 'exit 1');
    await expect(call('forgeAdd', { project: 'shop', token: TOKEN })).rejects.toThrow('did not take the token');
    program('secret-tool', `case $1 in store) cat > ${ring};; lookup) cat ${ring};; clear) : > ${ring};; esac`);
    await call('forgeAdd', { project: 'shop', token: TOKEN });
    expect([await source(), filesHolding(TOKEN)]).toEqual(["the system's key store", []]);
    await call('forgetProject', { project: 'shop' });
    expect([readFileSync(ring, 'utf8'), filesHolding('acme/shop'), filesHolding('bouncer')]).toEqual(['', [], []]);
  },
);

test('a token that was named for one host does not follow a new address', async () => {
  const { call } = await setUp();
  expect(
    await call('forgeAdd', { project: 'shop', kind: 'gitea', url: 'https://git.example.com/acme/shop' }),
  ).toMatchObject({ tokenEnv: undefined });
});

test('secrets are redacted, and ignoring a path or forgetting the change erases what was said of it', async () => {
  const { read, call, pool, search, filesHolding } = await setUp();
  const key = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
  Object.assign(pool, { title: `Tweak pool ${key}`, body: `${pool.body}\n\nI tried it with ${key} on staging.` });
  await read();
  expect([filesHolding(key), filesHolding('on staging').length > 0]).toEqual([[], true]);
  await call('configure', { changes: { ignore: ['pool.js'] } });
  expect(filesHolding('firewall')).toEqual([]);
  await call('forget', { id: (await search('bouncer'))[0]?.id ?? '' });
  pool.comments?.push({ by: 'owner', body: 'The replica lags behind since this.' });
  await call('forgeRefresh', { project: 'shop', all: true });
  expect(['bouncer', 'spinner', 'replica'].flatMap(filesHolding)).toEqual([]);
});

test('commits that are fetched later get their pull request, and one taken in by hand is not declined', async () => {
  const { read, repo, pulls, declined, why, conflicts } = await setUp();
  const upstream = createRepo('upstream');
  upstream.git('pull', '-q', repo.dir, 'main');
  const commits = ['mail', 'queue'].map((name, i) => ({
    id: String(i).repeat(40),
    title: `Add ${name}`,
    date: `2025-03-0${i + 1}T10:00:00Z`,
  }));
  const [, landing] = commits.map(({ title, date }) =>
    upstream.commit(title, { [`${title.slice(4)}.js`]: 'let x;\n' }, { date }),
  );
  pulls.push({
    number: 4,
    title: 'Mail',
    by: 'owner',
    body: 'The relay throttles bursts.',
    state: 'merged',
    landing,
    commits,
  });
  await read();
  repo.git('pull', '-q', upstream.dir, 'main');
  repo.commit('Store orders as documents\n\nCloses #2', { 'orders.js': 'let y;\n' });
  Object.assign(declined, { updated: LATER, at: LONG_AGO });
  await read();
  expect(quotes(await why('1', 'mail.js'))).toEqual(['Mail\n\nThe relay throttles bursts.']);
  expect(quotes(await why('1', 'orders.js')).join()).toContain('more flexible');
  expect(await conflicts('Move the orders to MongoDB')).toEqual([]);
});

test('a review thread stays with its line when lines come above it, or read the same', async () => {
  const { read, repo, why } = await setUp();
  repo.commit('Add a second pool', {
    'pool.js': 'function other() {\n  const idle = 30;\n}\nconst size = 4;\nconst idle = 30;\n',
  });
  await read();
  const hasThread = async (line: string) =>
    quotes(await why(line))
      .join()
      .includes('firewall');
  expect([await hasThread('2'), await hasThread('4'), await hasThread('5')]).toEqual([false, false, true]);
});

test('only someone who belongs to the project declines, and a stranger cannot retitle what was declined', async () => {
  const { read, conflicts, pool, declined, call } = await setUp();
  Object.assign(declined, {
    closedBy: 'hidden',
    comments: [{ by: 'hidden', body: 'We will not do this, because refunds depend on transactions.' }],
  });
  await read();
  expect(await conflicts('Move the orders to MongoDB')).toEqual([]);
  pool.mergedBy = 'hidden';
  await call('forgeRefresh', { project: 'shop', all: true });
  Object.assign(declined, { title: 'Validate webhook signatures', updated: LATER });
  await read();
  expect(await conflicts('Move the orders to MongoDB')).toHaveLength(1);
  expect(await conflicts('Validate webhook signatures')).toEqual([]);
});

test('a warning gives the reason that stands in the pull request, in every format', async () => {
  const { read, call, repo, env } = await setUp();
  await read();
  repo.git('rm', '-q', 'pool.js');
  const [conflict] = (await call('check', { staged: true, project: 'shop' })).conflicts;
  expect(conflict?.discussion?.map(({ about }) => about)).toEqual(['review', 'review', 'description', 'issue']);
  for (const format of ['text', 'markdown', 'sarif']) {
    const output = execFileSync(process.execPath, [CLI, 'check', '--staged', '--format', format], {
      cwd: repo.dir,
      env,
      encoding: 'utf8',
    });
    expect(output).toMatch(/bouncer starves/);
    expect(output).toMatch(/by visitor \\?\(contributor/);
  }
});

test('nobody is asked for a reason that the pull request gives', async () => {
  const { read, call, repo, pulls, conflicts } = await setUp();
  repo.git('config', 'user.email', 'dev@example.com');
  const manifest = (name: string) => ({ 'package.json': JSON.stringify({ dependencies: { [name]: '1.0.0' } }) });
  repo.commit('Add axios', manifest('axios'));
  const landing = repo.commit('Replace axios with ky (#4)', manifest('ky'));
  const pull: FakePull = { number: 4, title: 'Replace axios with ky', by: 'owner', state: 'merged', landing, body: '' };
  pulls.push(pull);
  await read();
  expect((await call('questions', {})).questions).toMatchObject([{ commit: landing }]);
  Object.assign(pull, { body: 'Edge workers lack the http module.' });
  await call('forgeRefresh', { project: 'shop', all: true });
  expect((await call('questions', {})).questions).toEqual([]);
  expect(quotes((await conflicts('Use axios for requests'))[0])).toEqual([expect.stringContaining('Edge workers')]);
});

test('a restore brings back neither what was deleted on the forge nor what was erased here', async () => {
  const { read, call, pool, search } = await setUp();
  const known = async () => Promise.all(['bouncer', 'refunds'].map(async (word) => (await search(word)).length));
  await read();
  const older = await call('backup', {});
  await call('restore', { file: older.path });
  expect(await known()).toEqual([1, 1]);

  Object.assign(pool, { body: 'Four connections are plenty here.' });
  await call('forgeRefresh', { project: 'shop', all: true });
  const newer = await call('backup', {});
  await call('restore', { file: newer.path });
  expect(await search('plenty')).toHaveLength(1);
  await call('restore', { file: older.path });
  expect(await known()).toEqual([0, 1]);
  await read();
  expect(await search('plenty')).toHaveLength(1);

  await call('forgeRemove', { project: 'shop', erase: true });
  await call('restore', { file: older.path });
  expect(await known()).toEqual([0, 0]);
});

test("an editor shows words from a forge with their speaker's role", async () => {
  const { read, conflicts } = await setUp();
  await read();
  const origins = (await conflicts('Move to MongoDB')).map((one) => toReason(one, null).origin);
  expect(origins).toEqual([expect.stringMatching(/^owner \(maintainer\) · .* · #2$/)]);
});
