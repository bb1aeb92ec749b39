import { expect, test } from 'vitest';
import { code, createProject, QUEUE } from '../../../../testing/workflow.ts';

const RETRY = 'Retry the upload\n\nThe gateway drops requests because it restarts every night.';
const retry = (attempts = 3, name = 'sendChunk') =>
  [
    'export function upload(chunk, gateway) {',
    `  for (let attempt = 0; attempt < ${attempts}; attempt++) {`,
    `    const reply = ${name}(gateway.address, chunk.bytes);`,
    "    if (reply.status !== 'gateway-restarting') return reply;",
    '  }',
    '}\n',
  ].join('\n');

async function project() {
  const box = await createProject();
  const ask = async (path: string, place: { lines?: string; symbol?: string }) => {
    await box.index();
    return box.call('why', { path, project: 'shop', ...place });
  };
  const story = async (path: string, lines: string) =>
    (await ask(path, { lines })).results.map(({ role, title }) => `${role}: ${title}`);
  return { ...box, ask, story };
}

test('the origin leads, past a move to another file that also renamed and re-indented the line', async () => {
  const { repo, story, ask } = await project();
  repo.commit(QUEUE, { 'all.ts': code('queue') + code('mail') + code('cart') });
  repo.commit(RETRY, { 'all.ts': code('queue') + code('mail') + code('cart') + retry() });
  repo.commit('Split the module\n\nIt was hard to read because it had grown so long.', {
    'all.ts': code('queue') + code('mail') + code('cart'),
    'net.ts': `namespace net {\n${retry(3, 'send_chunk').replace(/^/gm, '    ')}}\n`,
  });
  expect(await story('net.ts', '4')).toEqual(['introduced: Retry the upload', 'moved: Split the module']);
  expect((await ask('net.ts', { lines: '4' })).results[1]?.note).toContain('from all.ts');
});

test('a changed value leads on its own line, and nowhere else', async () => {
  const { repo, story } = await project();
  repo.commit(RETRY, { 'net.ts': retry() });
  repo.commit('Try nine times\n\nThree were too few because a restart takes a minute.', { 'net.ts': retry(9) });
  repo.commit('Clean up', { 'net.ts': retry(9).replaceAll('attempt', 'round') });
  expect((await story('net.ts', '2'))[0]).toBe('changed: Try nine times');
  expect(await story('net.ts', '2')).toHaveLength(3);
  expect(await story('net.ts', '4')).toEqual(['introduced: Retry the upload']);
});

test('an origin is shown though it is noise, and so is every plain change since', async () => {
  const { repo, story } = await project();
  repo.commit('wip', { 'net.ts': retry() });
  repo.commit('Pass the port', { 'net.ts': retry().replace('.address', '.address, gateway.port') });
  repo.commit('fix', { 'net.ts': retry().replace('.address', '.address, gateway.securePort') });
  expect((await story('net.ts', '3')).sort()).toEqual(['changed: Pass the port', 'changed: fix', 'introduced: wip']);
});

test.each([
  ['copied first', [{ 'net.ts': retry() + code('a') + code('b') }, { 'old.ts': null }]],
  ['removed first', [{ 'old.ts': null }, { 'net.ts': retry() + code('a') + code('b') }]],
])('a move in two commits is followed: %s', async (_, steps) => {
  const { repo, story } = await project();
  repo.commit(RETRY, { 'old.ts': retry() + code('a') + code('b') });
  for (const [i, files] of steps.entries()) repo.commit(`Step ${i}`, files);
  expect((await story('net.ts', '3'))[0]).toBe('introduced: Retry the upload');
});

test('a rewrite is crossed by a string that it kept', async () => {
  const { repo, story } = await project();
  repo.commit(RETRY, { 'old.ts': retry() });
  repo.commit('Rewrite the client', {
    'old.ts': null,
    'client.ts': "export const TRANSIENT = new Set([\n  'gateway-restarting',\n]);\n",
  });
  expect((await story('client.ts', '2'))[0]).toContain('Retry the upload');
});

test('a line that only resembles a removed one began where it was added', async () => {
  const { repo, story } = await project();
  repo.commit(RETRY, { 'net.ts': retry() });
  repo.commit(QUEUE, { 'net.ts': null, 'mail.ts': 'export function mail(to) {\n  const reply = queue.push(to);\n}\n' });
  expect(await story('mail.ts', '2')).toEqual(['introduced: Send mail from a queue']);
});

