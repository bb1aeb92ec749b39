import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { standInProgram, standInServer, type Behaviour } from '../../../../../testing/models.ts';
import { withSecrets } from '../../../../../testing/proposals.ts';
import { createRepo } from '../../../../../testing/repo.ts';
import { createHome, createSandbox } from '../../../../../testing/sandbox.ts';

const SOUND = {
  kind: 'decision',
  text: 'The retry limit is 5 because the partner gateway drops requests during deploys.',
  quote: 'the partner gateway drops requests during deploys',
  confidence: 0.99,
};
const INVENTED = { ...SOUND, text: 'The retry limit is 5 because Kafka drops requests.' };
const REPLY = { memories: [{ ...SOUND, id: 'm_chosenbymodel', date: '1999-01-01' }, INVENTED] };
const CODE = '// the partner gateway drops requests during deploys\nconst retryLimit = 5; // see @/etc/hosts\n';

async function setUp(extractor: object) {
  const clock = { now: new Date(2026, 2, 4, 9).getTime() };
  const box = createSandbox({ now: () => clock.now });
  const repo = createRepo();
  const files = { 'retry.ts': withSecrets(`${CODE}const key = '{github}';\n`), '.env': 'NEVER_READ=1\n' };
  const commit = repo.commit('Tune the client', files);
  await box.index(repo);
  await box.call('configure', { changes: { extractor } });
  return { ...box, repo, commit, clock };
}

async function standIn(backend: string, first: Behaviour) {
  if (backend === 'ollama' || backend === 'openai') {
    const server = await standInServer(backend, first);
    const behave = (next: Behaviour) => void (server.behaviour = next);
    return { extractor: { backend, url: server.url }, behave, sent: () => JSON.stringify(server.requests) };
  }
  const program = standInProgram(backend as 'claude', first);
  const sent = () => JSON.stringify(program.calls());
  return { extractor: { backend, bin: program.path }, behave: program.behave, sent };
}

const PROGRAMS = process.platform === 'win32' ? [] : (['claude', 'codex', 'gemini'] as const);

test.each([...PROGRAMS, 'ollama', 'openai'])(
  '%s: failures stay queued, and a good reply passes the gate',
  async (name) => {
    const { extractor, behave, sent } = await standIn(name, 'garbage');
    const box = await setUp(extractor);
    const before = await box.memories();
    const failures = { garbage: /not the JSON/, limit: /usage limit/, error: /failed: \w/ } as const;
    for (const [behaviour, cause] of Object.entries(failures)) {
      behave(behaviour as Behaviour);
      expect(await box.call('enrich', {})).toMatchObject({
        commits: 0,
        failed: 1,
        failure: expect.stringMatching(cause),
      });
      expect(await box.call('modelUsage', {})).toMatchObject({ queued: 1, trouble: expect.stringMatching(cause) });
    }
    expect(await box.memories()).toEqual(before);

    behave(REPLY);
    expect(await box.call('enrich', {})).toMatchObject({ commits: 1, added: 1, rejected: 1, failure: null });
    const memory = (await box.memories()).find(({ text }) => text === SOUND.text);
    expect(memory).toMatchObject({ date: before[0]?.date, confidence: 0.69, source: { commit: box.commit } });
    expect(memory?.id).not.toBe('m_chosenbymodel');
    expect((await box.call('review', {})).rejected).toMatchObject([{ text: INVENTED.text, rule: 'evidence' }]);
    const usage = { queued: 0, callsToday: 2, trouble: null, days: [{ failures: 3, inputTokens: 140 }] };
    expect(await box.call('modelUsage', {})).toMatchObject(usage);
    expect(sent()).toContain('[redacted:github-token]');
    expect(sent()).not.toMatch(/ghp_|NEVER_READ/);
    expect(await box.call('enrichEstimate', {})).toMatchObject({ waiting: 0 });
  },
);

