import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRepo, tempDir } from '../../testing/repo.ts';
import { MODELS } from '../../testing/sandbox.ts';
import { stage } from './stage.ts';
import { commandScript, layoutOf, type Target } from './targets.ts';

const TARGETS = (['linux', 'darwin', 'win32'] as const).flatMap((platform) =>
  ['x64', 'arm64'].map((arch): Target => ({ platform, arch })),
);

/** A clone in which every target's binaries are installed. */
function cloneWithAllBinaries() {
  const root = tempDir();
  const files = [
    ...['LICENSE', 'assets/icon.png', 'assets/tray/idle.png', 'dist/cli.js', 'dist/types/client.d.ts'],
    'dist/THIRD-PARTY-NOTICES.txt',
    ...['msvcp140', 'msvcp140_1', 'msvcp140_atomic_wait', 'vcruntime140', 'vcruntime140_1'].map(
      (name) => `system/${name}.dll`,
    ),
    ...['package.json', 'LICENSE', 'lib/index.js', 'deps/sqlite3.c'].map(
      (file) => `node_modules/better-sqlite3/${file}`,
    ),
    'node_modules/sqlite-vec/index.mjs',
    ...['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64', 'windows-x64'].map(
      (id) => `node_modules/sqlite-vec-${id}/vec0.bin`,
    ),
    ...TARGETS.map(({ platform, arch }) => `node_modules/better-sqlite3/prebuilds/${platform}-${arch}.node`),
    ...['linux/x64', 'linux/arm64', 'darwin/arm64', 'win32/x64', 'win32/arm64'].map(
      (id) => `dist/onnx/${id}/binding.node`,
    ),
  ];
  openRepo(root).write({
    ...Object.fromEntries(files.map((file) => [file, ''])),
    'package.json': JSON.stringify({ name: 'app', version: '1.2.3', dependencies: { zod: '4' } }),
  });
  return root;
}

test.each([
  ['darwin', 'arm64', ['darwin-arm64.node', 'onnx/darwin/arm64/binding.node', 'sqlite-vec-darwin-arm64/vec0.bin']],
  ['darwin', 'x64', ['darwin-x64.node', 'sqlite-vec-darwin-x64/vec0.bin']],
  ['win32', 'x64', ['onnx/win32/x64/binding.node', 'sqlite-vec-windows-x64/vec0.bin', 'win32-x64.node']],
  ['win32', 'arm64', ['onnx/win32/arm64/binding.node', 'win32-arm64.node']],
  ['linux', 'arm64', ['linux-arm64.node', 'onnx/linux/arm64/binding.node', 'sqlite-vec-linux-arm64/vec0.bin']],
] as const)('%s on %s gets its own binaries and no others', (platform, arch, expected) => {
  const folder = join(tempDir(), 'stage');
  const root = cloneWithAllBinaries();
  stage({ root, models: MODELS, system: join(root, 'system') }, { platform, arch }, folder);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => file.replaceAll('\\', '/'));
  const native = files.filter((file) => /\.(node|bin|c|ts)$/.test(file));
  expect(
    native.map((file) => file.replace(/^app\/dist\/|^modules\/(better-sqlite3\/prebuilds\/)?/, '')).sort(),
  ).toEqual(expected);
  expect(files.includes(`app/dist/onnx/win32/${arch}/vcruntime140.dll`)).toBe(platform === 'win32');
  expect(files.some((file) => /^resources\/models\/.+\.onnx$/.test(file))).toBe(true);
  expect(JSON.parse(readFileSync(join(folder, 'app', 'package.json'), 'utf8'))).not.toHaveProperty('dependencies');
});

test('a missing model stops the packaging', () => {
  const staging = () => stage({ root: cloneWithAllBinaries(), models: tempDir() }, process, join(tempDir(), 'stage'));
  expect(staging).toThrow(/is missing, so the app cannot be packaged/);
});

test('other systems are refused', () => {
  expect(() => layoutOf({ platform: 'freebsd', arch: 'x64' })).toThrow(/not for freebsd on x64/);
  expect(() => layoutOf({ platform: 'win32', arch: 'ia32' })).toThrow(/not for win32 on ia32/);
});

test.skipIf(process.platform === 'win32').each(['linux', 'darwin'] as const)(
  "the command of %s runs the app's binary as Node, from a folder with a space",
  (platform) => {
    const target = { platform, arch: 'arm64' };
    const { executable, resources, command } = layoutOf(target);
    const app = join(tempDir(), 'My Apps');
    const script = join(resources, command);
    openRepo(app).write({
      [script]: commandScript(target),
      [join(resources, 'app.asar/dist/cli.js')]: 'the command line',
      [executable]: '#!/bin/sh\necho "$ELECTRON_RUN_AS_NODE, $(cat "$1"), $2"',
    });
    for (const file of [script, executable]) chmodSync(join(app, file), 0o755);
    expect(execFileSync(join(app, script), ['a b'], { encoding: 'utf8' })).toBe('1, the command line, a b\n');
  },
);

test('the command of Windows is a batch file beside the resources', () => {
  expect(commandScript({ platform: 'win32', arch: 'x64' }).split('\r\n')).toContain(
    String.raw`"%~dp0..\..\Continuum.exe" "%~dp0..\app.asar\dist\cli.js" %*`,
  );
});