test('an ignored file is not read for an earlier form of a line', async () => {
  const { repo, story } = await project();
  repo.commit(RETRY, { 'secrets.ts': retry() + code('a') + code('b') });
  repo.commit('Move the upload', { 'secrets.ts': code('a') + code('b'), 'net.ts': retry() });
  expect(await story('net.ts', '3')).toEqual(['introduced: Move the upload']);
});

test("a commit with no reason has its merge's, or else says so and gives the lead", async () => {
  const { repo, ask } = await project();
  const merge = (branch: string, files: Record<string, string>, message: string) => {
    repo.git('checkout', '-qb', branch);
    repo.commit(`Add ${branch}`, files);
    repo.git('checkout', '-q', 'main');
    repo.git('merge', '--no-ff', '-m', message, branch);
  };
  merge('upload', { 'net.ts': retry() }, `Merge pull request #7 from dev/upload\n\n${RETRY}`);
  merge('mail', { 'mail.ts': code('mail') }, 'Merge pull request #8 from dev/mail');
  expect((await ask('net.ts', { lines: '3' })).results).toMatchObject([
    { title: 'Add upload', leads: ['#7'], note: expect.not.stringContaining('No reason') },
    { role: 'merged', reason: expect.stringContaining('restarts every night') },
  ]);
  expect((await ask('mail.ts', { lines: '2' })).results).toMatchObject([
    { title: 'Add mail', note: expect.stringMatching(/No reason was written.*#8/) },
  ]);
});

test('a symbol stands for its lines in the working file', async () => {
  const { repo, ask } = await project();
  const pool = (name: string, body: string) => `class ${name} {\n  close() {\n    ${body};\n  }\n}\n`;
  repo.commit(QUEUE, { 'pool.ts': pool('Mailer', 'queue.flush(pending)') });
  const both = pool('Mailer', 'queue.flush(pending)') + pool('Uploader', 'gateway.drain(chunks)');
  repo.commit(RETRY, { 'pool.ts': both });
  await ask('pool.ts', {});
  repo.write({ 'pool.ts': `// draft\n${both}` });
  expect((await ask('pool.ts', { symbol: 'Uploader.close' })).results).toMatchObject([
    { title: 'Retry the upload', lines: '8-10' },
  ]);
  expect((await ask('pool.ts', { symbol: 'close' })).note).toContain('also has Uploader.close');
  await expect(ask('pool.ts', { symbol: 'Uplader' })).rejects.toMatchObject({
    remedy: expect.stringMatching(/^Nearest: Uploader/),
  });
  await expect(ask('pool.ts', { symbol: 'close', lines: '2' })).rejects.toThrow('Both lines and a symbol');
});

test('a docstring that becomes a raw string is still the same line', async () => {
  const { repo, story } = await project();
  const put = (prefix: string) => ({ 'api.py': `def put(url):\n    ${prefix}"""Sends a PUT request."""\n` });
  repo.commit('Add the client', put(''));
  repo.commit('Silence the escape warnings', put('r'));
  expect(await story('api.py', '2')).toContain('introduced: Add the client');
});

test('a changed value leads though its commit says nothing', async () => {
  const { repo, story } = await project();
  repo.commit('stuff', { 'jobs.ts': 'export const WORKERS = 8;\n' });
  repo.commit('fix', { 'jobs.ts': 'export const WORKERS = 2;\n' });
  expect(await story('jobs.ts', '1')).toEqual(['changed: fix', 'introduced: stuff']);
});

test('the last edit leads where its title names what it added to the line', async () => {
  const { repo, story } = await project();
  const withTimeout = retry().replace('chunk.bytes', 'chunk.bytes, deadline');
  repo.commit('Add the uploader', { 'net.ts': retry() });
  repo.commit('Give up at the deadline', { 'net.ts': withTimeout });
  expect(await story('net.ts', '3')).toEqual(['changed: Give up at the deadline', 'introduced: Add the uploader']);
});

test('a swap of packages is no mere rename', async () => {
  const { repo, story } = await project();
  const using = (name: string) => ({
    'package.json': JSON.stringify({ dependencies: { [name]: '1.0.0' } }),
    'due.ts': `import ${name} from '${name}';\nexport const due = (sent) => ${name}(sent).add(14, 'days');\nexport const today = () => ${name}().startOf('day');\n`,
  });
  repo.commit('Add due dates', using('moment'));
  repo.commit('wip', using('dayjs'));
  expect(await story('due.ts', '2')).toContain('changed: wip');
});
