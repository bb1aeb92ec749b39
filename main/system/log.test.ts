import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { withSecrets } from '../../testing/proposals.ts';
import { createRepo } from '../../testing/repo.ts';
import { createHome, createSandbox } from '../../testing/sandbox.ts';
import { EMBEDDING_MODEL } from '../core/base/embedding/model.ts';
import { LOG_BYTES } from './log.ts';
import { entryScript, logFiles, resolvePaths } from './paths.ts';

type Home = ReturnType<typeof createHome>;

const files = ({ env }: Home) => logFiles(resolvePaths(env));
const logOf = (box: Home) => readFileSync(files(box).current, 'utf8');
const script = (code: string) => [
  '--input-type=module',
  '-e',
  `import * as log from '${new URL('log.ts', import.meta.url)}'; log.startLog('cli'); ${code}`,
];

function emptyHome() {
  const box = createHome();
  mkdirSync(box.home);
  return box;
}

/** A store in which adding a memory fails as nobody foresaw, with a message that quotes the user. */
function sabotaged() {
  const box = createSandbox();
  box.core.store.db.exec("CREATE TRIGGER fault BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'zanzibar'); END");
  return box;
}

test.each([
  ['uncaughtException', 'setTimeout(() => { throw error; })'],
  ['unhandledRejection', 'Promise.reject(error)'],
])('an %s ends the process, and is logged without its message', (event, code) => {
  const box = emptyHome();
  const message = JSON.stringify(`zanzibar ${withSecrets('{github}')}\n    at zanzibar (node:fs:1:1)`);
  const error = `const error = new RangeError(${message}, { cause: Object.assign(new Error('zanzibar'), { code: 'EIO' }) });`;
  const { status, stdout, stderr } = spawnSync(process.execPath, script(error + code), {
    env: box.env,
    encoding: 'utf8',
  });
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringContaining('RangeError: zanzibar')]);
  expect(logOf(box)).toMatch(
    new RegExp(`error cli\\[\\d+\\] \\S+ ${event}: RangeError\n    at [^]*caused by Error EIO`),
  );
  expect(box.filesHolding('zanzibar')).toEqual([]);
});

test('several processes share one log of whole lines, which is rotated, capped and private', async () => {
  const box = emptyHome();
  const flood = script(`for (let i = 0; i < 1500; i++) log.logWarning(i + ' ' + 'x'.repeat(400) + '.');`);
  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, flood, { env: box.env })));
  const { current, previous } = files(box);
  expect(readdirSync(dirname(current))).toEqual(['continuum.log', 'continuum.old.log']);
  for (const file of [current, previous]) {
    expect(statSync(file).size).toBeLessThan(LOG_BYTES + 5_000);
    const lines = readFileSync(file, 'utf8').trim().split(/\r?\n/);
    expect(lines.filter((line) => !/^\S+ warn cli\S+ \S+ \d+ x{400}\.$/.test(line))).toEqual([]);
  }
  if (process.platform === 'win32') return;
  expect([current, previous, dirname(current)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0]);
});

test("a command's unexpected failure is logged with its stack, and a mistake in a request is not", () => {
  const box = sabotaged();
  expect(box.cli('show', 'zanzibar').status).toBe(1);
  expect(box.cli('add', 'notes', 'Carts live in zanzibar').stderr).toContain('zanzibar');
  expect(logOf(box)).toMatch(/^\S+ error cli\S+ \S+ add: SqliteError SQLITE_CONSTRAINT_TRIGGER\n {4}at .*\.\/dist/);
  expect(logOf(box)).not.toMatch(/zanzibar|show/);
});

test.each([true, false])(
  'the MCP helper prints only protocol when a tool fails (log writable: %s)',
  async (writable) => {
    const box = sabotaged();
    if (!writable) mkdirSync(files(box).current, { recursive: true });
    const { child, output } = box.spawn('mcp');
    const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const clientInfo = { name: 'test', version: '1' };
    send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } });
    send({ method: 'notifications/initialized' });
    const input = { project: 'notes', content: 'Carts live in zanzibar because Redis lost them' };
    send({ id: 2, method: 'tools/call', params: { name: 'add_memory', arguments: input } });
    await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('"isError":true');
    child.stdin.end();
    await expect.poll(() => child.exitCode, { timeout: 30_000 }).toBe(0);
    expect(
      output.stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).id),
    ).toEqual([1, 2]);
    if (writable) expect(logOf(box)).toMatch(/error mcp\S+ \S+ add_memory: SqliteError/);
  },
);

test("a failed job is logged, and the model's standard error is kept", async () => {
  const box = createSandbox();
  await box.call('add', { project: 'notes', text: 'Carts live in Redis because zanzibar lost them' });
  for (const name of EMBEDDING_MODEL.files) {
    const file = join(box.env.CONTINUUM_MODELS, EMBEDDING_MODEL.id, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, '{"model_type": "unheard-of"}');
  }
  box.cli('index');
  await expect.poll(() => logOf(box), { timeout: 30_000 }).toMatch(/error model\S+ \S+ embed: /);
  expect(readFileSync(files(box).model, 'utf8')).toContain('unheard-of');

  const repo = createRepo();
  repo.commit('Start');
  await box.call('track', { paths: [repo.dir] });
  await box.call('configure', { changes: { port: 0 } });
  box.core.store.db.exec("CREATE TRIGGER fault BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'zanzibar'); END");
  box.spawn('start');
  await expect.poll(() => logOf(box), { timeout: 30_000 }).toMatch(/job reading: SqliteError.*\n {4}at /);
  expect(logOf(box)).not.toContain('zanzibar');
});

test('the reader thread logs what it did not foresee', async () => {
  const box = emptyHome();
  await once(new Worker(entryScript('reader'), { workerData: null, env: box.env, execArgv: [] }), 'exit');
  expect(logOf(box)).toMatch(/error reader\S+ \S+ reading: TypeError\n {4}at /);
});

test('a report has health, counts and the log, masks names, and is made from a damaged store too', async () => {
  const box = createHome();
  const repo = createRepo();
  repo.commit('Keep prices in cents because zanzibar rounds floats');
  box.cli('track', repo.dir);
  box.cli('index', '--no-vectors');
  const gone = join(box.user, 'clients', 'Quetzal (new)');
  writeFileSync(join(box.home, 'config.json'), JSON.stringify({ projects: [{ path: repo.dir }, { path: gone }] }));
  const expectMasked = (text: string) => {
    for (const word of [box.user, repo.dir, 'shop', 'Quetzal', 'clients', 'zanzibar']) expect(text).not.toContain(word);
  };
  const report = box.json('doctor', '--report');
  expect(report).toMatchObject({ versions: { node: process.versions.node }, counts: { projects: 2, commits: 1 } });
  expect(report.checks).toContainEqual(
    expect.objectContaining({ detail: expect.stringMatching(/<project \d> is missing/) }),
  );
  expectMasked(JSON.stringify(report));

  writeFileSync(join(box.home, 'continuum.db'), 'not a database'.repeat(1_000));
  box.cli('list');
  const { status, stdout } = box.cli('doctor', '--report');
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/<data>.continuum\.db is damaged[^]*list: ContinuumError store/),
  ]);
  expectMasked(stdout);
});
