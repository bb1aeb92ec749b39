import { execFileSync, spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRepo } from '../../testing/repo.ts';
import { CLI, createHome } from '../../testing/sandbox.ts';

/** A home with one repository, Cursor, and a stand-in for a language model's program that must never be run. */
function developerHome() {
  const home = createHome();
  const { user, env } = home;
  openRepo(user).write({
    '.gitconfig': '[user]\n\tname = Dev Eloper\n\temail = dev@example.com\n',
    '.cursor/mcp.json': '{}\n',
    'bin/claude': '',
    '.continuum/config.json': JSON.stringify({ claudeBin: join(user, 'bin', 'claude') }),
  });
  chmodSync(join(user, 'bin', 'claude'), 0o755);
  Object.assign(env, { CONTINUUM_MODEL_SERVERS: 'none' });
  // The AI tools of this computer must not be found, so the PATH has only the stand-in and what the tests run.
  if (process.platform !== 'win32') {
    for (const program of ['git', 'stty']) {
      const found = execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();
      symlinkSync(found, join(user, 'bin', program));
    }
    Object.assign(env, { PATH: join(user, 'bin') });
  }
  mkdirSync(join(user, 'code', 'shop'), { recursive: true });
  const repo = openRepo(join(user, 'code', 'shop'));
  repo.git('init', '-q', '-b', 'main');
  repo.commit('Fix a race condition in the cart', { 'cart.ts': 'lock();\n' }, { date: '2024-02-01T10:00:00+01:00' });
  repo.commit('Add OAuth login \u001b[31m', { 'login.ts': 'login();\n' }, { author: 'Dev Eloper <dev@work.example>' });
  repo.commit('Add a footer', undefined, { author: 'Sam <sam@example.com>' });
  return {
    ...home,
    settings: () => JSON.parse(readFileSync(join(home.home, 'config.json'), 'utf8')),
    cursor: () => readFileSync(join(user, '.cursor', 'mcp.json'), 'utf8'),
  };
}

test('init --yes sets up all that it finds but a language model, and the reports follow', () => {
  const { cli, json, settings, cursor } = developerHome();
  const { status, stdout } = cli('init', '--yes');
  expect(status).toBe(0);
  expect(stdout).toMatch(/Tracking shop[^]+3 new commits[^]+Cursor: connected[^]+continuum backends use claude/);
  expect(cursor()).toContain('continuum');
  const first = settings();
  expect(first).toMatchObject({ projects: [{ name: 'shop' }], identities: ['dev@example.com', 'dev@work.example'] });
  expect(first.extractor).toBeUndefined();
  expect(cli('init', '--yes').stdout).toContain('Already tracking shop');
  expect(settings()).toEqual(first);

  expect(json('stats')).toMatchObject({
    commits: 2,
    projects: 1,
    activeDays: 2,
    firstCommit: '2024-02-01T10:00:00+01:00',
    categories: expect.arrayContaining([expect.objectContaining({ name: 'race conditions fixed', count: 1 })]),
  });
  expect(cli('stats', '--year', '2024').stdout).toMatch(/1 +race condition fixed/);
  expect(cli('dna').stdout).toMatch(/TypeScript +2[^]*Your hours are learned/);
  expect(cli('commits', '--category', 'auth').stdout).toMatch(/Add OAuth login \[31m\n1 commit/);
  expect(cli('timeline', '--limit', '2').stdout).toContain('Go on with --offset 2');
  expect(cli('identities', 'nobody@example.com').stderr).toMatch(
    /No tracked commit is by nobody@example.com[^]*dev@example.com, with 1 commit, no longer counts as you/,
  );
  expect(cli('dna').stdout).toContain('None of the tracked commits is by nobody@example.com');
});

test('without a terminal, init lists what it found and changes nothing', () => {
  const { cli, settings, cursor } = developerHome();
  const { status, stdout, stderr } = cli('init');
  expect([status, settings().projects, cursor()]).toEqual([0, undefined, '{}\n']);
  expect(stdout).toMatch(/shop[^]+Cursor/);
  expect(stderr).toContain('continuum init --yes');
});

const SCRIPT = '/usr/bin/script';

/** Runs `init` on a terminal that util-linux's `script` makes, and answers each question when it appears. */
async function converse(home: ReturnType<typeof developerHome>, answers: [question: string, keys: string][]) {
  const env = { ...home.env, NODE: process.execPath, CLI, SHELL: '/bin/sh' };
  const child = spawn(SCRIPT, ['-qec', 'stty cols 200 rows 50; "$NODE" "$CLI" init', '/dev/null'], {
    env,
    cwd: home.user,
  });
  let screen = '';
  child.stdout.on('data', (chunk) => (screen += chunk));
  const ended = new Promise((resolve) => child.on('close', resolve));
  try {
    for (const [question, keys] of answers) {
      await expect.poll(() => screen, { timeout: 60_000 }).toContain(question);
      child.stdin.write(keys);
    }
    return { status: await ended, screen };
  } finally {
    child.kill();
  }
}

const [ENTER, DOWN, CTRL_C] = ['\r', '\u001b[B', '\u0003'];
const noTerminal = process.platform !== 'linux' || !existsSync(SCRIPT);

test.skipIf(noTerminal)('on a terminal, init sets up what is chosen and says where text would go', async () => {
  const home = developerHome();
  const { status, screen } = await converse(home, [
    ['Which repositories', ENTER],
    ['Which of these authors', `${DOWN} ${ENTER}`],
    ['Which AI tools', ` ${ENTER}`],
    ['Should a language model', `${DOWN}${ENTER}`],
    ['Switch it on?', 'n'],
  ]);
  expect(status).toBe(0);
  expect(screen).toContain('Anthropic');
  expect(home.settings()).toMatchObject({ projects: [{ name: 'shop' }], identities: ['dev@example.com'] });
  expect([home.settings().extractor, home.cursor()]).toEqual([undefined, '{}\n']);
});

test.skipIf(noTerminal)('cancelling init changes nothing', async () => {
  const home = developerHome();
  const { status } = await converse(home, [
    ['Which repositories', ENTER],
    ['Which of these authors', CTRL_C],
  ]);
  expect([status, home.settings().projects]).toEqual([1, undefined]);
});

test('set-up offers a known forge, and init --yes does not switch it on', () => {
  const { json, user } = developerHome();
  const repo = openRepo(join(user, 'code', 'shop'));
  repo.git('remote', 'add', 'origin', 'git@forgejo.invalid:me/shop.git');
  repo.git('remote', 'add', 'upstream', 'git@forgejo.invalid:acme/shop.git');
  expect(json('init', '--yes', '--no-index').advice.join()).toContain('of shop could be read too');
  const offer = { project: 'shop', kind: 'gitea', url: 'https://forgejo.invalid/acme/shop' };
  expect(json('forge', 'list')).toEqual({ forges: [], offers: [offer] });
  expect(json('forge', 'add', 'SHOP')).toMatchObject({ ...offer, lastRead: null });
});
