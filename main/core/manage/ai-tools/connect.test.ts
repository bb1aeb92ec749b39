import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { overStdio } from '../../../../testing/mcp.ts';
import { tempDir } from '../../../../testing/repo.ts';
import { createHome, createSandbox } from '../../../../testing/sandbox.ts';
import { locate, requireTool, TOOLS } from './catalog.ts';
import { readEntry } from './connect.ts';
import { launchIn } from './entry.ts';
import { launchOf } from './launcher.ts';

function put(path: string, text: string | Buffer) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}
const read = (path: string) => readFileSync(path, 'utf8');
const fileOf = (id: string, user: string, env = {}, platform = process.platform) =>
  locate(requireTool(id), { user, env, platform }).file;

test.each([
  ['claude-code', 'linux', {}, '.claude.json'],
  ['claude-code', 'linux', { CLAUDE_CONFIG_DIR: '/u/c' }, 'c/.claude.json'],
  ['claude-desktop', 'darwin', {}, 'Library/Application Support/Claude/claude_desktop_config.json'],
  ['cline', 'linux', {}, '.cline/data/settings/cline_mcp_settings.json'],
  ['Roo Code', 'linux', {}, '.config/Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json'],
  ['windsurf', 'darwin', {}, '.config/devin/mcp_config.json'],
  ['zed', 'darwin', {}, '.config/zed/settings.json'],
  ['zed', 'win32', {}, 'AppData/Roaming/Zed/settings.json'],
  ['vs-code', 'linux', { XDG_CONFIG_HOME: '/u/x' }, 'x/Code/User/mcp.json'],
  ['codex', 'linux', { CODEX_HOME: '/u/c' }, 'c/config.toml'],
  ['gemini-cli', 'linux', { GEMINI_CLI_HOME: '/u/g' }, 'g/.gemini/settings.json'],
] as const)('%s on %s with %j keeps its settings in %s', (id, platform, env, path) => {
  expect(fileOf(id, '/u', env, platform)).toBe(join('/u', path));
});

test('every tool is connected from nothing, once, and disconnecting leaves no file', async () => {
  const { call } = createSandbox();
  expect((await call('connect', {})).tools).toEqual([]);
  const tools = TOOLS.map(({ id }) => id);
  expect((await call('connect', { tools })).tools).toMatchObject(
    tools.map((id) => ({ id, state: 'connected', changed: true })),
  );
  expect((await call('connect', {})).tools).toMatchObject(tools.map((id) => ({ id, changed: false })));
  const gone = (await call('disconnect', {})).tools;
  expect(gone.map(({ file }) => existsSync(file))).toEqual(tools.map(() => false));
  await expect(call('connect', { tools: ['emacs'] })).rejects.toMatchObject({
    remedy: expect.stringContaining('cursor'),
  });
});

test.each([
  ['zed', '\uFEFF// Mine\r\n{\r\n\t"theme":   "One", // dark\r\n\t/* keys */ "vim_mode": true,\r\n}\r\n'],
  ['gemini', '{\n    "mcpServers": {\n        "a": {"command": "a",   "args": []} // first\n    },\n    "n": 1.0\n}'],
  ['cursor', '{"mcpServers":{}}'],
  ['opencode', '{\n  "mcp": { "servers": { "a": { "type": "local", "command": ["a"] } } }\n}\n'],
  ['codex', '# Mine\r\nmodel   = "x"\r\n\r\n[mcp_servers.a] # first\r\ncommand = \'a\'\r\n'],
])("%s's comments, layout, mode and link survive, and a backup is made", async (id, original) => {
  const { call, user } = createSandbox();
  const [file, target] = [fileOf(id, user), put(join(user, 'dotfiles', 'settings'), original)];
  chmodSync(target, 0o640);
  mkdirSync(dirname(file), { recursive: true });
  symlinkSync(target, file);

  const [tool] = (await call('connect', {})).tools;
  expect(tool).toMatchObject({ id, state: 'connected' });
  expect(read(tool?.backup ?? '')).toBe(original);
  if (original.includes('\r\n')) expect(read(file)).not.toMatch(/[^\r]\n/);
  expect([lstatSync(file).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o640]);
  await call('disconnect', { tools: [id] });
  expect(read(target)).toBe(original);
});