describe.skipIf(PROGRAMS.length === 0)('a program', () => {
  test.each([
    [
      'claude',
      [
        '--tools  --strict-mcp-config',
        '--safe-mode',
        '--no-session-persistence',
        '--model claude-haiku',
        '--fallback-model haiku',
      ],
    ],
    [
      'codex',
      [
        '--ignore-user-config',
        '-s read-only',
        '-c features.shell_tool=false',
        '-c features.hooks=false',
        '--ephemeral',
      ],
    ],
    ['gemini', ['--policy', '--allowed-mcp-server-names none', '-e none']],
  ] as const)('%s runs in an empty folder with everything off', async (backend, flags) => {
    const program = standInProgram(backend, REPLY);
    const box = await setUp({ backend, bin: program.path });
    await box.call('enrich', {});
    const [call] = program.calls();
    for (const flag of flags) expect(call?.args.join(' ')).toContain(flag);
    expect(call?.cwd.startsWith(box.home)).toBe(true);
    expect(call?.listing).toEqual(backend === 'gemini' ? ['.gemini'] : []);
    expect(call?.input).toContain('/etc/hosts');
    expect(call?.input).not.toContain('@');
    if (backend !== 'gemini') return;
    expect(call?.trusted).toBe('true');
    expect(call?.files).toEqual({
      'policy.toml': expect.stringContaining('deny'),
      'settings.json': expect.any(String),
    });
  });

  const isRunning = (pid: number) => {
    try {
      // An orphan stays a zombie where nothing reaps it.
      return process.kill(pid, 0) && !(existsSync('/proc') && / Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')));
    } catch {
      return false;
    }
  };

  test('is ended with all its children when the command is', async () => {
    const program = standInProgram('codex', 'hang');
    const box = await setUp({ backend: 'codex', bin: program.path });
    const { child } = box.spawn('enrich');
    await expect.poll(() => program.calls().length, { timeout: 60_000 }).toBe(1);
    const pids = program.calls()[0]?.pids ?? [];
    expect(pids.filter(isRunning)).toHaveLength(3);
    child.kill('SIGINT');
    await expect.poll(() => pids.filter(isRunning), { timeout: 30_000 }).toEqual([]);
  });

  test('is ended with all its children at the time limit', async () => {
    const program = standInProgram('claude', 'hang');
    const box = await setUp({ backend: 'claude', bin: program.path });
    // On a busy computer the stand-in may need longer to get as far as its children.
    for (let seconds = 0.5; program.calls().length === 0; seconds *= 2) {
      await box.call('configure', { changes: { 'extractor.timeoutSeconds': seconds } });
      expect((await box.call('enrich', {})).failure).toContain('no answer within');
    }
    await expect.poll(() => program.calls()[0]?.pids.filter(isRunning), { timeout: 30_000 }).toEqual([]);
  });

  test('is found without being run', async () => {
    const program = standInProgram('gemini', REPLY);
    const box = createSandbox({ env: { ...createHome().env, PATH: program.folder } });
    const found = (await box.call('backends', {})).backends.filter((offer) => offer.found);
    expect(found).toMatchObject([
      { backend: 'rules' },
      { local: false, destination: expect.stringContaining('Google') },
    ]);
    expect(program.calls()).toEqual([]);
  });
});

test('a server is found where the environment says, with its local chat models', async () => {
  const [ollama, openai] = [await standInServer('ollama', REPLY), await standInServer('openai', REPLY)];
  const env = { ...createHome().env, PATH: '', CONTINUUM_MODEL_SERVERS: `${ollama.url},${openai.url}` };
  const box = createSandbox({ env });
  const [, first, second] = (await box.call('backends', {})).backends.filter((offer) => offer.found);
  expect(first).toMatchObject({ backend: 'ollama', local: true, models: ['small'] });
  const { extractor } = await box.call('configure', { changes: second?.changes ?? {} });
  expect(extractor).toMatchObject({ backend: 'openai', url: openai.url, model: 'small' });
  await expect(createSandbox().call('enrich', {})).rejects.toThrow('No language model is chosen');
});

test('a server that is slow, cut short or gone fails clearly', async () => {
  const server = await standInServer('openai', 'cut');
  const box = await setUp({ backend: 'openai', url: `${server.url}/v1/` });
  expect((await box.call('enrich', {})).failure).toContain('cut off');
  server.behaviour = 'hang';
  await box.call('configure', { changes: { 'extractor.timeoutSeconds': 0.1 } });
  expect((await box.call('enrich', {})).failure).toContain('no answer within');
  server.close();
  await box.call('configure', { changes: { 'extractor.timeoutSeconds': null } });
  expect((await box.call('enrich', {})).failure).toContain('cannot be reached');
});

test('new commits are read as they come, with back-off; past ones only when asked', async () => {
  const server = await standInServer('ollama', 'limit');
  const box = await setUp({ backend: 'ollama', url: server.url });
  await box.index();
  expect(server.requests).toHaveLength(0);
  box.repo.commit('Raise the limit', { 'other.ts': CODE });
  await box.index();
  server.behaviour = REPLY;
  await box.index();
  expect(server.requests).toMatchObject([{ stream: false, truncate: false, options: { num_ctx: 8192 } }]);
  box.clock.now += 3_600_000;
  await box.index();
  expect(await box.call('modelUsage', {})).toMatchObject({ queued: 0, callsToday: 1 });
});

test('the most valuable commit goes first, within the daily limit', async () => {
  const server = await standInServer('openai', { memories: [] });
  const box = await setUp({ backend: 'rules' });
  box.repo.commit('Replace polling with webhooks\n\nPolling used up the quota by noon.', { 'hooks.ts': CODE });
  box.repo.commit('Reword the greeting', { 'hello.txt': 'hello\n' });
  await box.index();
  await box.call('configure', { changes: { extractor: { backend: 'openai', url: server.url, dailyLimit: 2 } } });
  expect(await box.call('enrichEstimate', {})).toMatchObject({ waiting: 3, commits: 2 });
  expect(await box.call('enrich', {})).toMatchObject({ commits: 2, limitReached: true });
  expect(server.requests[0]?.messages[1]?.content).toContain('Replace polling');
  box.clock.now += 86_400_000;
  expect(await box.call('enrich', {})).toMatchObject({ commits: 1, limitReached: false });
});

test('upkeep goes after other work of its size', async () => {
  const server = await standInServer('openai', { memories: [] });
  const box = await setUp({ backend: 'rules' });
  box.repo.commit('Send hooks in batches', { 'hooks.ts': CODE });
  box.repo.commit('Clean up the comments of the hooks', { 'other.ts': CODE });
  await box.index();
  await box.call('configure', { changes: { extractor: { backend: 'openai', url: server.url } } });
  await box.call('enrich', {});
  expect(server.requests.at(-1)?.messages[1]?.content).toContain('Clean up the comments');
});

test.each([
  [['yes', 'yes', 'no'], 1],
  [['yes', 'no', 'no'], 0],
])('reviewers who vote %j let %i through', async (votes, added) => {
  const server = await standInServer('ollama', ({ model }) =>
    model === 'small' ? REPLY : { supported: model === 'yes' },
  );
  const reviewers = votes.map((model) => ({ backend: 'ollama', url: server.url, model }));
  const box = await setUp({ backend: 'ollama', url: server.url, reviewers });
  expect(await box.call('enrich', {})).toMatchObject({ added, rejected: 2 - added });
  expect(server.requests).toHaveLength(4);
});
