import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { EXTENSION_ID } from '../../../../shared/editor.ts';
import { VERSION } from '../../../../shared/version.ts';
import { tempDir } from '../../../../testing/repo.ts';
import { createSandbox } from '../../../../testing/sandbox.ts';
import { call } from '../../api/call.ts';

test.runIf(process.platform === 'linux')("the extension is installed by each editor's own command", async () => {
  const [{ core, user }, bin] = [createSandbox(), tempDir()];
  const here = { ...core, env: { ...core.env, PATH: bin } };
  const install = (editors?: string[]) => call(here, 'extension', { installed: true, editors });
  await expect(install()).rejects.toThrow('Neither VS Code nor one of its forks');
  await expect(install(['emacs'])).rejects.toThrow('"emacs" is not VS Code');

  writeFileSync(join(bin, 'code'), '#!/bin/sh\necho "The disk is full." >&2; exit 1', { mode: 0o755 });
  writeFileSync(join(bin, 'codium'), '#!/bin/sh\nprintf "%s\\n" "$@" > "$HOME/said"', { mode: 0o755 });
  await expect(install()).rejects.toThrow('VS Code: The disk is full.');
  const [flag, vsix = ''] = readFileSync(join(user, 'said'), 'utf8').split('\n');
  const files = unzipSync(readFileSync(vsix));
  const { publisher, name, version, main } = JSON.parse(strFromU8(files['extension/package.json'] as Uint8Array));
  expect([flag, `${publisher}.${name}`, version]).toEqual(['--install-extension', EXTENSION_ID, VERSION]);
  expect(Object.keys(files)).toContain(`extension/${main}`);
  expect((await install(['VSCodium'])).editors).toMatchObject([{ id: 'codium', extension: 'installed' }]);

  mkdirSync(join(user, '.vscode', 'extensions'), { recursive: true });
  writeFileSync(
    join(user, '.vscode/extensions/extensions.json'),
    JSON.stringify([{ identifier: { id: EXTENSION_ID }, version: '0.0.1' }]),
  );
  expect((await call(here, 'editors', {})).editors[0]).toMatchObject({ found: true, extension: 'outdated' });
});