test.each([
  ['cursor', '{\n  "mcpServers": {\n    "a": {} "b": {}\n  }\n}', 'line 3'],
  ['cursor', '{\n  "mcpServers": []\n}', 'line 2'],
  ['cursor', Buffer.from('\uFEFF{}', 'utf16le'), 'UTF-8'],
  ['codex', 'model = "x"\n[mcp_servers\n', 'line 2'],
  ['codex', 'mcp_servers = { a = { command = "a" } }\n', 'left as it is'],
])('a file of %s that cannot be edited is left alone, and the other tools go on', async (id, original, cause) => {
  const { call, user } = createSandbox();
  const file = put(fileOf(id, user), original);
  const { tools } = await call('connect', { tools: [id, 'zed'] });
  expect(tools).toMatchObject([
    { changed: false, problem: expect.stringContaining(cause), snippet: expect.stringContaining('bin/continuum') },
    { state: 'connected' },
  ]);
  expect(readFileSync(file)).toEqual(Buffer.from(original));
});

test("the earlier tool's entries are replaced, and the user's choices and other servers kept", async () => {
  const { call, user } = createSandbox();
  const other = { url: 'http://localhost:3100/mcp' };
  const servers = {
    continuum: { type: 'http', url: 'http://localhost:3100/mcp', autoApprove: ['get_context'] },
    memory: { command: '/opt/bun/bin/bunx', args: ['continuum', '--mcp-only'] },
    other,
  };
  const file = put(fileOf('cursor', user), JSON.stringify({ mcpServers: servers }, null, 2));
  const misplaced = put(
    join(user, '.claude', 'settings.json'),
    JSON.stringify({ mcpServers: { continuum: servers.memory } }),
  );
  expect((await call('doctor', {})).checks).toContainEqual(
    expect.objectContaining({ name: 'Cursor', level: 'failed' }),
  );

  await call('connect', {});
  const continuum = { command: expect.stringMatching(/bin.continuum$/), args: ['mcp'], autoApprove: ['get_context'] };
  expect(JSON.parse(read(file))).toEqual({ mcpServers: { continuum, other } });
  expect(read(misplaced)).not.toContain('bunx');
});

test('the entry works with a bare environment, an awkward home path and a runtime that has moved', async () => {
  const user = join(tempDir(), "Ana O'Neil $HOME");
  const box = createSandbox({ env: { ...createHome().env, HOME: user, CONTINUUM_HOME: join(user, 'my data') } });
  await box.call('add', { project: 'shop', text: 'Keep prices as integer cents.' });
  const [tool] = (await box.call('connect', { tools: ['cursor'] })).tools;
  const { command, args } = launchIn(readEntry(requireTool('cursor'), tool?.file ?? '')) ?? { command: '', args: [] };
  expect(command).not.toMatch(/\s/);

  const launcher = join(user, 'my data', 'bin', 'continuum');
  writeFileSync(launcher, read(launcher).replace(/^runtime=.*/m, 'runtime=/gone/node'));
  const { ask } = await overStdio({
    command,
    args: [...args],
    env: { HOME: tempDir(), PATH: dirname(process.execPath) },
  });
  expect((await ask('get_context')).text).toContain('integer cents');
  expect(launchOf(box.core.paths, ['mcp'], 'win32')).toEqual({
    command: process.execPath,
    args: [`${launcher}.cjs`, 'mcp'],
  });
});

test('doctor makes a real call through each entry, and says how to mend one that fails', () => {
  const { cli, json, home, user } = createHome();
  cli('connect', 'codex');
  expect(json('doctor').checks).toContainEqual({
    name: 'Codex',
    level: 'ok',
    detail: expect.stringContaining('get_context'),
  });

  rmSync(join(home, 'bin'), { recursive: true });
  const crashing = { command: process.execPath, args: ['-e', 'console.error("no such module"); process.exit(3)'] };
  put(fileOf('cursor', user), JSON.stringify({ mcpServers: { continuum: crashing } }));
  const { status, stdout } = cli('doctor');
  expect(status).toBe(1);
  expect(stdout).toMatch(/Codex: .*does not exist.\s+Run "continuum connect codex"/);
  expect(stdout).toMatch(/Cursor: .*code 3: no such module/);
});
