import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createRepo, tempDir } from '../../testing/repo.ts';
import { createSandbox, ROOT } from '../../testing/sandbox.ts';
import { DESKTOP_NAME, describePlatform } from '../app/platform.ts';
import { openaiBackend } from '../core/learn/llm/backends/servers.ts';
import { hookOf } from '../core/manage/ai-tools/hook-settings.ts';
import { launcherPath, refreshLauncher, shellLauncher } from '../core/manage/ai-tools/launcher.ts';
import { APP_BINARY, daemonCommand } from './desktop.ts';
import { realPath, renamePatiently } from './files.ts';
import { proxyAgent } from './network.ts';

const onPosix = test.skipIf(process.platform === 'win32');

async function listen(answer: Parameters<typeof createServer>[1]) {
  const server = createServer(answer);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Starts Node as an AppImage starts its app where user namespaces are restricted. */
function createAppImage() {
  const image = join(tempDir(), 'Continuum.AppImage');
  const appRun = `case " $* " in *" --no-sandbox "*) ;; *) set -- --no-sandbox "$@" ;; esac\nexec '${process.execPath}' "$@"`;
  writeFileSync(image, `#!/bin/sh\n${appRun}\n`, { mode: 0o755 });
  return image;
}

onPosix('a file that is not there yet is placed past the link that leads to its folder', () => {
  const dir = realPath(tempDir());
  mkdirSync(join(dir, 'real'));
  symlinkSync(join(dir, 'real'), join(dir, 'link'));
  expect(realPath(join(dir, 'link', 'new', 'file.ts'))).toBe(join(dir, 'real', 'new', 'file.ts'));
});

test('a rename is tried again while Windows says that the file is busy, and nowhere else', () => {
  let calls = 0;
  const busyTwice = () => {
    if (++calls <= 2) throw Object.assign(new Error('busy'), { code: 'EPERM' });
  };
  renamePatiently('a', 'b', 'win32', busyTwice);
  expect(calls).toBe(3);
  calls = 0;
  expect(() => renamePatiently('a', 'b', 'linux', busyTwice)).toThrow('busy');
});

onPosix('the launcher runs from an AppImage that puts --no-sandbox first unless it is there', () => {
  const { core } = createSandbox();
  const image = createAppImage();
  refreshLauncher(core);
  const launcher = shellLauncher({ ...core, env: { APPIMAGE: image, APPDIR: dirname(process.execPath) } }, true);
  expect(launcher).toContain(`runtime='${image}'`);
  writeFileSync(launcherPath(core.paths), launcher);
  expect(execFileSync(launcherPath(core.paths), ['--version'], { encoding: 'utf8' })).toMatch(/^\d+\.\d+/);
});

onPosix('a process that outlives a mounted AppImage is started from the image, and otherwise directly', () => {
  const dir = tempDir();
  const [script, mount] = [join(dir, 'daemon.mjs'), join(dir, '.mount_Contin')];
  writeFileSync(script, 'console.log("started")');
  symlinkSync(dirname(process.execPath), mount);
  const image = createAppImage();
  const { file, args } = daemonCommand(script, { APPIMAGE: image, APPDIR: mount });
  expect(file).toBe(image);
  expect(execFileSync(file, args, { encoding: 'utf8' })).toBe('started\n');

  const unpacked = { APPIMAGE: image, APPDIR: dirname(process.execPath) };
  for (const env of [{}, unpacked, { APPIMAGE: `${image}.moved`, APPDIR: mount }])
    expect(daemonCommand(script, env)).toEqual({ file: process.execPath, args: [script] });
});

test("the launcher is not pointed at another program's AppImage, in whose terminal Continuum was started", () => {
  const { core } = createSandbox();
  const env = { APPIMAGE: '/home/dev/Cursor.AppImage', APPDIR: tempDir() };
  expect(shellLauncher({ ...core, env }, true)).toBe(shellLauncher({ ...core, env: {} }, true));
});

test("the engine's launcher names the app, and not the helper that the engine runs in", () => {
  const env = { [APP_BINARY]: '/Applications/Continuum.app/Contents/MacOS/Continuum' };
  expect(shellLauncher({ ...createSandbox().core, env }, true)).toContain(`runtime='${env[APP_BINARY]}'`);
});

test('on Windows the hook is PowerShell', () => {
  const launch = {
    command: "C:\\O'Neil\\Continuum.exe",
    args: ['C:\\a b\\continuum.cjs', 'hook'],
    env: { ELECTRON_RUN_AS_NODE: '1' },
  };
  expect(hookOf(launch, 'win32')).toEqual({
    shell: 'powershell',
    command:
      "$env:ELECTRON_RUN_AS_NODE='1'; & 'C:\\O''Neil\\Continuum.exe' 'C:\\a b\\continuum.cjs' 'hook' | Write-Output; exit 0",
  });
});

test('under Wayland the desktop file has the name that the app gives', () => {
  const { desktopName } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(DESKTOP_NAME).toBe(desktopName);
  expect(describePlatform('linux', { WAYLAND_DISPLAY: 'w' }, '/home/a').desktopFile).toBe(
    `/home/a/.local/share/applications/${desktopName}`,
  );
  expect(describePlatform('linux', {}, '/home/a').desktopFile).toBeUndefined();
});

test('a request goes through the proxy, unless it is for this computer', async () => {
  const seen: (string | undefined)[] = [];
  const proxy = await listen((request, response) => void response.end(`${seen.push(request.url)}`));
  const local = await listen((_, response) => void response.end());
  for (const url of ['http://models.invalid/v1', local]) {
    const agent = await proxyAgent(url, { HTTP_PROXY: proxy });
    await new Promise((resolve, reject) => get(url, { agent }, (reply) => resolve(reply.resume())).on('error', reject));
  }
  expect(seen).toEqual(['http://models.invalid/v1']);
});

test('a reasoning model that refuses max_tokens is asked in its own terms', async () => {
  const url = await listen(async (request, response) => {
    const body = (await request.toArray()).join('');
    const refusal = { error: { message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead." } };
    if (/"max_tokens"|"temperature"/.test(body)) response.writeHead(400).end(JSON.stringify(refusal));
    else response.end(JSON.stringify({ choices: [{ message: { content: '{}' } }] }));
  });
  const request = { instructions: '', material: '', schema: {}, signal: AbortSignal.timeout(60_000) };
  expect(await openaiBackend({ backend: 'openai', url, model: 'o', env: {} })(request)).toMatchObject({ text: '{}' });
});

test("git's rarer settings change no answer", async () => {
  const repo = createRepo();
  repo.commit('Wait nine seconds\n\nThe gateway cuts us off because it has a limit.', { 'net.py': 'timeout = 9\n' });
  repo.git('config', 'i18n.logOutputEncoding', 'UTF-16');
  repo.git('config', 'diff.orderFile', 'missing');
  const sandbox = createSandbox();
  await sandbox.index(repo);
  const { results } = await sandbox.call('why', { path: join(repo.dir, 'net.py'), lines: '1' });
  expect(results).toMatchObject([{ title: 'Wait nine seconds' }]);
});
